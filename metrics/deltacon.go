package metrics

import (
	"math"

	"github.com/runexp/runexp/internal/sparse"
)

func init() {
	Builtins.Register("deltacon", "Distance between the roots of the node affinities that belief propagation gives.",
		func() Metric { return &DeltaCon{} })
}

// DeltaCon is ‖√S − √S′‖, with S = (I + ε²D − εA)⁻¹, ε = 1/(1 + the graph's largest strength), and
// roots taken entry by entry.
type DeltaCon struct{ parameterless }

// Traits implements [Metric].
func (*DeltaCon) Traits() Traits {
	return Traits{Name: "deltacon", Source: "Koutra, Vogelstein and Faloutsos, 2013", Version: 1, SameNodes: true, Weights: true, Disconnected: true}
}

// Cost implements [Metric].
func (*DeltaCon) Cost(size Size, reuse Reuse) Cost { return inverseCost(size).under(reuse) }

// Measure implements [Metric].
func (*DeltaCon) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	x, y, err := rootAffinities.Pair(a, b)
	if err != nil {
		return 0, err
	}
	return math.Sqrt2 * minkowski(x.Data, y.Data, 2), nil
}

// rootAffinities is √S, with the diagonal divided by √2 because it has no mirror image.
var rootAffinities = NewFeature(func(p *Prepared, roots *sparse.Triangle) error {
	s, inverter := scratches.Get(), inverters.Get()
	defer scratches.Put(s)
	defer inverters.Put(inverter)

	// I + ε²D − εA is εL plus a positive diagonal.
	largest := s.strengths(p.Graph)
	epsilon := 1 / (1 + largest)
	for u, strength := range s.x {
		s.x[u] = epsilon * (1 + (largest - strength) + epsilon*strength)
	}
	inverter.Invert(roots, p.Graph, epsilon, s.x)
	for u := range roots.Rows {
		roots.Row(u)[u] /= 2
	}
	for i, affinity := range roots.Data {
		roots.Data[i] = math.Sqrt(affinity)
	}
	return nil
})
