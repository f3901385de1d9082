package metrics

import (
	"math"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/sparse"
)

// A matrix exponential has two routes, chosen from the graph alone. The Taylor series of a matrix
// with no negative entry does not cancel, and is far cheaper than eigenvectors while the graph is
// sparse and the spectral radius small.

// seriesIsCheaper reports whether to sum the series of a matrix with the given spectral radius.
func seriesIsCheaper(size Size, radius float64) bool {
	const largestRadius = 500 // e^−radius must not underflow
	return radius <= largestRadius && seriesSeconds(size, radius) < eigenvectorSeconds(size)
}

func seriesSeconds(size Size, radius float64) float64 {
	terms := radius + 9*math.Sqrt(radius) + 8
	return terms * productSeconds(size)
}

func eigenvectorSeconds(size Size) float64 { return 3.5 * spectrumCost(size).PrepareSeconds }

// exponentialCost is the cost of an exponential whose spectral radius is about the one given.
// A hub can raise the radius, so the memory is that of the route through eigenvectors.
func exponentialCost(size Size, radius float64) Cost {
	n, _ := size.counts()
	return Cost{PrepareSeconds: min(seriesSeconds(size, radius), eigenvectorSeconds(size)), KeptBytes: 12 * n * n, WorkBytes: 68 * n * n}
}

// exponentialBySeries sets dst to exp(rate·(A + diagonal − bound·I)), where the diagonal is nil or
// not negative and bound is at least the spectral radius of A + diagonal.
func exponentialBySeries(dst *sparse.Triangle, p *Prepared, diagonal []float64, rate, bound float64) {
	s, polynomial := scratches.Get(), polynomials.Get()
	defer scratches.Put(s)
	defer polynomials.Put(polynomial)

	// With the matrix divided by its bound, the coefficients are Poisson probabilities.
	mean := rate * bound
	s.x = s.x[:0]
	for j, term := 1.0, math.Exp(-mean); j <= mean || term > 0x1p-56; j++ {
		s.x = append(s.x, term)
		term *= mean / j
	}
	polynomial.Load(p.Graph, 1/bound, diagonal) // an edgeless graph has bound 0, and only the constant term
	polynomial.Lower(dst, s.x)
}

// exponentialByEigenvectors sets dst to exp(rate·M), scaled so that its largest eigenvalue is 1.
func exponentialByEigenvectors(dst *sparse.Triangle, e *eigensystem, rate float64) {
	half, transposed := matrices.Get(), matrices.Get()
	defer matrices.Put(half)
	defer matrices.Put(transposed)

	// Eigenvectors whose weight is below e^−45 cannot change the sum.
	n, peak := len(e.values), e.values[0]
	if rate > 0 {
		peak = e.values[n-1]
	}
	half.Reset(n, n)
	kept := 0
	for i, value := range e.values {
		if exponent := rate * (value - peak); exponent > -45 {
			kernel.Scale(half.Row(kept), math.Exp(exponent/2), e.vectors.Row(i))
			kept++
		}
	}
	half.Rows = kept
	linalg.Transpose(transposed, half)
	linalg.MulTransposed(half, transposed, transposed)
	dst.Resize(n)
	for i := range n {
		copy(dst.Row(i), half.Row(i))
	}
}
