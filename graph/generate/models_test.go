package generate

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/param"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func draw(t testing.TB, m Model, o Options, seed int) *graph.Graph {
	t.Helper()
	g, err := Graph(m, o, seeded(seed))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func degrees(g *graph.Graph) []int {
	all := make([]int, g.Nodes())
	for node := range all {
		all[node] = g.Degree(node)
	}
	return all
}

func connected(g *graph.Graph) bool {
	var c graph.Components
	c.Find(g)
	return c.Count() == 1
}

// samples returns one model of each kind, with about n nodes and a mean degree of about 8.
func samples(n int) map[string]Model {
	p := 8 / float64(n)
	return map[string]Model{
		"barabasi_albert":  &BarabasiAlbert{Nodes: n, Attach: 4},
		"configuration":    &Configuration{Degrees: slices.Repeat([]int{3, 5, 8, 16}, n/4)},
		"connectome":       &Connectome{Nodes: min(n, 1000), Hubs: 5, Noise: 0.25, Threshold: &threshold.Rule{Method: threshold.MST, MeanDegree: new(8.0)}},
		"erdos_renyi":      &ErdosRenyi{Nodes: n, P: &p},
		"erdos_renyi/size": &ErdosRenyi{Nodes: n, Links: new(4 * n)},
		"grid":             &Grid{Rows: n / 10, Columns: 10},
		"random_geometric": &RandomGeometric{Nodes: n, Radius: math.Sqrt(p / math.Pi), Dimensions: 2},
		"stochastic_block": &StochasticBlock{Sizes: []int{n / 2, n / 2}, PIn: new(1.75 * p), POut: new(p / 4)},
		"watts_strogatz":   &WattsStrogatz{Nodes: n, Neighbors: 8, Beta: 0.1},
	}
}

// Cache keys hold the graphs themselves, so a change here is safe; but it moves every published result.
func TestSeedsKeepTheirGraphs(t *testing.T) {
	const want = "7bd7b73c28873df4"
	models, hash := samples(100), sha256.New()
	for _, name := range append(Models.Names(), "erdos_renyi/size") {
		fmt.Fprintln(hash, draw(t, models[name], Options{Shuffle: true}, 1).Digest())
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
		t.Errorf("the graphs have the digest %s, not %s", got, want)
	}
}

func TestExactSizes(t *testing.T) {
	for _, c := range []struct {
		m            Model
		nodes, links int
	}{
		{&BarabasiAlbert{Nodes: 100, Attach: 4}, 100, 384},
		{&BarabasiAlbert{Nodes: 5, Attach: 4}, 5, 4},
		{&WattsStrogatz{Nodes: 100, Neighbors: 8, Beta: 0}, 100, 400},
		{&WattsStrogatz{Nodes: 100, Neighbors: 8, Beta: 0.3}, 100, 400},
		{&WattsStrogatz{Nodes: 100, Neighbors: 8, Beta: 1}, 100, 400},
		{&WattsStrogatz{Nodes: 6000, Neighbors: 8, Beta: 1}, 6000, 24000},
		{&WattsStrogatz{Nodes: 9, Neighbors: 8, Beta: 1}, 9, 36},
		{&WattsStrogatz{Nodes: 10, Neighbors: 8, Beta: 1}, 10, 40},
		{&ErdosRenyi{Nodes: 1, P: new(1.0)}, 1, 0},
		{&ErdosRenyi{Nodes: 1, Links: new(0)}, 1, 0},
		{&ErdosRenyi{Nodes: 30, P: new(0.0)}, 30, 0},
		{&ErdosRenyi{Nodes: 30, P: new(1e-300)}, 30, 0},
		{&ErdosRenyi{Nodes: 30, P: new(1.0)}, 30, 435},
		{&ErdosRenyi{Nodes: 30, Links: new(1)}, 30, 1},
		{&ErdosRenyi{Nodes: 30, Links: new(434)}, 30, 434},
		{&StochasticBlock{Sizes: []int{3, 1, 4}, PIn: new(0.0), POut: new(1.0)}, 8, 19},
		{&RandomGeometric{Nodes: 20, Radius: 2, Dimensions: 3}, 20, 190},
		{&RandomGeometric{Nodes: 20, Radius: 1e-300, Dimensions: 1}, 20, 0},
		{&Grid{Rows: 3, Columns: 4}, 12, 17},
		{&Grid{Rows: 5, Columns: 1}, 5, 4},
		{&Connectome{Nodes: 10, Noise: 10}, 10, 45},
		{&Connectome{Nodes: 148, Hubs: 148, Threshold: &threshold.Rule{Method: threshold.MST, MeanDegree: new(3.0)}}, 148, 222},
	} {
		for seed := range 20 {
			g := draw(t, c.m, Options{}, seed)
			if nodes, links := c.m.Size(); g.Nodes() != c.nodes || g.Links() != c.links || nodes != c.nodes || links != c.links {
				t.Fatalf("%#v: drew %d nodes and %d links, announced %d and %d", c.m, g.Nodes(), g.Links(), nodes, links)
			}
		}
	}
}

func TestValidate(t *testing.T) {
	const huge = math.MaxInt
	for _, c := range []struct {
		key string
		m   Model
	}{
		{"attach", &BarabasiAlbert{Nodes: 4, Attach: 4}},
		{"nodes", &BarabasiAlbert{Nodes: huge, Attach: 4}},
		{"", &BarabasiAlbert{Nodes: 1_000_000, Attach: 1000}},
		{"neighbors", &WattsStrogatz{Nodes: 100, Neighbors: 7}},
		{"neighbors", &WattsStrogatz{Nodes: 8, Neighbors: 8}},
		{"beta", &WattsStrogatz{Nodes: 100, Neighbors: 8, Beta: math.NaN()}},
		{"", &ErdosRenyi{Nodes: 5}},
		{"", &ErdosRenyi{Nodes: 1_000_000, P: new(0.5)}},
		{"links", &ErdosRenyi{Nodes: 5, P: new(0.5), Links: new(1)}},
		{"links", &ErdosRenyi{Nodes: 5, Links: new(11)}},
		{"p", &ErdosRenyi{Nodes: 5, P: new(1.5)}},
		{"", &StochasticBlock{Sizes: []int{2, 2}, PIn: new(0.5)}},
		{"sizes", &StochasticBlock{Sizes: []int{2, huge}, PIn: new(0.5), POut: new(0.5)}},
		{"p", &StochasticBlock{Sizes: []int{2, 2}, P: [][]float64{{1, 0.1}, {0.2, 1}}}},
		{"p", &StochasticBlock{Sizes: []int{2, 2}, P: [][]float64{{1, 0.1}, {0.1}}}},
		{"radius", &RandomGeometric{Nodes: 5, Dimensions: 2}},
		{"dimensions", &RandomGeometric{Nodes: 5, Radius: 1}},
		{"", &Configuration{}},
		{"degrees", &Configuration{Degrees: []int{1, 1, 1}}},
		{"degrees", &Configuration{Degrees: []int{huge, 1}}},
		{"degrees_from", &Configuration{Degrees: []int{1, 1}, DegreesFrom: "ms"}},
		{"", &Grid{Rows: 100_000, Columns: 100_000}},
		{"hubs", &Connectome{Nodes: 5, Hubs: 6}},
		{"threshold.density", &Connectome{Nodes: 5, Threshold: &threshold.Rule{Method: threshold.MST, Density: new(2.0)}}},
		{"threshold", &Connectome{Nodes: 5, Threshold: &threshold.Rule{Method: threshold.MST, Links: new(3)}}},
	} {
		if fault, ok := errors.AsType[*param.Error](c.m.Validate()); !ok || fault.Key != c.key {
			t.Errorf("%#v: got %v, want a fault in %q", c.m, fault, c.key)
		}
	}
	if err := (&Configuration{DegreesFrom: "ms"}).Validate(); err != nil {
		t.Error(err)
	}
}

func TestOptions(t *testing.T) {
	sparse := &ErdosRenyi{Nodes: 30, P: new(0.09)}
	for seed := range 20 {
		plain, shuffled := draw(t, sparse, Options{Connected: true}, seed), draw(t, sparse, Options{Connected: true, Shuffle: true}, seed)
		if !connected(plain) || !connected(shuffled) || plain.Equal(shuffled) ||
			!slices.Equal(slices.Sorted(slices.Values(degrees(plain))), slices.Sorted(slices.Values(degrees(shuffled)))) {
			t.Fatalf("seed %d: want two numberings of one connected graph", seed)
		}
	}
	if _, err := Graph(&ErdosRenyi{Nodes: 30, Links: new(28)}, Options{Connected: true}, seeded(1)); err == nil || !strings.Contains(err.Error(), "none of 1000") {
		t.Errorf("got %v", err)
	}
}

func ExampleGraph() {
	g, err := Graph(&WattsStrogatz{Nodes: 100, Neighbors: 8, Beta: 0.1}, Options{Connected: true}, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Nodes(), g.Links())
	// Output: 100 400
}

func BenchmarkDraw(b *testing.B) {
	for _, nodes := range []int{1000, 100_000} {
		for _, name := range append(Models.Names(), "erdos_renyi/size") {
			m := samples(nodes)[name]
			if size, _ := m.Size(); size == nodes {
				b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
					for seed := 0; b.Loop(); seed++ {
						draw(b, m, Options{}, seed)
					}
				})
			}
		}
	}
}
