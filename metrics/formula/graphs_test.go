package formula_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics/formula"
)

func compile(t testing.TB, source string) *formula.Metric {
	t.Helper()
	m, err := formula.Compile(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return m
}

// linked returns the binary graph whose links are the successive pairs of ends.
func linked(nodes int, ends ...int32) *graph.Graph {
	var links []graph.Link
	for i := 0; i < len(ends); i += 2 {
		links = append(links, graph.Link{U: ends[i], V: ends[i+1], Weight: 1})
	}
	return new(graph.Builder).Build(nodes, links)
}

var (
	path4   = linked(4, 0, 1, 1, 2, 2, 3)
	path6   = linked(6, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5)
	star4   = linked(4, 0, 1, 0, 2, 0, 3)
	cycle4  = linked(4, 0, 1, 1, 2, 2, 3, 0, 3)
	halves4 = linked(4, 0, 1, 2, 3)
	heavy4  = new(graph.Builder).Build(4, []graph.Link{{U: 0, V: 1, Weight: 3}, {U: 1, V: 2, Weight: 1}, {U: 2, V: 3, Weight: 1}})
)

// randomGraph returns a random tree with further random links, so it is connected.
func randomGraph(rng *rand.Rand, nodes, links int, weighted bool) *graph.Graph {
	var chosen []graph.Link
	taken := map[[2]int]bool{}
	for len(chosen) < links {
		v := len(chosen) + 1
		if v >= nodes {
			v = 1 + rng.IntN(nodes-1)
		}
		if u := rng.IntN(v); !taken[[2]int{u, v}] {
			taken[[2]int{u, v}] = true
			link := graph.Link{U: int32(u), V: int32(v), Weight: 1}
			if weighted {
				link.Weight = 0.1 + rng.Float64()
			}
			chosen = append(chosen, link)
		}
	}
	return new(graph.Builder).Build(nodes, chosen)
}

// labelled names each node after its position, with a prefix.
func labelled(t testing.TB, g *graph.Graph, prefix string) *graph.Graph {
	t.Helper()
	labels := make([]string, g.Nodes())
	for i := range labels {
		labels[i] = prefix + strconv.Itoa(i)
	}
	g, err := g.WithLabels(labels)
	if err != nil {
		t.Fatal(err)
	}
	return g
}
