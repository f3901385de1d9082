package metrics

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/sparse"
)

func init() {
	Builtins.Register("resistance", "Norm of the change in effective resistance between all pairs of nodes.",
		func() Metric { return &Resistance{P: 2} })
}

// Resistance is the p-norm, over ordered pairs of nodes, of the change in effective resistance when
// weights are read as conductances.
type Resistance struct {
	P float64 `key:"p" doc:"Order of the norm, at least 1; .inf takes the largest gap."`
}

// Validate implements [Metric].
func (m *Resistance) Validate() error { return requireNorm(m.P) }

// Traits implements [Metric].
func (*Resistance) Traits() Traits {
	return Traits{Name: "resistance", Source: "Monnig and Meyer, 2018", Version: 1, SameNodes: true, Weights: true}
}

// Cost implements [Metric].
func (*Resistance) Cost(size Size, reuse Reuse) Cost { return inverseCost(size).under(reuse) }

// Measure implements [Metric].
func (m *Resistance) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	x, y, err := resistances.Pair(a, b)
	if err != nil {
		return 0, err
	}
	return math.Pow(2, 1/m.P) * minkowski(x.Data, y.Data, m.P), nil
}

// resistances holds Gᵢᵢ + Gⱼⱼ − 2Gᵢⱼ, which is the same for every generalised inverse G of L.
var resistances = NewFeature(func(p *Prepared, r *sparse.Triangle) error {
	s, inverter := scratches.Get(), inverters.Get()
	defer scratches.Put(s)
	defer inverters.Put(inverter)
	inverter.Invert(r, p.Graph, 1, nil)
	s.x = buffer.Sized(s.x, r.Rows)
	for u := range r.Rows {
		row := r.Row(u)
		own := row[u]
		s.x[u] = own
		for v, other := range s.x[:len(row)] {
			row[v] = own + other - 2*row[v]
		}
	}
	return nil
})
