package metrics

func init() {
	Builtins.Register("jaccard", "Share of the links of either graph that are in exactly one.",
		func() Metric { return &Jaccard{} })
}

// Jaccard is the share of the links of either graph that the other lacks, and 0 if there are none.
type Jaccard struct{ parameterless }

// Traits implements [Metric].
func (*Jaccard) Traits() Traits {
	return Traits{Name: "jaccard", Source: "Jaccard, 1901", Version: 1, SameNodes: true, Disconnected: true}
}

// Cost implements [Metric].
func (*Jaccard) Cost(size Size, reuse Reuse) Cost { return new(Euclidean).Cost(size, reuse) }

// Measure implements [Metric].
func (*Jaccard) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	s := scratches.Get()
	defer scratches.Put(s)
	inOne := float64(s.differingLinks(a.Graph, b.Graph))
	inEither := (float64(a.Graph.Links()+b.Graph.Links()) + inOne) / 2
	return inOne / max(1, inEither), nil
}
