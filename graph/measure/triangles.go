// Package measure computes properties of one graph's nodes.
//
// Each kind of result is a struct whose zero value is ready to use, and which keeps its storage
// from one graph to the next.
package measure

import (
	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// Triangles counts the triangles of a graph, whatever its weights.
type Triangles struct {
	AtNode     []int64
	OnLink     []int32   // beside the neighbours that [graph.Graph.Rows] returns
	Clustering []float64 // the share of a node's pairs of neighbours that are linked; 0 below degree 2

	adjacent []uint8
	next     []int32
}

// Find fills t for g. Each link costs the smaller of its ends' degrees, so hubs are cheap.
func (t *Triangles) Find(g *graph.Graph) {
	n := g.Nodes()
	offsets, neighbors, _ := g.Rows()
	t.AtNode, t.OnLink = buffer.Zeroed(t.AtNode, n), buffer.Sized(t.OnLink, len(neighbors))
	t.adjacent, t.next = buffer.Zeroed(t.adjacent, n), append(t.next[:0], offsets...)
	adjacent := t.adjacent
	for u := range int32(n) {
		row := g.Neighbors(int(u))
		for _, v := range row {
			adjacent[v] = 1
		}
		for k, v := range row {
			mirror := t.next[v] // rows are sorted, so u is the next entry of v's
			t.next[v]++
			if !lighter(g, v, u) {
				continue
			}
			var shared int32
			for _, w := range g.Neighbors(int(v)) {
				shared += int32(adjacent[w])
			}
			t.OnLink[int(offsets[u])+k], t.OnLink[mirror] = shared, shared
			t.AtNode[u] += int64(shared)
			t.AtNode[v] += int64(shared)
		}
		for _, v := range row {
			adjacent[v] = 0
		}
	}
	t.Clustering = buffer.Sized(t.Clustering, n)
	for u := range n {
		t.AtNode[u] /= 2 // a triangle was met on both of its links at u
		degree := float64(g.Degree(u))
		t.Clustering[u] = float64(2*t.AtNode[u]) / max(1, degree*(degree-1))
	}
}

// lighter orders the nodes by degree, and then by position.
func lighter(g *graph.Graph, u, v int32) bool {
	du, dv := g.Degree(int(u)), g.Degree(int(v))
	return du < dv || du == dv && u < v
}
