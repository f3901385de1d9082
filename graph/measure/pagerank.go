package measure

import (
	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// PageRank is the share of its time that a random walk spends at each node. The walk follows links in
// proportion to their weights, and now and then, or from an isolated node, jumps to any node.
type PageRank struct {
	OfNode []float64

	strengths, flow []float64
}

// Find fills p for a walk that follows a link with probability damping, from 0 up to but not
// including 1. The sweeps needed grow as 1/(1 − damping).
func (p *PageRank) Find(g *graph.Graph, damping float64) {
	const tolerance = 1e-14
	n := g.Nodes()
	p.OfNode, p.strengths, p.flow = buffer.Sized(p.OfNode, n), buffer.Sized(p.strengths, n), buffer.Zeroed(p.flow, n)
	for node := range n {
		p.strengths[node] = g.Strength(node)
	}

	// The ranks are proportional to the solution of x = 1 + damping·A·D⁻¹·x, since all jumps land
	// evenly. Gauss-Seidel sweeps from x = 0 rise to it.
	previous, total := -1.0, 0.0
	for total-previous > tolerance*total {
		previous, total = total, 0
		for node := range n {
			inflow, weights := 0.0, g.Weights(node)
			for k, other := range g.Neighbors(node) {
				if weights == nil {
					inflow += p.flow[other]
				} else {
					inflow += p.flow[other] * weights[k]
				}
			}
			p.OfNode[node] = 1 + damping*inflow
			p.flow[node] = p.OfNode[node] / p.strengths[node] // never read for an isolated node
			total += p.OfNode[node]
		}
	}
	for node := range n {
		p.OfNode[node] /= total
	}
}
