// Package heat computes the gap between the heat kernels of two graphs on the same nodes,
//
//	F(t) = ‖exp(−tL) − exp(−tL′)‖² = Σᵢⱼ Wᵢⱼ (exp(−tλᵢ) − exp(−tλ′ⱼ))², with Wᵢⱼ = (uᵢ·u′ⱼ)²,
//
// and its supremum over t. There are two routes to F: [Direct] needs the eigenvectors of both
// Laplacians, and [Moments] those of the first alone. docs/algorithms.md explains both.
package heat

import (
	"math"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// A Curve is F for one pair of graphs. A route that gives up answers NaN.
type Curve interface {
	// span returns a bound on the eigenvalues of both Laplacians, and F at infinity.
	span() (top, limit float64)

	// at brackets F(t) to within the tolerance either way.
	at(t, tolerance float64) sample

	// scan is at for times that only rise, when F is known to reach best. Its bracket may be a
	// fraction of best wide. The ceiling bounds F from t onward.
	scan(t, best float64) (s sample, ceiling float64)
}

// A sample says that F(t) lies between low and high.
type sample struct {
	t, low, high float64
}

func (s sample) value() float64 { return (s.low + s.high) / 2 }

// Resolution is the √F below which a difference of traces has cancelled too many digits. [Direct]
// then sums the squares themselves; [Moments] cannot, and its value must not be used.
const Resolution = 1e-3

const faint = Resolution * Resolution

// tolerance is the error allowed in an F of at least f. It keeps √F within 2e-8, and within that
// fraction of itself below 1. Interpolation can little more than double it.
func tolerance(f float64) float64 {
	f = max(f, faint)
	return 4e-8 * min(f, math.Sqrt(f))
}

// At returns F(t), for t from 0 to infinity.
func At(c Curve, t float64) float64 {
	if _, limit := c.span(); math.IsInf(t, 1) {
		return limit
	}
	s := c.at(t, tolerance(1))
	if s.high-s.low > 2*tolerance(s.low) {
		s = c.at(t, tolerance(s.low))
	}
	return s.value()
}

// decay sets x[i] to exp(−t·values[i]) for ascending values. The floor avoids subnormal numbers,
// which are slow.
func decay(x, values []float64, t float64) {
	const floor = -100
	x = x[:len(values)]
	clear(x)
	kernel.Axpy(-t, values, x)
	for i := len(x) - 1; i >= 0 && x[i] < floor; i-- {
		x[i] = floor
	}
	kernel.Exp(x, x)
}

// Ends describes the kernels at t = ∞, when heat has spread evenly over each component.
type Ends struct {
	first, second int     // the numbers of components
	limit         float64 // F there
	cells         []int64
}

// Set fills e from the components of the two graphs.
func (e *Ends) Set(a, b *graph.Components) {
	e.first, e.second = a.Count(), b.Count()
	e.limit = float64(e.first + e.second - 2)
	if min(e.first, e.second) == 1 {
		return
	}
	e.cells = buffer.Sized(e.cells, len(a.Of))
	for node := range e.cells {
		e.cells[node] = int64(a.Of[node])<<32 | int64(b.Of[node])
	}
	slices.Sort(e.cells)
	overlap, shared := 0.0, 0.0
	for i, cell := range e.cells {
		shared++
		if i+1 == len(e.cells) || e.cells[i+1] != cell {
			overlap += shared * shared / (float64(a.Sizes[cell>>32]) * float64(b.Sizes[int32(cell)]))
			shared = 0
		}
	}
	e.limit = float64(e.first+e.second) - 2*overlap
}
