package metrics

import (
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	Builtins.Register("hamming", "Share of the node pairs that are linked in exactly one graph.",
		func() Metric { return &Hamming{} })
}

// Hamming is the share of all node pairs that are linked in one graph and not in the other.
type Hamming struct{ parameterless }

// Traits implements [Metric].
func (*Hamming) Traits() Traits {
	return Traits{Name: "hamming", Source: "Hamming, 1950", Version: 1, SameNodes: true, Disconnected: true}
}

// Cost implements [Metric].
func (*Hamming) Cost(size Size, _ Reuse) Cost {
	return Cost{PairSeconds: 4e-9 * float64(size.Nodes+size.Links)}
}

// Measure implements [Metric].
func (*Hamming) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return meanWeightGap(a.Graph, b.Graph), nil
}

// meanWeightGap returns the mean of |A − A′| off the diagonal.
func meanWeightGap(a, b *graph.Graph) float64 {
	n := float64(a.Nodes())
	return totalWeightGap(a, b) / (n * (n - 1))
}

// totalWeightGap returns the sum of |A − A′|, which counts each differing binary link twice.
func totalWeightGap(a, b *graph.Graph) float64 {
	s := scratches.Get()
	defer scratches.Put(s)
	s.x = buffer.Zeroed(s.x, a.Nodes())
	gaps, sum := s.x, 0.0
	for u := range gaps {
		scatter(gaps, a, u, 1)
		scatter(gaps, b, u, -1)
		for _, row := range [...][]int32{a.Neighbors(u), b.Neighbors(u)} {
			for _, v := range row {
				sum += math.Abs(gaps[v])
				gaps[v] = 0
			}
		}
	}
	return sum
}

// scatter adds sign times row u of the adjacency matrix to dense.
func scatter(dense []float64, g *graph.Graph, u int, sign float64) {
	weights := g.Weights(u)
	for k, v := range g.Neighbors(u) {
		if weights == nil {
			dense[v] += sign
		} else {
			dense[v] += sign * weights[k]
		}
	}
}
