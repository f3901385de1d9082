package metrics

import "github.com/runexp/runexp/internal/divergence"

func init() {
	Builtins.Register("onion", "Jensen-Shannon divergence of the links' distributions over degree, core and onion layer.",
		func() Metric { return &Onion{} })
}

// Onion is [DK2] with each end of a link described by its degree, core number and onion layer.
type Onion struct{ parameterless }

// Traits implements [Metric].
func (*Onion) Traits() Traits {
	return Traits{Name: "onion", Source: "Hébert-Dufresne, Grochow and Allard, 2016", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*Onion) Cost(size Size, reuse Reuse) Cost { return linkTallyCost(size).under(reuse) }

// Measure implements [Metric].
func (*Onion) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareTallies(onionLinks, a, b)
}

var onionLinks = NewFeature(func(p *Prepared, t *divergence.Tally) error {
	cores, err := coreNumbers.Of(p)
	// In the largest graph allowed, degrees and layers fit in 24 bits and core numbers in 16.
	tallyLinks(t, p.Graph, func(u int) uint64 {
		return uint64(cores.Core[u])<<48 | uint64(cores.Layer[u])<<24 | uint64(p.Graph.Degree(u))
	})
	return err
})
