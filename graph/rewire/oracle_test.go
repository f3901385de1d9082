package rewire_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/graph/rewire"
)

var methods = []string{"move", "endpoint", "swap", "add", "remove"}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func draw(t testing.TB, m generate.Model, seed int) *graph.Graph {
	t.Helper()
	g, err := generate.Graph(m, generate.Options{}, seeded(seed))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func load(t testing.TB, method string, connected bool, g *graph.Graph) *rewire.Rewirer {
	t.Helper()
	r, err := rewire.New(method, connected)
	if err != nil {
		t.Fatal(err)
	}
	r.Load(g)
	return r
}

// linking returns the binary graph with the links ends[0]-ends[1], ends[2]-ends[3] and so on.
func linking(nodes int, ends ...int32) *graph.Graph {
	var links []graph.Link
	for pair := range slices.Chunk(ends, 2) {
		links = append(links, graph.Link{U: pair[0], V: pair[1], Weight: 1})
	}
	return new(graph.Builder).Build(nodes, links)
}

// where returns the binary graph that links u < v where linked says so.
func where(nodes int32, linked func(u, v int32) bool) *graph.Graph {
	var ends []int32
	for v := range nodes {
		for u := range v {
			if linked(u, v) {
				ends = append(ends, u, v)
			}
		}
	}
	return linking(int(nodes), ends...)
}

func complete(nodes int32) *graph.Graph { return where(nodes, func(_, _ int32) bool { return true }) }

func star(nodes int32, extra ...int32) *graph.Graph {
	for leaf := int32(1); leaf < nodes; leaf++ {
		extra = append(extra, 0, leaf)
	}
	return linking(int(nodes), extra...)
}

func components(g *graph.Graph) int {
	var c graph.Components
	c.Find(g)
	return c.Count()
}

func name(g *graph.Graph) string { return fmt.Sprint(slices.Collect(g.All())) }

// changed counts the links of a that b lacks.
func changed(a, b *graph.Graph) int {
	count := 0
	for link := range a.All() {
		if !slices.Contains(b.Neighbors(int(link.U)), link.V) {
			count++
		}
	}
	return count
}

// oneStep returns the probability of each graph, by name, that one step can make of g. It follows the
// definitions by brute force: each choice that comes first is equally likely, and so is each of its
// legal outcomes.
func oneStep(method string, connected bool, g *graph.Graph) map[string]float64 {
	links, n := slices.Collect(g.All()), int32(g.Nodes())
	var choices [][]string
	choose := func() { choices = append(choices, nil) }
	offer := func(outcome []graph.Link) {
		if h, err := graph.New(int(n), outcome); err == nil && !(connected && components(h) > components(g)) {
			choices[len(choices)-1] = append(choices[len(choices)-1], name(h))
		}
	}
	with := func(links []graph.Link, k int, u, v int32) []graph.Link {
		links = slices.Clone(links)
		links[k].U, links[k].V = u, v
		return links
	}
	switch method {
	case "move":
		for k := range links {
			choose()
			for pair := range complete(n).All() {
				offer(with(links, k, pair.U, pair.V))
			}
		}
	case "endpoint":
		for k, link := range links {
			for _, kept := range []int32{link.U, link.V} {
				choose()
				for other := range n {
					offer(with(links, k, kept, other))
				}
			}
		}
	case "swap":
		choose()
		for i, x := range links {
			for j, y := range links {
				if x.U != y.U && x.V != y.V && x.U != y.V && x.V != y.U {
					offer(with(with(links, i, x.U, y.V), j, y.U, x.V))
					offer(with(with(links, i, x.U, y.U), j, x.V, y.V))
					offer(with(with(links, i, x.V, y.V), j, x.U, y.U))
					offer(with(with(links, i, x.V, y.U), j, y.V, x.U))
				}
			}
		}
	case "add":
		choose()
		for pair := range complete(n).All() {
			offer(append(slices.Clone(links), pair))
		}
	case "remove":
		choose()
		for k := range links {
			offer(slices.Delete(slices.Clone(links), k, k+1))
		}
	}
	law := map[string]float64{}
	for _, outcomes := range choices {
		for _, outcome := range outcomes {
			law[outcome] += 1 / float64(len(choices)*len(outcomes))
		}
	}
	return law
}
