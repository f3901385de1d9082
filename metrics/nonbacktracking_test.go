package metrics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

// Copies of a graph repeat each of its eigenvalues, so with k raised to match, the distance stays.
// One copy is small enough for the dense method, and three are not.
func TestNonBacktrackingFindsEveryRepeat(t *testing.T) {
	const nodes, copies, k = 170, 3, 15
	repeated := func(g *graph.Graph) *graph.Graph {
		return joined(t, copies*nodes, func(u, v int) bool {
			return u/nodes == v/nodes && slices.Contains(g.Neighbors(u%nodes), int32(v%nodes))
		})
	}
	rng := rand.New(rand.NewPCG(5, 2019))
	for name, b := range map[string]*graph.Graph{
		"random":    treeAndChords(t, rng, nodes, 6),
		"bipartite": joined(t, nodes, func(u, v int) bool { return (u+v)%2 == 1 && rng.IntN(nodes) < 9 }),
		"lattice":   joined(t, nodes, func(u, v int) bool { return v-u <= 2 || v-u >= nodes-2 }),
	} {
		a := treeAndChords(t, rng, nodes, 4)
		want := compared(t, &metrics.NonBacktracking{K: k}, metrics.Prepare(a), metrics.Prepare(b), metrics.ReuseNone)
		got := compared(t, &metrics.NonBacktracking{K: copies * k}, metrics.Prepare(repeated(a)), metrics.Prepare(repeated(b)), metrics.ReuseNone)
		if math.Abs(got-want) > 1e-8 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
