package graph

import "github.com/runexp/runexp/internal/buffer"

// Components is a graph's partition into connected parts. The zero value is ready for Find.
type Components struct {
	Of    []int32 // each node's component, numbered in the order of their lowest nodes
	Sizes []int32
	queue []int32
}

// Find fills c with the components of g, reusing its storage.
func (c *Components) Find(g *Graph) {
	n := g.Nodes()
	c.Of, c.queue, c.Sizes = buffer.Sized(c.Of, n), buffer.Sized(c.queue, n), c.Sizes[:0]
	for i := range c.Of {
		c.Of[i] = -1
	}
	for start := range c.Of {
		if c.Of[start] >= 0 {
			continue
		}
		id := int32(len(c.Sizes))
		c.Of[start] = id
		queue := append(c.queue[:0], int32(start))
		for head := 0; head < len(queue); head++ {
			for _, other := range g.Neighbors(int(queue[head])) {
				if c.Of[other] < 0 {
					c.Of[other] = id
					queue = append(queue, other)
				}
			}
		}
		c.Sizes = append(c.Sizes, int32(len(queue)))
	}
}

// Count returns the number of components; an isolated node is one.
func (c *Components) Count() int { return len(c.Sizes) }
