package metrics_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

func TestParametersOutOfRangeAreNamed(t *testing.T) {
	for _, text := range []string{
		"resistance p=0.5", "resistance p=NaN", "spectral p=0", "spectral k=0", "spectral matrix=modularity",
		"spectral_density sigma=0", "spectral_density sigma=1e-9", "spectral_density sigma=inf",
		"ipsen_mikhailov gamma=0", "ipsen_mikhailov gamma=NaN", "him xi=-1", "him xi=inf",
		"quantum_jsd beta=0", "quantum_jsd beta=inf", "polynomial k=0", "polynomial k=1000000", "polynomial alpha=-1",
		"nonbacktracking k=0", "weisfeiler_lehman h=-1", "weisfeiler_lehman h=1000000",
	} {
		_, err := metrics.Distance(configured(t, text), pathOn(t, 3), pathOn(t, 3))
		if fault, ok := errors.AsType[*param.Error](err); !ok || !strings.Contains(text, " "+fault.Key+"=") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestParametersAtTheirLimitsGiveNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	a, b := treeAndChords(t, rng, 40, 3), treeAndChords(t, rng, 40, 3)
	for _, text := range []string{
		"resistance p=1e300", "spectral p=5000", "spectral k=9000000000000000000",
		"spectral_density sigma=1e-5", "spectral_density sigma=1e6", "ipsen_mikhailov gamma=1e-9", "ipsen_mikhailov gamma=1e9",
		"him xi=1e308", "quantum_jsd beta=1e-300", "quantum_jsd beta=1e308", "polynomial k=1000", "polynomial alpha=20",
		"nonbacktracking k=9000000000000000000", "weisfeiler_lehman h=1000",
	} {
		if distance, err := metrics.Distance(configured(t, text), a, b); err != nil || distance < 0 {
			t.Errorf("%s: got %v, %v", text, distance, err)
		}
	}
	_, err := metrics.Distance(configured(t, "polynomial k=1000 alpha=0"), a, b)
	if _, refused := errors.AsType[*metrics.Refusal](err); !refused {
		t.Errorf("walks that overflow: got %v, want a refusal", err)
	}
}

func TestWeightsOfAnyScaleGiveNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, decades := range [][2]float64{{-41, -40}, {40, 41}, {-30, 30}} {
		weight := func() float64 { return math.Pow(10, decades[0]+(decades[1]-decades[0])*rng.Float64()) }
		a, b := reweighted(t, treeAndChords(t, rng, 30, 3), weight), reweighted(t, treeAndChords(t, rng, 30, 3), weight)
		eachBuiltin(t, func(t *testing.T, m metrics.Metric) {
			if metrics.Check(m, metrics.Prepare(a), metrics.Prepare(b)) == nil {
				afresh(t, m, a, b, metrics.ReuseFirst)
			}
		})
	}
}

// A link of conductance w in the middle of a path of 4 nodes lies between 8 ordered pairs, so taking
// it from 1 to 1e-30 adds 1e30 to each. A Cholesky factor would lose the link to rounding.
func TestResistanceSeesAVeryWeakLink(t *testing.T) {
	weak := linked(t, 4, []graph.Link{{U: 0, V: 1, Weight: 1}, {U: 1, V: 2, Weight: 1e-30}, {U: 2, V: 3, Weight: 1}})
	if got := afresh(t, &metrics.Resistance{P: 1}, weak, pathOn(t, 4), metrics.ReuseNone); !agree(got, 8e30) {
		t.Errorf("got %v, want 8e30", got)
	}
}

// Isolated nodes add nothing to Q, so with no damping they change only the factor 1/n². That checks
// the route for large graphs against the one for small graphs.
func TestPolynomialOfALargeGraph(t *testing.T) {
	const small, large = 100, 2500
	rng := rand.New(rand.NewPCG(1, 2))
	a, b := treeAndChords(t, rng, small, 3), treeAndChords(t, rng, small, 3)
	spread := func(g *graph.Graph) *graph.Graph {
		var links []graph.Link
		for link := range g.All() {
			links = append(links, graph.Link{U: link.U * (large / small), V: link.V * (large / small), Weight: 1})
		}
		return linked(t, large, links)
	}
	m := &metrics.Polynomial{K: 4}
	got, want := large*large*afresh(t, m, spread(a), spread(b), metrics.ReuseNone), small*small*afresh(t, m, a, b, metrics.ReuseNone)
	if !agree(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
