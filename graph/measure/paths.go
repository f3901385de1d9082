package measure

import (
	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// Search is a breadth-first search from one node, whatever the weights.
type Search struct {
	Order []int32 // the nodes reached, nearest first
	Hops  []int32 // each node's distance from the source; -1 if there is no path
}

// From fills s with the search of g from source.
func (s *Search) From(g *graph.Graph, source int) {
	offsets, neighbors, _ := g.Rows()
	hops, order := buffer.Sized(s.Hops, g.Nodes()), buffer.Sized(s.Order, g.Nodes()+1)
	for i := range hops {
		hops[i] = -1
	}
	hops[source], order[0] = 0, int32(source)
	reached := 1
	for head := 0; head < reached; head++ {
		node := order[head]
		next := uint32(hops[node] + 1)
		for _, other := range neighbors[offsets[node]:offsets[node+1]] {
			// Whether a neighbour is new is a coin toss to the processor, so there is no branch on it:
			// unsigned, -1 is the largest distance, and its top bit advances the queue.
			known := uint32(hops[other])
			hops[other], order[reached] = int32(min(known, next)), other
			reached += int(known >> 31)
		}
	}
	s.Hops, s.Order = hops, order[:reached]
}

// Reach is how near each node is to the others, counted in hops.
type Reach struct {
	// Closeness is the inverse of the mean distance to the nodes reached, times the share of the
	// other nodes that they make up (Wasserman and Faust's form for disconnected graphs).
	Closeness    []float64
	Eccentricity []int32 // the greatest distance to a node reached
	Efficiency   float64 // the mean of 1/distance over all pairs, with 0 where there is no path

	search Search
}

// Find fills r for g, with one search from each node.
func (r *Reach) Find(g *graph.Graph) {
	n := g.Nodes()
	r.Closeness, r.Eccentricity = buffer.Sized(r.Closeness, n), buffer.Sized(r.Eccentricity, n)
	inverses := 0.0
	for source := range n {
		r.search.From(g, source)
		others := r.search.Order[1:]
		total, hops := 0, int32(0)
		for _, node := range others {
			hops = r.search.Hops[node]
			total += int(hops)
			inverses += 1 / float64(hops)
		}
		reached := float64(len(others))
		r.Closeness[source] = reached / float64(max(1, total)) * reached / float64(max(1, n-1))
		r.Eccentricity[source] = hops
	}
	r.Efficiency = inverses / float64(max(1, n*(n-1)))
}

// Betweenness is each node's share of the shortest paths, in hops, between pairs of other nodes.
type Betweenness struct {
	OfNode []float64 // averaged over those pairs, so from 0 to 1

	search       Search
	paths, carry []float64
}

// Find fills b for g by Brandes's method, in time proportional to nodes times links.
func (b *Betweenness) Find(g *graph.Graph) {
	n := g.Nodes()
	b.OfNode = buffer.Zeroed(b.OfNode, n)
	for source := range n {
		b.search.From(g, source)
		b.accumulate(g)
	}
	for node := range b.OfNode {
		b.OfNode[node] /= float64(max(1, (n-1)*(n-2)))
	}
}

// accumulate adds the paths from the source of the latest search. Each sweep goes level by level and
// publishes a level only when it is complete, so a node can sum over all its neighbours without
// asking which of them lie on the level before.
func (b *Betweenness) accumulate(g *graph.Graph) {
	order, hops := b.search.Order, b.search.Hops
	b.paths, b.carry = buffer.Zeroed(b.paths, g.Nodes()), buffer.Zeroed(b.carry, g.Nodes())
	paths, carry := b.paths, b.carry
	around := func(node int32, values []float64) (total float64) {
		for _, other := range g.Neighbors(int(node)) {
			total += values[other]
		}
		return total
	}

	paths[order[0]] = 1
	for from, to := 1, 1; from < len(order); from = to {
		for ; to < len(order) && hops[order[to]] == hops[order[from]]; to++ {
			carry[order[to]] = around(order[to], paths)
		}
		for _, node := range order[from:to] {
			paths[node], carry[node] = carry[node], 0
		}
	}

	// On the way back, carry is (1 + a node's dependency)/its paths, and paths holds it until then.
	for from, to := len(order), len(order); to > 1; to = from {
		for ; hops[order[from-1]] == hops[order[to-1]]; from-- {
			node := order[from-1]
			dependency := paths[node] * around(node, carry)
			b.OfNode[node] += dependency
			paths[node] = (1 + dependency) / paths[node]
		}
		for _, node := range order[from:to] {
			carry[node] = paths[node]
		}
	}
}
