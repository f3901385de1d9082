package metrics_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/graph/rewire"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/metrics"
)

const paperPairs = "testdata/paper_distances.jsonl"

var (
	paperMetrics = []string{"euclidean", "schieber", "diffusion"}
	everyReuse   = []metrics.Reuse{metrics.ReuseNone, metrics.ReuseFirst, metrics.ReuseBoth}
)

// edges builds a graph from its links, each two ends and perhaps a weight.
func edges(t testing.TB, nodes int, list ...[]float64) *graph.Graph {
	return listedGraph{nodes, list}.build(t, true)
}

func completeOn(t testing.TB, nodes int) *graph.Graph {
	return joined(t, nodes, func(u, v int) bool { return true })
}

func cycleOn(t testing.TB, nodes int) *graph.Graph {
	return joined(t, nodes, func(u, v int) bool { return v == u+1 || v-u == nodes-1 })
}

// wantDistance checks a distance for every kind of call and in both orders.
func wantDistance(t *testing.T, m metrics.Metric, a, b *graph.Graph, want, tolerance float64) {
	t.Helper()
	x, y := metrics.Prepare(a), metrics.Prepare(b)
	for _, reuse := range everyReuse {
		for range 2 {
			if got, err := metrics.Compare(m, x, y, reuse); err != nil || !(math.Abs(got-want) <= tolerance) {
				t.Errorf("%s with reuse %d = %v, %v; want %v", m.Traits().Name, reuse, got, err, want)
			}
			x, y = y, x
		}
	}
}

// rewirerOf returns a rewirer that is loaded with g.
func rewirerOf(t testing.TB, g *graph.Graph, method string, connected bool) *rewire.Rewirer {
	r, err := rewire.New(method, connected)
	if err != nil {
		t.Fatal(err)
	}
	r.Load(g)
	return r
}

func TestPaperMetricsMatchTheDefinitions(t *testing.T) {
	for _, pair := range readKnownPairs(t, paperPairs) {
		for name, want := range pair.Expected {
			t.Run(pair.Name+"/"+name, func(t *testing.T) {
				wantDistance(t, configured(t, name), pair.A.build(t, true), pair.B.build(t, true), *want, 2e-8)
			})
		}
	}
}

func TestPaperMetricsOnCasesThatTripOtherTools(t *testing.T) {
	type link = []float64
	p4, shuffledP4 := pathOn(t, 4), edges(t, 4, link{2, 1}, link{0, 1}, link{3, 2})
	twoLinks, heavyP4 := edges(t, 4, link{0, 1}, link{2, 3}), edges(t, 4, link{0, 1, 3}, link{1, 2}, link{2, 3})
	for _, c := range []struct {
		name, metric    string
		a, b            *graph.Graph
		want, tolerance float64
	}{
		{"links in another order", "euclidean", p4, shuffledP4, 0, 0},
		{"links in another order", "schieber", p4, shuffledP4, 0, 0},
		{"links in another order", "diffusion", p4, shuffledP4, 0, 0},
		{"an isolated node counts", "schieber", edges(t, 3, link{0, 1}), edges(t, 3, link{1, 2}), 0, 0},
		{"unequal sizes", "schieber", p4, pathOn(t, 6), 0.185188451, 1e-9},
		{"disconnected", "schieber", p4, twoLinks, 0.505099468, 1e-9},
		{"supremum in the limit", "diffusion", p4, twoLinks, 1, 1e-9},
		{"repeated eigenvalues", "diffusion", cycleOn(t, 4), completeOn(t, 4), math.Sqrt2 / 4, 1e-9},
		{"repeated eigenvalues", fmt.Sprint("diffusion t=", math.Ln2/2), cycleOn(t, 4), completeOn(t, 4), math.Sqrt2 / 4, 1e-9},
		{"weights count", "euclidean", heavyP4, p4, math.Sqrt(8), 1e-15},
	} {
		t.Run(c.name+"/"+c.metric, func(t *testing.T) { wantDistance(t, configured(t, c.metric), c.a, c.b, c.want, c.tolerance) })
	}
	for _, c := range []struct {
		metric, mention string
		b               *graph.Graph
	}{
		{"euclidean", "4 and 6 nodes", pathOn(t, 6)},
		{"diffusion", "4 and 6 nodes", pathOn(t, 6)},
		{"schieber", "`binary`", heavyP4},
	} {
		_, err := metrics.Distance(configured(t, c.metric), p4, c.b)
		if _, refused := errors.AsType[*metrics.Refusal](err); !refused || !strings.Contains(err.Error(), c.mention) {
			t.Errorf("%s gave %v; want a refusal that mentions %s", c.metric, err, c.mention)
		}
	}
}

func TestOneSwapOnACycleMovesEuclideanByRootEight(t *testing.T) {
	cycle, rng := cycleOn(t, 8), rand.New(rand.NewPCG(1, 2))
	r := rewirerOf(t, cycle, "swap", true)
	for range 50 {
		r.Reset()
		if err := r.Step(rng, 1); err != nil {
			t.Fatal(err)
		}
		wantDistance(t, &metrics.Euclidean{}, cycle, r.Graph(), math.Sqrt(8), 0)
	}
}

// BenchmarkPaperProfile times one pair of a profile, rewiring included, over all levels in turn.
// The graphs are synthetic connectomes.
func BenchmarkPaperProfile(b *testing.B) {
	for _, nodes := range []int{50, 148, 400} {
		for _, degree := range []float64{3, 20} {
			model := &generate.Connectome{Nodes: nodes, Noise: 0.3, Threshold: &threshold.Rule{Method: threshold.MST, MeanDegree: &degree}}
			for _, name := range paperMetrics {
				b.Run(fmt.Sprintf("%s/nodes=%d/degree=%g", name, nodes, degree), func(b *testing.B) { timeProfile(b, configured(b, name), model) })
			}
		}
	}
}

func timeProfile(b *testing.B, m metrics.Metric, model generate.Model) {
	rng := rand.New(rand.NewPCG(1, 2))
	g, err := model.Draw(rng)
	if err != nil {
		b.Fatal(err)
	}
	r, original, rewired := rewirerOf(b, g, "move", true), metrics.Prepare(g), metrics.Prepare(g)
	pair := func() {
		r.Reset()
		err := r.Step(rng, 1+rng.IntN(g.Links()))
		rewired.Reset(r.Graph())
		if _, failure := metrics.Compare(m, original, rewired, metrics.ReuseFirst); err != nil || failure != nil {
			b.Fatal(err, failure)
		}
	}
	pair()
	b.ReportAllocs()
	for b.Loop() {
		pair()
	}
}
