package graph

import (
	"fmt"
	"math"

	"github.com/runexp/runexp/internal/buffer"
)

// The largest graph that can be built.
const (
	MaxNodes = 10_000_000
	MaxLinks = 100_000_000
)

// New returns the graph with the given links, in any order. It refuses loops, repeated links,
// ends outside the graph and weights that are not finite and positive.
func New(nodes int, links []Link) (*Graph, error) {
	if nodes < 0 || nodes > MaxNodes || len(links) > MaxLinks {
		return nil, fmt.Errorf("%d nodes and %d links are outside the limits of %d and %d", nodes, len(links), MaxNodes, MaxLinks)
	}
	for _, link := range links {
		switch {
		case min(link.U, link.V) < 0 || int(max(link.U, link.V)) >= nodes:
			return nil, fmt.Errorf("link %d-%d has an end outside nodes 0 to %d", link.U, link.V, nodes-1)
		case link.U == link.V:
			return nil, fmt.Errorf("link %d-%d is a loop", link.U, link.V)
		case !(link.Weight > 0) || math.IsInf(link.Weight, 1):
			return nil, fmt.Errorf("link %d-%d has weight %v; a weight must be finite and above 0", link.U, link.V, link.Weight)
		}
	}
	g := *new(Builder).Build(nodes, links) // the copy lets go of the builder's scratch space
	for u := range nodes {
		row := g.Neighbors(u)
		for k := 1; k < len(row); k++ {
			if row[k] == row[k-1] {
				return nil, fmt.Errorf("link %d-%d is given twice", u, row[k])
			}
		}
	}
	return &g, nil
}

// Builder makes one graph after another in the same storage, for callers that cannot afford New's
// checks and allocations. The zero value is ready to use.
type Builder struct {
	graph   Graph
	next    []int32
	arcs    []arc
	weights []float64 // beside arcs
}

// arc is a link seen from one of its ends.
type arc struct {
	from, to int32
}

// Build returns the graph with the given links, which must be ones that New would accept.
// The graph is valid until the next call. Links in the order of [Graph.All] are the fastest to build.
func (b *Builder) Build(nodes int, links []Link) *Graph {
	// While the rows fill, next[i] is the next free place in row i. It ends as the start of row i+1.
	counts, weightCount := buffer.Zeroed(b.graph.offsets, nodes+2), 0
	for _, link := range links {
		counts[link.U+2]++
		counts[link.V+2]++
		if link.Weight != 1 {
			weightCount = 2 * len(links)
		}
	}
	sum := int32(0)
	for i, count := range counts {
		sum += count
		counts[i] = sum
	}
	next, neighbors, weights := counts[1:], buffer.Sized(b.graph.neighbors, 2*len(links)), buffer.Sized(b.graph.weights, weightCount)

	if inOrder(links) {
		for _, link := range links {
			u, v := next[link.U], next[link.V]
			next[link.U], next[link.V] = u+1, v+1
			neighbors[u], neighbors[v] = link.V, link.U
			if weightCount > 0 {
				weights[u], weights[v] = link.Weight, link.Weight
			}
		}
	} else {
		// Transposing unsorted rows sorts them, and the matrix is its own transpose.
		b.groupArcs(next, links, weightCount)
		for k, a := range b.arcs {
			at := next[a.to]
			next[a.to] = at + 1
			neighbors[at] = a.from
			if weightCount > 0 {
				weights[at] = b.weights[k]
			}
		}
	}
	b.graph = Graph{offsets: counts[:nodes+1], neighbors: neighbors, weights: weights}
	return &b.graph
}

// inOrder reports whether every row would receive its neighbours in ascending order: the links have
// U < V, and are sorted by U and then V, or by V and then U.
func inOrder(links []Link) bool {
	byU, byV, last := true, true, Link{}
	for _, link := range links {
		byU = byU && (last.U < link.U || last.U == link.U && last.V <= link.V)
		byV = byV && (last.V < link.V || last.V == link.V && last.U <= link.U)
		if last = link; link.U > link.V || !byU && !byV {
			return false
		}
	}
	return true
}

// groupArcs lists both arcs of each link, grouped by where they start, and leaves starts as it was.
func (b *Builder) groupArcs(starts []int32, links []Link, weightCount int) {
	arcs, weights, next := buffer.Sized(b.arcs, 2*len(links)), buffer.Sized(b.weights, weightCount), append(b.next[:0], starts...)
	for _, link := range links {
		u, v := next[link.U], next[link.V]
		next[link.U], next[link.V] = u+1, v+1
		arcs[u], arcs[v] = arc{link.U, link.V}, arc{link.V, link.U}
		if weightCount > 0 {
			weights[u], weights[v] = link.Weight, link.Weight
		}
	}
	b.arcs, b.weights, b.next = arcs, weights, next
}
