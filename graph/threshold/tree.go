package threshold

import (
	"fmt"
	"slices"

	"github.com/runexp/runexp/graph"
)

// markSpanningTree sets inTree for the links of the maximum spanning tree, the earlier first among
// equals. That order is strict, so the tree is unique, and Borůvka's method finds it without sorting:
// in each of at most log₂(nodes) passes, every part takes the strongest link that leaves it.
func markSpanningTree(nodes int, links []graph.Link, inTree []bool) error {
	type exit struct {
		weight float64
		link   int
	}
	const none = -1
	part, best := newPartition(nodes), make([]exit, nodes)
	for parts := nodes; parts > 1; {
		for node := range best {
			best[node].link = none
		}
		for i, link := range links {
			a, b := part[link.U], part[link.V]
			if a == b {
				continue
			}
			if link.Weight > best[a].weight || best[a].link == none {
				best[a] = exit{link.Weight, i}
			}
			if link.Weight > best[b].weight || best[b].link == none {
				best[b] = exit{link.Weight, i}
			}
		}
		before := parts
		for _, e := range best {
			if e.link != none && part.join(links[e.link].U, links[e.link].V) {
				inTree[e.link] = true
				parts--
			}
		}
		for node := range part {
			part[node] = part.root(int32(node))
		}
		if parts == before {
			apart := slices.IndexFunc(part, func(p int32) bool { return p != part[0] })
			return fmt.Errorf("the graph has no spanning tree: it falls into %d parts, and no path joins nodes 1 and %d (counted from 1); use threshold method strongest, or remove the nodes that have no links",
				parts, apart+1)
		}
	}
	return nil
}

// partition is a union-find forest: each node's entry leads towards the root of its part.
type partition []int32

func newPartition(nodes int) partition {
	p := make(partition, nodes)
	for node := range p {
		p[node] = int32(node)
	}
	return p
}

func (p partition) root(node int32) int32 {
	for p[node] != node {
		p[node] = p[p[node]]
		node = p[node]
	}
	return node
}

// join merges the parts of u and v, and reports whether they were apart.
func (p partition) join(u, v int32) bool {
	a, b := p.root(u), p.root(v)
	p[max(a, b)] = min(a, b)
	return a != b
}
