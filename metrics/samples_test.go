package metrics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

func linked(t testing.TB, nodes int, links []graph.Link) *graph.Graph {
	t.Helper()
	g, err := graph.New(nodes, links)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// joined returns the binary graph that links each pair u < v for which has is true.
func joined(t testing.TB, nodes int, has func(u, v int) bool) *graph.Graph {
	var links []graph.Link
	for v := range nodes {
		for u := range v {
			if has(u, v) {
				links = append(links, graph.Link{U: int32(u), V: int32(v), Weight: 1})
			}
		}
	}
	return linked(t, nodes, links)
}

func pathOn(t testing.TB, nodes int) *graph.Graph {
	return joined(t, nodes, func(u, v int) bool { return v == u+1 })
}

// treeAndChords returns a random tree with random links added, up to about the given mean degree.
func treeAndChords(t testing.TB, rng *rand.Rand, nodes int, degree float64) *graph.Graph {
	parent := 0
	return joined(t, nodes, func(u, v int) bool {
		if u == 0 {
			parent = rng.IntN(v)
		}
		return u == parent || rng.Float64() < (degree-2)/float64(nodes)
	})
}

func reweighted(t testing.TB, g *graph.Graph, weight func() float64) *graph.Graph {
	var links []graph.Link
	for link := range g.All() {
		link.Weight = weight()
		links = append(links, link)
	}
	return linked(t, g.Nodes(), links)
}

// assortment returns graphs of the kinds that break formulas, at one size.
func assortment(t testing.TB, rng *rand.Rand, n int) []*graph.Graph {
	return []*graph.Graph{
		joined(t, n, func(u, v int) bool { return false }),
		joined(t, n, func(u, v int) bool { return true }),
		joined(t, n, func(u, v int) bool { return u == 0 }),
		joined(t, n, func(u, v int) bool { return v == u+1 || v-u == n-1 }),
		joined(t, n, func(u, v int) bool { return u/3 == v/3 }),
		joined(t, n, func(u, v int) bool { return rng.IntN(n) == 0 }),
		treeAndChords(t, rng, n, 2),
		treeAndChords(t, rng, n, 3),
		treeAndChords(t, rng, n, 6),
		reweighted(t, treeAndChords(t, rng, n, 4), func() float64 { return 1 - rng.Float64() }),
		reweighted(t, treeAndChords(t, rng, n, 4), func() float64 { return math.Pow(10, 6*rng.Float64()-3) }),
	}
}

type graphPair struct{ a, b *graph.Graph }

// samplePairs pairs each graph of several assortments with one of its own size, and some with one
// of another size.
func samplePairs(t testing.TB) (pairs []graphPair) {
	rng := rand.New(rand.NewPCG(4, 2018))
	other := treeAndChords(t, rng, 7, 3)
	for _, n := range []int{2, 3, 5, 12, 41} {
		graphs := assortment(t, rng, n)
		for i, g := range graphs {
			pairs = append(pairs, graphPair{g, graphs[(i+1)%len(graphs)]})
			if rng.IntN(3) == 0 {
				pairs = append(pairs, graphPair{g, other})
			}
		}
	}
	return append(pairs, graphPair{treeAndChords(t, rng, 70, 3), treeAndChords(t, rng, 70, 3)}, graphPair{pathOn(t, 1), pathOn(t, 1)})
}

// eachBuiltin runs a subtest for every registered metric, at its default parameters.
func eachBuiltin(t *testing.T, test func(t *testing.T, m metrics.Metric)) {
	for _, entry := range metrics.Builtins.Entries() {
		t.Run(entry.Name, func(t *testing.T) { test(t, entry.New()) })
	}
}
