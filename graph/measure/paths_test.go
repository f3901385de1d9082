package measure_test

import (
	"math"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/measure"
)

// Paths have closed forms, and the longer one is too long for Reach's bit sets. The tests of
// metrics/formula hold NetworkX's values for irregular graphs.
func TestCentralitiesOnPaths(t *testing.T) {
	var reach measure.Reach
	var betweenness measure.Betweenness
	for _, n := range []int{600, 40, 3} {
		var links []graph.Link
		efficiency := 0.0
		for v := 1; v < n; v++ {
			links = append(links, graph.Link{U: int32(v - 1), V: int32(v), Weight: 1})
			efficiency += 2 * float64(n-v) / float64(v) / float64(n*(n-1))
		}
		g := new(graph.Builder).Build(n, links)
		reach.Find(g)
		betweenness.Find(g)
		if math.Abs(reach.Efficiency-efficiency) > 1e-12 {
			t.Errorf("%d nodes: efficiency %v; want %v", n, reach.Efficiency, efficiency)
		}
		for left := range n {
			right := n - 1 - left
			closeness := float64(2*(n-1)) / float64(left*(left+1)+right*(right+1))
			between := float64(2*left*right) / float64((n-1)*(n-2))
			if math.Abs(reach.Closeness[left]-closeness) > 1e-12 || math.Abs(betweenness.OfNode[left]-between) > 1e-12 || int(reach.Eccentricity[left]) != max(left, right) {
				t.Fatalf("node %d of %d: closeness %v, betweenness %v, eccentricity %d; want %v, %v, %d",
					left, n, reach.Closeness[left], betweenness.OfNode[left], reach.Eccentricity[left], closeness, between, max(left, right))
			}
		}
	}
}

// A hub ranks (1 + damping·leaves)/((1 + damping)·nodes), which follows from the balance of its flows.
func TestPageRankOnALargeStar(t *testing.T) {
	const leaves = 20_000
	var links []graph.Link
	for v := range int32(leaves) {
		links = append(links, graph.Link{U: 0, V: v + 1, Weight: 1})
	}
	star := new(graph.Builder).Build(leaves+1, links)
	var ranks measure.PageRank
	for _, damping := range []float64{0, 0.5, 0.85, 0.99} {
		ranks.Find(star, damping)
		if want := (1 + damping*leaves) / ((1 + damping) * (leaves + 1)); math.Abs(ranks.OfNode[0]-want) > 1e-10 {
			t.Errorf("damping %v: the hub ranks %v; want %v", damping, ranks.OfNode[0], want)
		}
	}
}
