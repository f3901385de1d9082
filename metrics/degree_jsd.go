package metrics

import "github.com/runexp/runexp/internal/buffer"

func init() {
	Builtins.Register("degree_jsd", "Jensen-Shannon divergence of the degree distributions.",
		func() Metric { return &DegreeJSD{} })
}

// DegreeJSD is the Jensen-Shannon divergence, in bits, between the degree distributions.
type DegreeJSD struct{ parameterless }

// Traits implements [Metric].
func (*DegreeJSD) Traits() Traits {
	return Traits{Name: "degree_jsd", Source: "Carpi et al., 2011", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*DegreeJSD) Cost(size Size, reuse Reuse) Cost {
	n, _ := size.counts()
	return Cost{PrepareSeconds: 3e-9 * n, PairSeconds: 3e-7, KeptBytes: 8 * n}.under(reuse)
}

// Measure implements [Metric].
func (*DegreeJSD) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareShares(degreeShares, a, b, struct{}{})
}

var degreeShares = NewFeature(func(p *Prepared, into *[]float64) error {
	g, largest := p.Graph, 0
	for u := range g.Nodes() {
		largest = max(largest, g.Degree(u))
	}
	shares := buffer.Zeroed(*into, largest+1)
	for u := range g.Nodes() {
		shares[g.Degree(u)]++
	}
	for degree := range shares {
		shares[degree] /= float64(g.Nodes())
	}
	*into = shares
	return nil
})
