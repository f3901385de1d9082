package measure_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/measure"
)

// eachDensity passes test small random graphs, from edgeless to complete.
func eachDensity(test func(g *graph.Graph)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 132 {
		density := float64(trial%11) / 10
		test(linkedIf(4+rng.IntN(10), func() bool { return rng.Float64() < density }))
	}
}

func linkedIf(n int, has func() bool) *graph.Graph {
	var links []graph.Link
	for u := range int32(n) {
		for v := range u {
			if has() {
				links = append(links, graph.Link{U: u, V: v, Weight: 1})
			}
		}
	}
	return new(graph.Builder).Build(n, links)
}

// degreesWithin returns the degree of each of the nodes in the subgraph that they induce.
func degreesWithin(g *graph.Graph, nodes []int) []int {
	degrees := make([]int, len(nodes))
	for i, u := range nodes {
		for _, v := range g.Neighbors(u) {
			if slices.Contains(nodes, int(v)) {
				degrees[i]++
			}
		}
	}
	return degrees
}

func TestOrbitsMatchAVisitToEverySubgraph(t *testing.T) {
	// A small connected graph is known by its sorted degrees, and a node's orbit by its degree.
	orbitOf := map[string]map[int]int{
		"[1 1]": {1: 0}, "[1 1 2]": {1: 1, 2: 2}, "[2 2 2]": {2: 3},
		"[1 1 2 2]": {1: 4, 2: 5}, "[1 1 1 3]": {1: 6, 3: 7}, "[2 2 2 2]": {2: 8},
		"[1 2 2 3]": {1: 9, 2: 10, 3: 11}, "[2 2 3 3]": {2: 12, 3: 13}, "[3 3 3 3]": {3: 14},
	}
	var triangles measure.Triangles
	var orbits measure.Orbits
	eachDensity(func(g *graph.Graph) {
		want := make([][measure.OrbitCount]float64, g.Nodes())
		for size := 2; size <= 4; size++ {
			for _, nodes := range combin.Combinations(g.Nodes(), size) {
				degrees := degreesWithin(g, nodes)
				if byDegree, ok := orbitOf[fmt.Sprint(slices.Sorted(slices.Values(degrees)))]; ok {
					for i, u := range nodes {
						want[u][byDegree[degrees[i]]]++
					}
				}
			}
		}
		triangles.Find(g)
		orbits.Find(g, &triangles)
		for u, counts := range want {
			for orbit, count := range counts {
				if got := orbits.Counts[orbit][u]; got != count {
					t.Fatalf("node %d of %v, orbit %d: got %v, want %v", u, slices.Collect(g.All()), orbit, got, count)
				}
			}
			if got, want := triangles.Clustering[u], counts[3]/max(1, counts[2]+counts[3]); got != want {
				t.Fatalf("node %d of %v: clustering %v, want %v", u, slices.Collect(g.All()), got, want)
			}
		}
	})
}

func TestOrbitsOfACliqueWiderThanAWord(t *testing.T) {
	const n = 140
	g := linkedIf(n, func() bool { return true })
	var triangles measure.Triangles
	var orbits measure.Orbits
	triangles.Find(g)
	orbits.Find(g, &triangles)
	want := [measure.OrbitCount]int{0: n - 1, 3: combin.Binomial(n-1, 2), 14: combin.Binomial(n-1, 3)}
	for orbit, counts := range orbits.Counts {
		if want := float64(want[orbit]); slices.Min(counts) != want || slices.Max(counts) != want {
			t.Errorf("orbit %d: got %v, want %v at every node", orbit, counts, want)
		}
	}
}

func ExampleTriangles() {
	// A triangle with a tail at node 2.
	g, _ := graph.New(4, []graph.Link{{U: 0, V: 1, Weight: 1}, {U: 0, V: 2, Weight: 1}, {U: 1, V: 2, Weight: 1}, {U: 2, V: 3, Weight: 1}})
	var t measure.Triangles
	t.Find(g)
	fmt.Printf("%d %.2f\n", t.AtNode, t.Clustering)
	// Output: [1 1 1 0] [1.00 1.00 0.33 0.00]
}
