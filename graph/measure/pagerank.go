package measure

import (
	"math"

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
// including 1. The nearer 1, the longer it takes.
func (p *PageRank) Find(g *graph.Graph, damping float64) {
	const tolerance = 1e-14
	n := g.Nodes()
	p.OfNode, p.strengths, p.flow = buffer.Zeroed(p.OfNode, n), buffer.Sized(p.strengths, n), buffer.Zeroed(p.flow, n)
	for node := range n {
		p.strengths[node] = g.Strength(node)
	}

	// The ranks are proportional to the solution of x = 1 + damping·A·D⁻¹·x, since all jumps land
	// evenly. The system is a positive definite one with scaled columns, so over-relaxation converges;
	// the count of sweeps, ample for it, only ends those that rounding keeps from settling.
	relaxation := 2 / (1 + math.Sqrt(1-damping*damping))
	change, total := 1.0, 0.0
	for sweep := 0.0; change > tolerance*total && sweep < 50/(1-damping); sweep++ {
		change, total = 0, 0
		for node := range n {
			inflow, weights := 0.0, g.Weights(node)
			for k, other := range g.Neighbors(node) {
				if weights == nil {
					inflow += p.flow[other]
				} else {
					inflow += p.flow[other] * weights[k]
				}
			}
			step := relaxation * (1 + damping*inflow - p.OfNode[node])
			p.OfNode[node] += step
			change += math.Abs(step)
			p.flow[node] = p.OfNode[node] / p.strengths[node] // never read for an isolated node
			total += p.OfNode[node]
		}
	}
	for node := range n {
		p.OfNode[node] /= total
	}
}
