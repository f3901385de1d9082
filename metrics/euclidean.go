package metrics

import "math"

func init() {
	Builtins.Register("euclidean", "Frobenius norm of the difference of the adjacency matrices.",
		func() Metric { return &Euclidean{} })
}

// Euclidean is ‖A − A′‖ over the whole matrix, so s differing binary links give √(2s).
type Euclidean struct{}

// Validate implements [Metric].
func (*Euclidean) Validate() error { return nil }

// Traits implements [Metric].
func (*Euclidean) Traits() Traits {
	return Traits{Name: "euclidean", Source: "classical", Version: 1, SameNodes: true, Weights: true, Disconnected: true}
}

// Cost implements [Metric].
func (*Euclidean) Cost(size Size, _ Reuse) Cost {
	return Cost{PairSeconds: 5e-9 * float64(size.Nodes+2*size.Links)}
}

// Measure implements [Metric].
func (*Euclidean) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	weight := func(weights []float64, k int) float64 {
		if weights == nil {
			return 1
		}
		return weights[k]
	}
	sum := 0.0
	for node := range a.Graph.Nodes() {
		x, xw, y, yw := a.Graph.Neighbors(node), a.Graph.Weights(node), b.Graph.Neighbors(node), b.Graph.Weights(node)
		for i, j := 0, 0; i < len(x) || j < len(y); {
			inA := i < len(x) && (j == len(y) || x[i] <= y[j])
			inB := j < len(y) && (i == len(x) || y[j] <= x[i])
			gap := 0.0
			if inA {
				gap += weight(xw, i)
				i++
			}
			if inB {
				gap -= weight(yw, j)
				j++
			}
			sum += gap * gap
		}
	}
	return math.Sqrt(sum), nil
}
