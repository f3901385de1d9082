package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// tridiagonalQR is the scratch for the QR algorithm on a symmetric tridiagonal matrix.
type tridiagonalQR struct {
	squares   []float64 // of the couplings
	rotations []kernel.Rotation
}

// solve replaces diagonal with the eigenvalues, in no set order, and destroys coupling. A coupling
// up to tolerance counts as zero. Unless vectors is nil, its rows undergo the same rotations.
func (t *tridiagonalQR) solve(diagonal, coupling []float64, tolerance float64, vectors *Matrix) error {
	n := len(diagonal)
	t.squares = buffer.Sized(t.squares, n-1)
	squares, floor := t.squares, tolerance*tolerance
	for i := range squares {
		squares[i] = coupling[i] * coupling[i]
	}
	budget := 30 * n
	for last := n - 1; last > 0; {
		first := last
		for first > 0 && squares[first-1] > floor {
			first--
		}
		if first == last {
			last--
			continue
		}
		if budget--; budget < 0 {
			return errNoConvergence
		}
		// Wilkinson's shift: the eigenvalue of the last 2 × 2 block that is nearer its corner.
		half, square := (diagonal[last-1]-diagonal[last])/2, squares[last-1]
		shift := diagonal[last] - square/(half+math.Copysign(math.Sqrt(half*half+square), half))
		if vectors == nil {
			sweep(diagonal[first:last+1], squares[first:last], shift, nil)
			continue
		}
		// From here on, only the signs of the couplings are kept up.
		t.rotations = buffer.Sized(t.rotations, last-first)
		sign := sweep(diagonal[first:last+1], squares[first:last], shift, t.rotations)
		for i := range t.rotations {
			t.rotations[i][1] = math.Copysign(t.rotations[i][1], coupling[first+i])
		}
		coupling[last-1] *= sign
		kernel.Rotate(vectors.from(first, 0), vectors.Stride, vectors.Cols, t.rotations)
	}
	return nil
}

// sweep takes one shifted QR step. It records the rotations, with positive sines, unless given nil,
// and returns the factor ±1 by which the sign of the last coupling changes.
//
// In the usual root-free form each row waits for two divisions in the row before. Here the rotations
// are left unnormalised: with p the leading minors of the shifted matrix, and norm[k] = p[k]² +
// squares[k]·norm[k−1], the cosine of rotation k is p[k]/√norm[k]. Both recurrences only multiply and
// add, and nothing in them waits for the one division a row.
func sweep(diagonal, squares []float64, shift float64, rotations []kernel.Rotation) float64 {
	const limit, rescale = 0x1p400, 0x1p200
	before, minor := 1.0, diagonal[0]-shift
	norm, inverse, sine2, gamma := 1.0, 1.0, 0.0, minor
	diagonal = diagonal[:len(squares)+1]
	for k, square := range squares {
		tail := square * norm
		norm = minor*minor + tail
		if k > 0 {
			squares[k-1] = sine2 * (norm * inverse)
		}
		inverse = 1 / norm
		sine2 = tail * inverse
		if k < len(rotations) {
			rotations[k] = kernel.Rotation{minor * math.Sqrt(inverse), math.Sqrt(sine2)}
		}
		entry := diagonal[k+1]
		before, minor = minor, (entry-shift)*minor-square*before
		next := before * minor * inverse
		diagonal[k], gamma = gamma+(entry-next), next
		if norm < 1/limit {
			before, minor, norm, inverse = before*rescale, minor*rescale, norm*limit, inverse/limit
		} else if norm > limit {
			before, minor, norm, inverse = before/rescale, minor/rescale, norm/limit, inverse*limit
		}
	}
	squares[len(squares)-1] = sine2 * (minor * minor * inverse)
	diagonal[len(squares)] = gamma + shift
	return math.Copysign(1, minor)
}
