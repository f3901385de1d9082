package metrics_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

var diffusionRounds = flag.Int("diffusion.rounds", 6, "originals of each kind on which to compare the two routes")

func byRoute(t *testing.T, m *metrics.Diffusion, moments bool, a, b *metrics.Prepared) float64 {
	t.Helper()
	distance, err := m.ByRoute(moments, a, b)
	if err != nil {
		t.Fatal(err)
	}
	return distance
}

func TestBothDiffusionRoutesMatchTheDefinition(t *testing.T) {
	for _, pair := range readKnownPairs(t, paperPairs) {
		want := pair.Expected["diffusion"]
		if want == nil || *want == 0 {
			continue
		}
		a, b := metrics.Prepare(pair.A.build(t, true)), metrics.Prepare(pair.B.build(t, true))
		for _, moments := range []bool{false, true} {
			if got := byRoute(t, &metrics.Diffusion{}, moments, a, b); !(math.Abs(got-*want) < 1e-8) {
				t.Errorf("%s, moments %v: got %v, want %v", pair.Name, moments, got, *want)
			}
		}
	}
}

// heatKernel returns exp(−tL) by gonum's Padé approximation, which finds no eigenvalues.
func heatKernel(g *graph.Graph, time float64) *mat.Dense {
	generator := mat.NewDense(g.Nodes(), g.Nodes(), nil)
	for link := range g.All() {
		for _, end := range [][2]int{{int(link.U), int(link.V)}, {int(link.V), int(link.U)}} {
			generator.Set(end[0], end[1], time*link.Weight)
			generator.Set(end[0], end[0], generator.At(end[0], end[0])-time*link.Weight)
		}
	}
	var kernel mat.Dense
	kernel.Exp(generator)
	return &kernel
}

func TestDiffusionAtOneTimeMatchesTheMatrixExponential(t *testing.T) {
	graphs := assortment(t, rand.New(rand.NewPCG(1, 2)), 21)
	for i, a := range graphs {
		b := graphs[(i+4)%len(graphs)]
		for _, time := range []float64{0, 1e-20, 1e-4, 0.1, 1, 30} {
			gap := heatKernel(a, time)
			gap.Sub(gap, heatKernel(b, time))
			t.Run(fmt.Sprint(i, " at ", time), func(t *testing.T) {
				wantDistance(t, &metrics.Diffusion{T: &time}, a, b, mat.Norm(gap, 2), 5e-8)
			})
		}
	}
}

func TestDiffusionAtInfinityComparesComponents(t *testing.T) {
	// Pairs {0,1} {2,3} {4,5} against triples: 3 + 2 − 2·(4/6 + 1/6 + 1/6 + 4/6) = 5/3.
	pairs := joined(t, 6, func(u, v int) bool { return u/2 == v/2 })
	triples := joined(t, 6, func(u, v int) bool { return u/3 == v/3 })
	for _, time := range []float64{1e3, 1e300, math.MaxFloat64, math.Inf(1)} {
		wantDistance(t, &metrics.Diffusion{T: &time}, pairs, triples, math.Sqrt(5./3), 1e-9)
		wantDistance(t, &metrics.Diffusion{T: &time}, pathOn(t, 6), cycleOn(t, 6), 0, 1e-12)
	}
}

func TestDiffusionKeepsTheDigitsOfATinyDistance(t *testing.T) {
	// Scaling Kₙ by 1 + δ moves n − 1 equal eigenvalues, and t·exp(−t) peaks at 1/e.
	const n = 30
	for _, delta := range []float64{1e-3, 1e-5, 1e-7, 1e-9} {
		scaled := reweighted(t, completeOn(t, n), func() float64 { return 1 + delta })
		want := math.Sqrt(n-1) * math.Log1p(delta) / math.E
		wantDistance(t, &metrics.Diffusion{}, completeOn(t, n), scaled, want, 1e-5*want)
	}
}

func TestDiffusionIgnoresTheUnitOfWeight(t *testing.T) {
	for _, weight := range []float64{1e-200, 1e-6, 0.3, 1e6, 1e200} {
		scale := func(g *graph.Graph) *graph.Graph { return reweighted(t, g, func() float64 { return weight }) }
		wantDistance(t, &metrics.Diffusion{}, scale(pathOn(t, 10)), scale(cycleOn(t, 10)), 0.545419298223711, 1e-8)
	}
}

func TestDiffusionSeesWeakLinksBesideStrongOnes(t *testing.T) {
	// A strongly linked triple acts as one node, so these are a path and a cycle on ten.
	swell := func(g *graph.Graph, strong float64) *graph.Graph {
		var links []graph.Link
		for node := range int32(g.Nodes()) {
			links = append(links, graph.Link{U: 3 * node, V: 3*node + 1, Weight: strong}, graph.Link{U: 3 * node, V: 3*node + 2, Weight: strong / 3})
		}
		for link := range g.All() {
			links = append(links, graph.Link{U: 3*link.U + 1, V: 3*link.V + 2, Weight: 1 / strong})
		}
		return linked(t, 3*g.Nodes(), links)
	}
	for _, strong := range []float64{1e5, 1e6, 1e9} {
		wantDistance(t, &metrics.Diffusion{}, swell(pathOn(t, 10), strong), swell(cycleOn(t, 10), strong), 0.545419298223711, 1e-8)
	}
}

func TestDiffusionRoutesAgreeOnRewiredGraphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 2018))
	pairs, answered, worst := 0, 0, 0.0
	for range *diffusionRounds {
		n := 8 + rng.IntN(90)
		graphs := append(assortment(t, rng, n)[2:], pathOn(t, n), treeAndChords(t, rng, n, float64(n)/2),
			joined(t, n, func(u, v int) bool { return u == v%4 || v-u < 3 && v < n/2 }))
		for kind, g := range graphs {
			method := []string{"move", "move", "swap", "endpoint", "add", "remove"}[rng.IntN(6)]
			r, a := rewirerOf(t, g, method, rng.IntN(4) > 0), metrics.Prepare(g)
			for steps := 1; steps < g.Links() && r.Step(rng, steps) == nil; steps *= 2 {
				b := metrics.Prepare(r.Graph())
				got, want := byRoute(t, &metrics.Diffusion{}, true, a, b), byRoute(t, &metrics.Diffusion{}, false, a, b)
				if pairs++; !(got >= 1e-3) {
					continue // the moments gave up, or cannot resolve so small a distance
				}
				answered++
				worst = max(worst, math.Abs(got-want))
				if !(math.Abs(got-want) < 5e-8) {
					t.Errorf("kind %d on %d nodes after %s: moments give %v, the direct route %v", kind, n, method, got, want)
				}
			}
		}
	}
	t.Logf("the moments answered %d of %d pairs, within %.1e", answered, pairs, worst)
	if answered < pairs*8/10 {
		t.Error("the moments gave up too often")
	}
}

func TestDiffusionRefusesABadTime(t *testing.T) {
	for _, time := range []float64{-1, math.NaN()} {
		if (&metrics.Diffusion{T: &time}).Validate() == nil {
			t.Errorf("t = %v was accepted", time)
		}
	}
}
