package metrics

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
func (*Hamming) Cost(size Size, reuse Reuse) Cost { return new(Euclidean).Cost(size, reuse) }

// Measure implements [Metric].
func (*Hamming) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	s := scratches.Get()
	defer scratches.Put(s)
	return float64(s.differingLinks(a.Graph, b.Graph)) / nodePairs(a), nil
}

func nodePairs(p *Prepared) float64 {
	n := float64(p.Graph.Nodes())
	return n * (n - 1) / 2
}
