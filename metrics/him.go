package metrics

import (
	"math"

	"github.com/runexp/runexp/param"
)

func init() {
	Builtins.Register("him", "Hamming and Ipsen-Mikhailov distances combined, on a scale of 0 to 1.",
		func() Metric { return &HIM{Xi: 1} })
}

// HIM is √((H² + ξ·IM²)/(1 + ξ)). H is the mean gap between the weights, and IM is [IpsenMikhailov]
// at the width that puts the edgeless graph at 1 from the complete one.
type HIM struct {
	Xi float64 `key:"xi" doc:"Weight of the spectral part against the Hamming part, at least 0."`
}

// Validate implements [Metric].
func (m *HIM) Validate() error {
	return param.Require(m.Xi >= 0 && !math.IsInf(m.Xi, 1), "xi", "must be finite and at least 0; got %v", m.Xi)
}

// Traits implements [Metric].
func (*HIM) Traits() Traits {
	return Traits{Name: "him", Source: "Jurman et al., 2015", Version: 1, SameNodes: true, Weights: true, MaxWeight: 1, Disconnected: true}
}

// Cost implements [Metric].
func (*HIM) Cost(size Size, reuse Reuse) Cost {
	cost := new(IpsenMikhailov).Cost(size, reuse)
	cost.WorkBytes += new(Euclidean).Cost(size, reuse).WorkBytes
	return cost
}

// Measure implements [Metric].
func (m *HIM) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	x, y, err := scaledVibrations.Pair(a, b)
	if err != nil {
		return 0, err
	}
	s := scratches.Get()
	defer scratches.Put(s)
	s.pairWeights(a.Graph, b.Graph)
	hamming := minkowski(s.x, s.y, 1) / nodePairs(a)
	return math.Hypot(hamming, math.Sqrt(m.Xi)*x.distance(y)) / math.Sqrt(1+m.Xi), nil
}

var scaledVibrations = NewFeature(func(p *Prepared, l *lorentzians) error {
	return l.fill(p, unitGamma(p.Graph.Nodes()))
})

// unitGamma bisects for the half width at which the edgeless graph, whose frequencies are all 0, is
// at distance 1 from the complete one, whose frequencies are all √n.
func unitGamma(n int) float64 {
	product := func(a, b lorentzian) float64 { return a.overlap([]lorentzian{b}) / (a.area * b.area) }
	edgeless := newLorentzian(0)
	narrow, wide := 0.3, 0.5
	for wide-narrow > 1e-13 {
		gamma := (narrow + wide) / 2
		complete := newLorentzian(math.Sqrt(float64(n)) / gamma)
		if product(edgeless, edgeless)+product(complete, complete)-2*product(edgeless, complete) > gamma {
			narrow = gamma
		} else {
			wide = gamma
		}
	}
	return (narrow + wide) / 2
}
