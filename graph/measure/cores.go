package measure

import (
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// Cores is the k-core decomposition of a graph, whatever its weights, with the onion layers of
// Hébert-Dufresne, Grochow and Allard (2016).
type Cores struct {
	Core  []int32 // the largest k such that the node is in a subgraph whose degrees are all at least k
	Layer []int32 // the round of peeling that removes the node, counted from 1 within its core

	degree, left, queue []int32
}

// Find fills c for g, in time linear in its size.
func (c *Cores) Find(g *graph.Graph) {
	n := g.Nodes()
	c.Core, c.Layer = buffer.Sized(c.Core, n), buffer.Zeroed(c.Layer, n)
	c.degree, c.left, c.queue = buffer.Sized(c.degree, n), buffer.Sized(c.left, n), buffer.Sized(c.queue, n)
	for u := range n {
		c.degree[u], c.left[u] = int32(g.Degree(u)), int32(u)
	}
	for left := c.left; len(left) > 0; {
		core := int32(math.MaxInt32)
		for _, u := range left {
			core = min(core, c.degree[u])
		}
		c.peel(g, left, core)
		kept := left[:0]
		for _, u := range left {
			if c.Layer[u] == 0 {
				kept = append(kept, u)
			}
		}
		left = kept
	}
}

// peel removes, layer by layer, the nodes whose degree is or falls to core.
func (c *Cores) peel(g *graph.Graph, left []int32, core int32) {
	queue := c.queue[:0]
	for _, u := range left {
		if c.degree[u] == core {
			c.Layer[u], queue = 1, append(queue, u)
		}
	}
	for head := 0; head < len(queue); head++ {
		u := queue[head]
		c.Core[u] = core
		for _, v := range g.Neighbors(int(u)) {
			if c.degree[v]--; c.degree[v] == core {
				c.Layer[v], queue = c.Layer[u]+1, append(queue, v)
			}
		}
	}
}
