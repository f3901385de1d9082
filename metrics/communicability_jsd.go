package metrics

import (
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/sparse"
)

func init() {
	Builtins.Register("communicability_jsd", "Jensen-Shannon divergence of the sorted entries of exp(A).",
		func() Metric { return &CommunicabilityJSD{} })
}

// CommunicabilityJSD is the Jensen-Shannon divergence, in bits, between the entries of exp(A) on
// and above the diagonal, sorted and scaled to sum to 1.
type CommunicabilityJSD struct{ parameterless }

// Traits implements [Metric].
func (*CommunicabilityJSD) Traits() Traits {
	return Traits{Name: "communicability_jsd", Source: "Chen et al., 2018", Version: 1, Disconnected: true}
}

// Cost implements [Metric].
func (*CommunicabilityJSD) Cost(size Size, reuse Reuse) Cost {
	n, m := size.counts()
	cost := exponentialCost(size, 3+2*m/max(1, n))
	cost.PrepareSeconds += 1e-8 * n * n
	cost.PairSeconds += 4e-9 * n * n
	return cost.under(reuse)
}

// Measure implements [Metric].
func (*CommunicabilityJSD) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareShares(communicabilities, a, b, struct{}{})
}

var communicabilities = NewFeature(func(p *Prepared, shares *[]float64) error {
	walks := sparse.Triangle{Data: *shares}
	if bound := radiusBound(p.Graph); seriesIsCheaper(sizeOf(p.Graph), bound) {
		exponentialBySeries(&walks, p, nil, 1, bound)
	} else {
		e, err := eigensystems.For(p, Adjacency)
		if err != nil {
			return err
		}
		exponentialByEigenvectors(&walks, e, 1)
	}
	s := scratches.Get()
	defer scratches.Put(s)
	*shares = walks.Data
	s.sorter.Magnitudes(*shares)
	scaleToOne(*shares)
	return nil
})

// radiusBound bounds the eigenvalues of a binary A by the root of the largest row sum of A².
func radiusBound(g *graph.Graph) float64 {
	largest := 0
	for u := range g.Nodes() {
		walks := 0
		for _, v := range g.Neighbors(u) {
			walks += g.Degree(int(v))
		}
		largest = max(largest, walks)
	}
	return math.Sqrt(float64(largest))
}
