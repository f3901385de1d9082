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
	graph     Graph
	next      []int32
	neighbors []int32
	weights   []float64
}

// Build returns the graph with the given links, which must be ones that New would accept.
// The graph is valid until the next call.
func (b *Builder) Build(nodes int, links []Link) *Graph {
	g := &b.graph
	g.offsets = buffer.Zeroed(g.offsets, nodes+1)
	weightCount := 0
	for _, link := range links {
		g.offsets[link.U+1]++
		g.offsets[link.V+1]++
		if link.Weight != 1 {
			weightCount = 2 * len(links)
		}
	}
	for i := range nodes {
		g.offsets[i+1] += g.offsets[i]
	}
	b.neighbors, g.neighbors = buffer.Sized(b.neighbors, 2*len(links)), buffer.Sized(g.neighbors, 2*len(links))
	b.weights, g.weights = buffer.Sized(b.weights, weightCount), buffer.Sized(g.weights, weightCount)

	b.next = append(b.next[:0], g.offsets...)
	for _, link := range links {
		u, v := b.next[link.U], b.next[link.V]
		b.next[link.U], b.next[link.V] = u+1, v+1
		b.neighbors[u], b.neighbors[v] = link.V, link.U
		if weightCount > 0 {
			b.weights[u], b.weights[v] = link.Weight, link.Weight
		}
	}

	// Transposing the unsorted rows sorts them, and the matrix is its own transpose.
	copy(b.next, g.offsets)
	for u := range nodes {
		for k := g.offsets[u]; k < g.offsets[u+1]; k++ {
			v := b.neighbors[k]
			at := b.next[v]
			b.next[v]++
			g.neighbors[at] = int32(u)
			if weightCount > 0 {
				g.weights[at] = b.weights[k]
			}
		}
	}
	return g
}
