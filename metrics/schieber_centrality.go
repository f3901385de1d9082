package metrics

import (
	"math"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// alphaCentrality holds P and Pᶜ of [Schieber]. Each is the remainder and then the nodes' shares,
// descending, so that a smaller graph's missing nodes are zeros at the end.
type alphaCentrality struct {
	own, complement []float64
}

var sparseMatrices = NewFeature(func(p *Prepared, matrix *kernel.Sparse) error {
	matrix.Set(p.Graph)
	return nil
})

var alphaCentralities = NewFeature(func(p *Prepared, c *alphaCentrality) error {
	matrix, _ := sparseMatrices.Of(p)
	s := scratches.Get()
	defer scratches.Put(s)
	n := p.Graph.Nodes()
	c.own, c.complement = buffer.Zeroed(c.own, n+1), buffer.Zeroed(c.complement, n+1)
	solveCentralities(s, p.Graph, matrix, c.own[1:], c.complement[1:])
	for _, shares := range [...][]float64{c.own, c.complement} {
		s.sorter.Magnitudes(shares[1:])
		slices.Reverse(shares[1:])
		sum := 0.0
		for _, share := range shares[1:] {
			sum += share
		}
		shares[0] = max(0, 1-sum)
	}
	return nil
})

// solveCentralities fills own, which starts as zeros, with x/n², where (I − A/n) x = degrees/(n − 1),
// and other likewise for the complement. Both follow from the walk counts Aᵏ·1 of the sparser graph:
//
//	x  = n/(n − 1) · Σ (A/n)ᵏ·1 over k ≥ 1
//	xᶜ = n/(n − 1) · (n − 1 − Σr − n·r)/(1 + Σr), where r = −Σ (−A/(n + 1))ᵏ·1
//
// The second is the Sherman-Morrison formula. The terms fall by a factor of √2 or more.
func solveCentralities(s *scratch, g *graph.Graph, matrix *kernel.Sparse, own, other []float64) {
	const tolerance = 1e-9
	nodes := g.Nodes()
	n := float64(nodes)
	dense := 4*float64(g.Links()) > n*(n-1)
	if dense {
		own, other = other, own
	}
	s.x, s.y = buffer.Sized(s.x, nodes), buffer.Sized(s.y, nodes)
	walks, longer := s.x, s.y
	for i := range walks {
		walks[i] = 1
	}
	// Scaling by a power of two keeps the counts exact, and so independent of the nodes' order.
	_, exponent := math.Frexp(n)
	unit := math.Ldexp(1, -exponent)
	ownFactor, otherFactor, total, ownSum, otherSum := 1/(n*(n-1)), -1.0, n, 0.0, 0.0
	for ownFactor*total > tolerance*ownSum {
		matrix.Multiply(longer, walks)
		sum := 0.0
		for i, count := range longer {
			if dense {
				count = max(0, total-walks[i]-count)
			}
			walks[i] = count * unit
			sum += count
		}
		total = sum * unit
		ownFactor /= unit * n
		otherFactor /= -unit * (n + 1)
		kernel.Axpy(ownFactor, walks, own)
		kernel.Axpy(otherFactor, walks, other)
		ownSum += ownFactor * total
		otherSum += otherFactor * total
	}
	scale := 1 / (n * (n - 1) * (1 + otherSum))
	for i, r := range other {
		other[i] = (n - 1 - otherSum - n*r) * scale
		// A node without links scores 0, and a root would magnify any rounding left in its place.
		switch degree := g.Degree(i); {
		case dense && degree == 0, !dense && degree == nodes-1:
			other[i] = 0
		case dense && degree == nodes-1:
			own[i] = 0
		}
	}
}
