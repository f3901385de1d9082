package metrics

import (
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	Builtins.Register("euclidean", "Frobenius norm of the difference of the adjacency matrices.",
		func() Metric { return &Euclidean{} })
}

// Euclidean is ‖A − A′‖ over the whole matrix, so s differing binary links give √(2s).
type Euclidean struct{ parameterless }

// Traits implements [Metric].
func (*Euclidean) Traits() Traits {
	return Traits{Name: "euclidean", Source: "classical", Version: 1, SameNodes: true, Weights: true, Disconnected: true}
}

// Cost implements [Metric].
func (*Euclidean) Cost(size Size, _ Reuse) Cost {
	n, m := size.counts()
	return Cost{PairSeconds: 8e-9*n + 3e-9*m, WorkBytes: 8*n + 32*m}
}

// Measure implements [Metric].
func (*Euclidean) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	s := scratches.Get()
	defer scratches.Put(s)
	if !a.Graph.Weighted() && !b.Graph.Weighted() {
		return math.Sqrt(2 * float64(s.differingLinks(a.Graph, b.Graph))), nil
	}
	s.pairWeights(a.Graph, b.Graph)
	return math.Sqrt2 * minkowski(s.x, s.y, 2), nil
}

// differingLinks counts the links that are in exactly one of two graphs on the same nodes.
func (s *scratch) differingLinks(a, b *graph.Graph) int {
	s.marks = buffer.Zeroed(s.marks, a.Nodes())
	marks, sharedEnds := s.marks, 0
	for u := range marks {
		mark := int32(u + 1)
		for _, v := range a.Neighbors(u) {
			marks[v] = mark
		}
		for _, v := range b.Neighbors(u) {
			if marks[v] == mark {
				sharedEnds++
			}
		}
	}
	return a.Links() + b.Links() - sharedEnds
}

// pairWeights sets s.x and s.y to the two graphs' weights on the pairs that either one links.
func (s *scratch) pairWeights(a, b *graph.Graph) {
	weight := func(weights []float64, k int) float64 {
		if weights == nil {
			return 1
		}
		return weights[k]
	}
	most := a.Links() + b.Links()
	s.x, s.y = buffer.Zeroed(s.x, most), buffer.Zeroed(s.y, most)
	pairs := 0
	for u := range a.Nodes() {
		// Rows ascend, so the neighbours above u are merged from the end down.
		x, xWeights, y, yWeights := a.Neighbors(u), a.Weights(u), b.Neighbors(u), b.Weights(u)
		for i, j := len(x)-1, len(y)-1; ; pairs++ {
			v, w := int32(-1), int32(-1)
			if i >= 0 {
				v = x[i]
			}
			if j >= 0 {
				w = y[j]
			}
			if int(max(v, w)) < u {
				break
			}
			if v >= w {
				s.x[pairs] = weight(xWeights, i)
				i--
			}
			if w >= v {
				s.y[pairs] = weight(yWeights, j)
				j--
			}
		}
	}
	s.x, s.y = s.x[:pairs], s.y[:pairs]
}
