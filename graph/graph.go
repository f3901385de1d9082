// Package graph holds the undirected, loop-free graphs that everything else works on.
package graph

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"
)

// Link joins nodes U and V, counted from 0.
type Link struct {
	U, V   int32
	Weight float64 // finite and above 0; 1 in a binary graph
}

// Graph is an undirected graph without loops or parallel links, stored as sorted adjacency rows.
// It is read-only: callers must not change the slices that its methods return.
type Graph struct {
	offsets   []int32 // row i is neighbors[offsets[i]:offsets[i+1]]
	neighbors []int32
	weights   []float64 // beside neighbors; empty when every weight is 1
	labels    []string
}

// Nodes returns the number of nodes, isolated ones included.
func (g *Graph) Nodes() int { return len(g.offsets) - 1 }

// Links returns the number of links.
func (g *Graph) Links() int { return len(g.neighbors) / 2 }

// Weighted reports whether any link has a weight other than 1.
func (g *Graph) Weighted() bool { return len(g.weights) > 0 }

// Degree returns the number of links at a node.
func (g *Graph) Degree(node int) int { return int(g.offsets[node+1] - g.offsets[node]) }

// Neighbors returns a node's neighbours in ascending order.
func (g *Graph) Neighbors(node int) []int32 {
	return g.neighbors[g.offsets[node]:g.offsets[node+1]]
}

// Weights returns the weights beside Neighbors, or nil in a binary graph.
func (g *Graph) Weights(node int) []float64 {
	if !g.Weighted() {
		return nil
	}
	return g.weights[g.offsets[node]:g.offsets[node+1]]
}

// Rows exposes the compressed rows to tight loops: node i's neighbours and weights lie from
// offsets[i] up to offsets[i+1]. A binary graph has no weights.
func (g *Graph) Rows() (offsets, neighbors []int32, weights []float64) {
	if !g.Weighted() {
		return g.offsets, g.neighbors, nil
	}
	return g.offsets, g.neighbors, g.weights
}

// Strength returns the sum of the weights at a node.
func (g *Graph) Strength(node int) float64 {
	if !g.Weighted() {
		return float64(g.Degree(node))
	}
	sum := 0.0
	for _, weight := range g.Weights(node) {
		sum += weight
	}
	return sum
}

// WeightSum returns the total weight, counting each link once.
func (g *Graph) WeightSum() float64 {
	sum := 0.0
	for link := range g.All() {
		sum += link.Weight
	}
	return sum
}

// All yields each link once, with U < V, ordered by U and then V.
func (g *Graph) All() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for u := range int32(g.Nodes()) {
			for k := g.offsets[u]; k < g.offsets[u+1]; k++ {
				link := Link{u, g.neighbors[k], 1}
				if g.Weighted() {
					link.Weight = g.weights[k]
				}
				if u < link.V && !yield(link) {
					return
				}
			}
		}
	}
}

// Equal reports whether both graphs have the same nodes, links and weights, whatever their labels.
func (g *Graph) Equal(other *Graph) bool {
	return slices.Equal(g.offsets, other.offsets) &&
		slices.Equal(g.neighbors, other.neighbors) &&
		slices.Equal(g.weights, other.weights)
}

// Digest returns a hash of everything that Equal compares. It is the same on every machine.
func (g *Graph) Digest() [sha256.Size]byte {
	data := make([]byte, 0, 4*(1+len(g.offsets)+len(g.neighbors))+8*len(g.weights))
	for _, part := range []any{int32(g.Nodes()), g.offsets, g.neighbors, g.weights} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // fails only for other types
	}
	return sha256.Sum256(data)
}
