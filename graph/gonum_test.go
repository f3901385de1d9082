package graph_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/runexp/runexp/graph"
)

func gonumPath(weight float64, ids ...int64) *simple.WeightedUndirectedGraph {
	g := simple.NewWeightedUndirectedGraph(0, 0)
	for i := 1; i < len(ids); i++ {
		g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(ids[i-1]), simple.Node(ids[i]), weight))
	}
	return g
}

func gonumLines(ends ...int64) *multi.UndirectedGraph {
	g := multi.NewUndirectedGraph()
	for pair := range slices.Chunk(ends, 2) {
		g.SetLine(g.NewLine(multi.Node(pair[0]), multi.Node(pair[1])))
	}
	return g
}

func TestFromGonum(t *testing.T) {
	isolated := gonumPath(1, 0, 1)
	isolated.AddNode(simple.Node(2))
	directed := simple.NewDirectedGraph()
	directed.SetEdge(directed.NewEdge(simple.Node(1), simple.Node(0)))
	first := []graph.Link{{U: 0, V: 1, Weight: 1}}
	for name, c := range map[string]struct {
		source gonum.Graph
		nodes  int
		links  []graph.Link
		labels []string
	}{
		"empty":         {simple.NewUndirectedGraph(), 0, nil, nil},
		"isolated node": {isolated, 3, first, nil},
		"from 1":        {gonumPath(0.5, 3, 1, 2), 3, []graph.Link{{U: 0, V: 1, Weight: 0.5}, {U: 0, V: 2, Weight: 0.5}}, nil},
		"from 2":        {gonumPath(1, 3, 2), 2, first, []string{"2", "3"}},
		"with a gap":    {gonumPath(1, 0, 2), 2, first, []string{"0", "2"}},
		"by number":     {gonumPath(2, 10, -4, 9), 3, []graph.Link{{U: 0, V: 1, Weight: 2}, {U: 0, V: 2, Weight: 2}}, []string{"-4", "9", "10"}},
		"undirected":    {gonum.Undirect{G: directed}, 2, first, nil},
		"single lines":  {gonumLines(1, 0), 2, first, nil},
	} {
		g, err := graph.FromGonum(c.source)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if links := slices.Collect(g.All()); g.Nodes() != c.nodes || !slices.Equal(links, c.links) || !slices.Equal(g.Labels(), c.labels) {
			t.Errorf("%s: got %d nodes, links %v, labels %q", name, g.Nodes(), links, g.Labels())
		}
	}
}

func TestFromGonumRefusals(t *testing.T) {
	for want, source := range map[string]gonum.Graph{
		"is not undirected":                simple.NewDirectedGraph(),
		"link 7-7 is a loop":               gonumLines(7, 7),
		"link 5-7 is given more than once": gonumLines(5, 7, 7, 5),
		"link 5-7 has weight 0":            gonumPath(0, 7, 5),
		"link 5-7 has weight -1":           gonumPath(-1, 7, 5),
		"link 5-7 has weight NaN":          gonumPath(math.NaN(), 7, 5),
		"link 5-7 has weight +Inf":         gonumPath(math.Inf(1), 7, 5),
	} {
		if _, err := graph.FromGonum(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
