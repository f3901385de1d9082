package metrics_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

var reuses = []metrics.Reuse{metrics.ReuseNone, metrics.ReuseFirst, metrics.ReuseBoth}

func agree(x, y float64) bool { return math.Abs(x-y) <= 1e-7*(1+math.Abs(y)) }

// eachAccepted calls test for every metric and every sample pair that it accepts.
func eachAccepted(t *testing.T, test func(t *testing.T, m metrics.Metric, i int, p graphPair)) {
	pairs := samplePairs(t)
	eachBuiltin(t, func(t *testing.T, m metrics.Metric) {
		accepted := 0
		for i, p := range pairs {
			if metrics.Check(m, metrics.Prepare(p.a), metrics.Prepare(p.b)) == nil {
				test(t, m, i, p)
				accepted++
			}
		}
		if accepted < 20 {
			t.Errorf("only %d sample pairs were accepted", accepted)
		}
	})
}

func compared(t testing.TB, m metrics.Metric, a, b *metrics.Prepared, reuse metrics.Reuse) float64 {
	t.Helper()
	distance, err := metrics.Compare(m, a, b, reuse)
	if err != nil || !(distance >= 0) || math.IsInf(distance, 0) {
		t.Errorf("%s gave %v, %v", m.Traits().Name, distance, err)
	}
	return distance
}

func afresh(t testing.TB, m metrics.Metric, a, b *graph.Graph, reuse metrics.Reuse) float64 {
	t.Helper()
	return compared(t, m, metrics.Prepare(a), metrics.Prepare(b), reuse)
}

func TestEveryMetricDescribesItself(t *testing.T) {
	for _, entry := range metrics.Builtins.Entries() {
		m := entry.New()
		if traits := m.Traits(); traits.Name != entry.Name || traits.Source == "" || traits.Version < 1 || entry.Summary == "" {
			t.Errorf("%s: incomplete description: %+v", entry.Name, traits)
		}
		if err := m.Validate(); err != nil {
			t.Errorf("%s: the defaults are not valid: %v", entry.Name, err)
		}
		for _, reuse := range reuses {
			for _, size := range []metrics.Size{{Nodes: 2}, {Nodes: 148, Links: 222}, {Nodes: graph.MaxNodes, Links: graph.MaxLinks}} {
				c := m.Cost(size, reuse)
				parts := []float64{c.PrepareSeconds, c.PairSeconds, c.KeptBytes, c.WorkBytes}
				if !(slices.Min(parts) >= 0) || math.IsInf(slices.Max(parts), 1) || size.Links > 0 && c.PairSeconds == 0 {
					t.Errorf("%s: the cost at %+v is %+v", entry.Name, size, c)
				}
			}
		}
	}
}

func TestEveryMetricIsSymmetricForEveryReuse(t *testing.T) {
	eachAccepted(t, func(t *testing.T, m metrics.Metric, i int, p graphPair) {
		a, b := metrics.Prepare(p.a), metrics.Prepare(p.b)
		want := compared(t, m, a, b, metrics.ReuseNone)
		for _, reuse := range reuses {
			if there, back := compared(t, m, a, b, reuse), compared(t, m, b, a, reuse); !agree(there, want) || !agree(back, want) {
				t.Errorf("pair %d, reuse %d: %v one way and %v the other, want %v", i, reuse, there, back, want)
			}
		}
	})
}

func TestEveryMetricIsZeroOnEqualGraphs(t *testing.T) {
	eachAccepted(t, func(t *testing.T, m metrics.Metric, i int, p graphPair) {
		a, twin := metrics.Prepare(p.a), metrics.Prepare(linked(t, p.a.Nodes(), slices.Collect(p.a.All())))
		for _, reuse := range reuses {
			if got := compared(t, m, a, twin, reuse); got != 0 {
				t.Errorf("pair %d, reuse %d: got %v", i, reuse, got)
			}
		}
	})
}

// A metric that needs the same nodes must allow both graphs to be renumbered alike, and any other
// must allow each to be renumbered alone.
func TestEveryMetricIgnoresTheNumbering(t *testing.T) {
	eachAccepted(t, func(t *testing.T, m metrics.Metric, i int, p graphPair) {
		rng := rand.New(rand.NewPCG(uint64(i), 0))
		forA, forB := rng.Perm(p.a.Nodes()), rng.Perm(p.b.Nodes())
		if m.Traits().SameNodes {
			forB = forA
		} else if got := afresh(t, m, p.a, p.a.Permute(forA), metrics.ReuseNone); !agree(got, 0) {
			t.Errorf("pair %d: a renumbered copy is at %v", i, got)
		}
		got, want := afresh(t, m, p.a.Permute(forA), p.b.Permute(forB), metrics.ReuseNone), afresh(t, m, p.a, p.b, metrics.ReuseNone)
		if !agree(got, want) {
			t.Errorf("pair %d: got %v after renumbering, want %v", i, got, want)
		}
	})
}

func TestRefusalsFollowFromTraits(t *testing.T) {
	pairs := samplePairs(t)
	eachBuiltin(t, func(t *testing.T, m metrics.Metric) {
		traits := m.Traits()
		for i, p := range pairs {
			want := p.a.Nodes() != p.b.Nodes() && !traits.UnequalSizes
			for _, g := range []*graph.Graph{p.a, p.b} {
				want = want || g.Nodes() < 2 || !traits.Disconnected && metrics.Prepare(g).Components().Count() > 1
				for link := range g.All() {
					want = want || !traits.Weights && link.Weight != 1 || traits.MaxWeight > 0 && link.Weight > traits.MaxWeight
				}
			}
			_, err := metrics.Distance(m, p.a, p.b)
			if _, refused := errors.AsType[*metrics.Refusal](err); refused != want || !refused && err != nil {
				t.Errorf("pair %d: got %v; want a refusal: %v", i, err, want)
			}
		}
	})
}

// Every metric runs at once on two graphs that are shared between goroutines and reset from one
// pair to the next. Each must give the bits that it gives alone on graphs prepared for it.
func TestSharingAndReuseChangeNoBits(t *testing.T) {
	pairs := samplePairs(t)
	rng := rand.New(rand.NewPCG(1, 2))
	a, b := new(metrics.Prepared), new(metrics.Prepared)
	for _, i := range rng.Perm(len(pairs)) {
		p, reuse := pairs[i], reuses[i%len(reuses)]
		a.Reset(p.a)
		b.Reset(p.b)
		entries := metrics.Builtins.Entries()
		var workers sync.WaitGroup
		for _, k := range rng.Perm(2 * len(entries)) {
			workers.Go(func() {
				m := entries[k/2].New()
				if metrics.Check(m, a, b) != nil {
					return
				}
				if got, want := compared(t, m, a, b, reuse), afresh(t, m, p.a, p.b, reuse); got != want {
					t.Errorf("%s, pair %d: got %v, but %v alone", m.Traits().Name, i, got, want)
				}
			})
		}
		workers.Wait()
	}
}
