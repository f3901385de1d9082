// Package partition tracks which nodes are joined as links are added.
package partition

import "github.com/runexp/runexp/internal/buffer"

// Partition is a union-find forest: each node's entry leads towards the lowest node of its part.
type Partition []int32

// Reset puts each of so many nodes in a part of its own.
func (p *Partition) Reset(nodes int) {
	*p = buffer.Sized(*p, nodes)
	for node := range *p {
		(*p)[node] = int32(node)
	}
}

// Root returns the lowest node of a node's part.
func (p Partition) Root(node int32) int32 {
	for p[node] != node {
		p[node] = p[p[node]]
		node = p[node]
	}
	return node
}

// Join merges the parts of u and v, and reports whether they were apart.
func (p Partition) Join(u, v int32) bool {
	a, b := p.Root(u), p.Root(v)
	p[max(a, b)] = min(a, b)
	return a != b
}
