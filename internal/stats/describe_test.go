package stats

import (
	"math"
	"slices"
	"testing"

	"github.com/runexp/runexp/internal/random"
)

func TestQuantileMatchesSorting(t *testing.T) {
	rng := random.Named(7).Rand()
	for range 2000 {
		values, distinct := make([]float64, 1+rng.IntN(60)), 1+rng.IntN(40)
		for i := range values {
			values[i] = float64(rng.IntN(distinct))
		}
		sorted := slices.Sorted(slices.Values(values))
		for _, q := range []float64{0, 0.05, 0.5, 0.95, 1} {
			at := q * float64(len(values)-1)
			below, above := sorted[int(at)], sorted[int(math.Ceil(at))]
			near(t, "quantile", Quantile(values, q), below+(at-math.Floor(at))*(above-below))
		}
	}
}

func TestMeanSD(t *testing.T) {
	mean, sd := MeanSD([]float64{1e9 + 1, 1e9 + 2, 1e9 + 3})
	near(t, "mean", mean, 1e9+2)
	near(t, "sd", sd, 1)
	if mean, sd := MeanSD(slices.Repeat([]float64{0.1}, 7)); mean != 0.1 || sd != 0 {
		t.Errorf("equal values give %v and %v", mean, sd)
	}
	if _, sd := MeanSD([]float64{1}); !math.IsNaN(sd) {
		t.Errorf("one value has sd %v", sd)
	}
}

func TestNearestNeighboursShareTies(t *testing.T) {
	// On a line, a a | b b b. The second a is as near to a b as to an a, and the first b is nearest to it.
	distances := matrixOf(euclideanDistances([][]float64{{0}, {1}, {2}, {5}, {6}}))
	near(t, "balanced accuracy", BalancedAccuracy(distances, []int{2, 3}), (1.5/2+2.0/3)/2)
	same := matrixOf(euclideanDistances(make([][]float64, 6)))
	near(t, "balanced accuracy of equal subjects", BalancedAccuracy(same, []int{3, 3}), 2.0/5)
	auc, aupr := Ranking(same, []int{3, 3})
	near(t, "auc", auc, 0.5)
	near(t, "aupr", aupr, 6.0/15)
}

func TestEmbeddingRestoresAPlane(t *testing.T) {
	for _, n := range []int{2, 3, 400} {
		ring := make([][]float64, n) // whose two eigenvalues are equal
		for i := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			ring[i] = []float64{cos, sin}
		}
		distances := euclideanDistances(ring)
		axes := must(Embed(t.Context(), matrixOf(distances)))
		for i, want := range distances[1] {
			near(t, "distance", math.Hypot(axes[0][i]-axes[0][1], axes[1][i]-axes[1][1]), want)
		}
	}
}

// Beyond one panel, both ways of scoring must give the sum of squares between groups.
func TestPermanovaScorersOnManySubjects(t *testing.T) {
	design := groups(100, 150, 50)
	points := noise(random.Named(8).Rand(), 300, 1)
	tester := must(NewTester(permutationTest(Student, Max, 5), design, random.Named(0)))
	products, trace := innerProducts(matrixOf(euclideanDistances(points)), nil)
	scale(products.Data, 1/trace)
	batch := tester.shuffles.batch(0, nil)
	score := func(scorers func() scorer) []float64 {
		scores := matrixOf([][]float64{{0}})
		scorers()(scores, batch)
		return scores.Data
	}
	byProduct, bySum := score(quadraticScorers(tester.model, products)), score(withinGroupScorers(tester.model, products))
	for r, want := range score(tester.newScorers([][]float64{slices.Concat(points...)})) {
		near(t, "score by product", byProduct[r], want)
		near(t, "score by sum", bySum[r], want)
	}
}
