package metrics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

// denseCentrality returns P for g or its complement by solving the dense system.
func denseCentrality(t *testing.T, g *graph.Graph, complement bool) []float64 {
	n := g.Nodes()
	system, shares := mat.NewDense(n, n, nil), make([]float64, n)
	for u := range n {
		system.Set(u, u, 1)
		for v := range n {
			if u != v && slices.Contains(g.Neighbors(u), int32(v)) != complement {
				system.Set(u, v, -1/float64(n))
				shares[u] += 1 / float64(n*n*(n-1))
			}
		}
	}
	x := mat.NewVecDense(n, shares)
	if err := x.SolveVec(system, x); err != nil {
		t.Fatal(err)
	}
	slices.Sort(shares)
	return append(shares, max(0, 1-floats.Sum(shares)))
}

func TestSchieberCentralityTermMatchesADenseSolution(t *testing.T) {
	const n = 33
	rng := rand.New(rand.NewPCG(1, 2))
	graphs := assortment(t, rng, n)[:9]
	for _, density := range []float64{0.3, 0.5, 0.55, 0.97} {
		graphs = append(graphs, joined(t, n, func(u, v int) bool { return rng.Float64() < density }))
	}
	graphs = append(graphs, joined(t, n, func(u, v int) bool { return v < 23 }), joined(t, n, func(u, v int) bool { return u > 0 }))
	for i, a := range graphs {
		b, want := graphs[(i+1)%len(graphs)], 0.0
		for _, complement := range []bool{false, true} {
			want += math.Sqrt(stat.JensenShannon(denseCentrality(t, a, complement), denseCentrality(t, b, complement)) / math.Ln2)
		}
		wantDistance(t, &metrics.Schieber{Weights: []float64{0, 0, 2}}, a, b, want, 1e-8)
	}
}

func TestSchieberUsesItsWeightsAsGiven(t *testing.T) {
	// The star's mean shares are (1/2, 1/2), its hub's (1, 0) and a leaf's (1/3, 2/3). K4 has (1, 0).
	star := joined(t, 4, func(u, v int) bool { return u == 0 })
	divergence := math.Log2(4./3)/2 + math.Log2(2./3)/4 + 1./4
	dispersion := (math.Ln2 + math.Log(2./3) + 2*math.Log(4./3)) / 4 / math.Log(3)
	wantDistance(t, &metrics.Schieber{Weights: []float64{3, 0, 0}}, star, completeOn(t, 4), 3*math.Sqrt(divergence), 1e-14)
	wantDistance(t, &metrics.Schieber{Weights: []float64{0, 5, 0}}, star, completeOn(t, 4), 5*math.Sqrt(dispersion), 1e-14)
}

func TestSchieberIsExactlyZeroOnARenumberedSparseGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*graph.Graph{treeAndChords(t, rng, 300, 3), cycleOn(t, 600), joined(t, 50, func(u, v int) bool { return rng.IntN(50) == 0 })} {
		wantDistance(t, &metrics.Schieber{}, g, g.Permute(rng.Perm(g.Nodes())), 0, 0)
	}
}

func TestSchieberRefusesBadWeights(t *testing.T) {
	for _, weights := range [][]float64{{}, {1, 1}, {1, 1, 1, 1}, {1, -1, 1}, {1, math.NaN(), 1}, {1, 1, math.Inf(1)}} {
		if (&metrics.Schieber{Weights: weights}).Validate() == nil {
			t.Errorf("weights %v were accepted", weights)
		}
	}
}
