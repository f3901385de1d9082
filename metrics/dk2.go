package metrics

import "github.com/runexp/runexp/internal/divergence"

func init() {
	Builtins.Register("dk2", "Jensen-Shannon divergence of the joint degree distributions of the links.",
		func() Metric { return &DK2{} })
}

// DK2 is the Jensen-Shannon divergence, in bits, between the distributions of the links over the
// degrees of their two ends. An edgeless graph is at 1 from any graph that has links.
type DK2 struct{ parameterless }

// Traits implements [Metric].
func (*DK2) Traits() Traits {
	return Traits{Name: "dk2", Source: "Orsini et al., 2015", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*DK2) Cost(size Size, reuse Reuse) Cost { return linkTallyCost(size).under(reuse) }

// Measure implements [Metric].
func (*DK2) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareTallies(jointDegrees, a, b)
}

var jointDegrees = NewFeature(func(p *Prepared, t *divergence.Tally) error {
	tallyLinks(t, p.Graph, func(u int) uint64 { return uint64(p.Graph.Degree(u)) })
	return nil
})
