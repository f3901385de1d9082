package measure

import (
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// Search is a breadth-first search from one node, whatever the weights.
type Search struct {
	Order []int32 // the nodes reached, nearest first
	Hops  []int32 // each node's distance from the source; -1 if there is no path

	steps []step // the links that lead one hop further out, nearest first
}

type step struct{ from, to int32 }

// From fills s with the search of g from source.
func (s *Search) From(g *graph.Graph, source int) {
	offsets, neighbors, _ := g.Rows()
	hops, order, steps := buffer.Sized(s.Hops, g.Nodes()), buffer.Sized(s.Order, g.Nodes()+1), buffer.Sized(s.steps, g.Links()+1)
	for i := range hops {
		hops[i] = -1
	}
	hops[source], order[0] = 0, int32(source)
	reached, taken := 1, 0
	for head := 0; head < reached; head++ {
		node := order[head]
		next := uint32(hops[node] + 1)
		for _, other := range neighbors[offsets[node]:offsets[node+1]] {
			// Whether a neighbour is new is a coin toss to the processor, so nothing branches on it.
			// Unsigned, -1 is the largest distance, and the lists advance by a sign bit.
			known := uint32(hops[other])
			hops[other], order[reached], steps[taken] = int32(min(known, next)), other, step{node, other}
			reached += int(known >> 31)
			taken += int((uint64(next) - 1 - uint64(known)) >> 63)
		}
	}
	s.Hops, s.Order, s.steps = hops, order[:reached], steps[:taken]
}

// Reach is how near each node is to the others, counted in hops.
type Reach struct {
	// Closeness is the inverse of the mean distance to the nodes reached, times the share of the
	// other nodes that they make up (Wasserman and Faust's form for disconnected graphs).
	Closeness    []float64
	Eccentricity []int32 // the greatest distance to a node reached
	Efficiency   float64 // the mean of 1/distance over all pairs, with 0 where there is no path

	search         Search
	reached, total []float64 // for each node: how many others, and at what sum of distances
}

// Find fills r for g.
func (r *Reach) Find(g *graph.Graph) {
	n := g.Nodes()
	r.Closeness, r.Eccentricity = buffer.Sized(r.Closeness, n), buffer.Zeroed(r.Eccentricity, n)
	r.reached, r.total, r.Efficiency = buffer.Zeroed(r.reached, n), buffer.Zeroed(r.total, n), 0
	s := hopSearches.Get()
	defer hopSearches.Put(s)
	if s.spread(g) {
		for hop := 0; hop*n < len(s.sizes); hop++ {
			for node, size := range s.sizes[hop*n:][:n] {
				r.add(node, int32(hop+1), size)
			}
		}
	} else {
		for source := range n {
			r.search.From(g, source)
			for _, node := range r.search.Order[1:] {
				r.add(source, r.search.Hops[node], 1)
			}
		}
	}
	for node, reached := range r.reached {
		r.Closeness[node] = reached / max(1, r.total[node]) * reached / float64(max(1, n-1))
	}
	r.Efficiency /= float64(max(1, n*(n-1)))
}

// add counts some of the nodes that lie a number of hops from node. They come nearest first.
func (r *Reach) add(node int, hops, count int32) {
	if count > 0 {
		r.reached[node] += float64(count)
		r.total[node] += float64(count) * float64(hops)
		r.Efficiency += float64(count) / float64(hops)
		r.Eccentricity[node] = hops
	}
}

// Betweenness is each node's share of the shortest paths, in hops, between pairs of other nodes.
type Betweenness struct {
	OfNode []float64 // averaged over those pairs, so from 0 to 1

	search        Search
	paths, onward []float64
}

// Find fills b for g by Brandes's method, in time proportional to nodes times links.
func (b *Betweenness) Find(g *graph.Graph) {
	n := g.Nodes()
	b.OfNode = buffer.Zeroed(b.OfNode, n)
	for source := range n {
		b.search.From(g, source)
		b.paths, b.onward = buffer.Zeroed(b.paths, n), buffer.Zeroed(b.onward, n)
		paths, onward := b.paths, b.onward // onward is a node's dependency divided by its paths
		paths[source] = 1
		for _, s := range b.search.steps {
			paths[s.to] += paths[s.from]
		}
		for _, s := range slices.Backward(b.search.steps) {
			onward[s.from] += onward[s.to] + 1/paths[s.to]
		}
		onward[source] = 0
		for node, count := range paths {
			b.OfNode[node] += count * onward[node]
		}
	}
	for node := range b.OfNode {
		b.OfNode[node] /= float64(max(1, (n-1)*(n-2)))
	}
}
