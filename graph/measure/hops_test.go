package measure

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"

	"github.com/runexp/runexp/graph"
)

// shellsByGonum counts the nodes for each hop and size, with hop 0 for the unreachable ones.
func shellsByGonum(g *graph.Graph) map[Shell]int32 {
	copied := simple.NewUndirectedGraph()
	for node := range g.Nodes() {
		copied.AddNode(simple.Node(node))
	}
	for link := range g.All() {
		copied.SetEdge(simple.Edge{F: simple.Node(link.U), T: simple.Node(link.V)})
	}
	shells := map[Shell]int32{}
	for node := range g.Nodes() {
		sizes := make([]int32, g.Nodes())
		new(traverse.BreadthFirst).Walk(copied, simple.Node(node), func(_ gonum.Node, hop int) bool {
			sizes[hop]++
			return false
		})
		unreached := int32(g.Nodes())
		for _, size := range sizes {
			unreached -= size
		}
		sizes[0] = unreached
		for hop, size := range sizes {
			if size > 0 {
				shells[Shell{Hop: int32(hop), Size: size}]++
			}
		}
	}
	return shells
}

func TestHopsMatchABreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var hops Hops // reused, as a profile would
	for _, c := range []struct {
		name   string
		nodes  int
		linked func(u, v int) bool
	}{
		{"no nodes", 0, nil},
		{"no links", 5, func(u, v int) bool { return false }},
		{"complete", 9, func(u, v int) bool { return true }},
		{"several components", 70, func(u, v int) bool { return u*v%61 == 7 }},
		{"exactly one set", 256, func(u, v int) bool { return u == (v-1)/2 }},
		{"several sets", 530, func(u, v int) bool { return rng.IntN(200) == 0 }},
		{"the longest path by sets", 513, func(u, v int) bool { return v == u+1 }},
		{"a long broom and strays", 600, func(u, v int) bool { return v < 595 && u == min(v-1, 520) }},
	} {
		var links []graph.Link
		for v := range c.nodes {
			for u := range v {
				if c.linked(u, v) {
					links = append(links, graph.Link{U: int32(u), V: int32(v), Weight: 1})
				}
			}
		}
		g := new(graph.Builder).Build(c.nodes, links)
		hops.Find(g)
		got, shells := map[Shell]int32{}, slices.Concat(hops.Unreached, hops.Shells)
		for _, s := range shells {
			got[Shell{Hop: s.Hop, Size: s.Size}] = s.Nodes
		}
		if want := shellsByGonum(g); !maps.Equal(got, want) || len(shells) != len(want) || !slices.IsSortedFunc(shells, Shell.compare) {
			t.Errorf("%s: got %v, want %v in order", c.name, shells, want)
		}
	}
}
