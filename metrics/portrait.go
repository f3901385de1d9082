package metrics

import "github.com/runexp/runexp/internal/divergence"

func init() {
	Builtins.Register("portrait", "Jensen-Shannon divergence of the counts of nodes at each distance from each node.",
		func() Metric { return &Portrait{} })
}

// Portrait is the Jensen-Shannon divergence, in bits, between two distributions over (l, k), each
// proportional to k times the number of nodes that have exactly k nodes at l hops.
type Portrait struct{ parameterless }

// Traits implements [Metric].
func (*Portrait) Traits() Traits {
	return Traits{Name: "portrait", Source: "Bagrow and Bollt, 2019", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*Portrait) Cost(size Size, reuse Reuse) Cost { return hopsCost(size).under(reuse) }

// Measure implements [Metric].
func (*Portrait) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareTallies(portraits, a, b)
}

var portraits = NewFeature(func(p *Prepared, t *divergence.Tally) error {
	hops, err := hopCounts.Of(p)
	t.Reset()
	t.Add(divergence.Key{Major: 0, Minor: 1}, float64(p.Graph.Nodes())) // each node is 0 hops from itself
	for _, shell := range hops.Shells {
		t.Add(divergence.Key{Major: uint64(shell.Hop), Minor: uint64(shell.Size)}, float64(shell.Size)*float64(shell.Nodes))
	}
	return err
})
