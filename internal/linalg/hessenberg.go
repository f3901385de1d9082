package linalg

import (
	"math"
	"math/cmplx"
)

// hessenbergQR finds the eigenvalues of a Hessenberg matrix, scaled to about 1, by Francis's QR
// algorithm with many shifts a sweep.
type hessenbergQR struct {
	chaser chaser
	shifts []shiftPair
	corner padded
	inner  *hessenbergQR // finds the corner's eigenvalues
}

// A shiftPair is two real numbers or two conjugates.
type shiftPair [2]complex128

const (
	stallPeriod = 10   // sweeps without a new eigenvalue before an exceptional shift
	maxStalled  = 1000 // and before giving up
)

// solve destroys h, which needs a spare row and column, and whole blocks.
func (q *hessenbergQR) solve(h Matrix, values []complex128) error {
	stalled := 0
	for last := h.Rows - 1; last >= 0; {
		first := blockStart(&h, last)
		if first >= last-1 {
			values[last] = complex(h.at(last, last), 0)
			if first < last {
				pair := cornerEigenvalues(&h, last)
				copy(values[first:], pair[:])
			}
			last, stalled = first-1, 0
			continue
		}
		if stalled++; stalled > maxStalled {
			return errNoConvergence
		}
		q.chooseShifts(&h, first, last, stalled, values)
		q.chaser.sweep(&h, first, last, q.shifts)
	}
	return nil
}

// blockStart returns the first row of the unreduced block that ends at row last, and cuts it off.
func blockStart(h *Matrix, last int) int {
	for i := last; i > 0; i-- {
		if below := h.from(i, i-1); math.Abs(below[0]) <= epsilon*max(0.5, math.Abs(below[1])+math.Abs(h.at(i-1, i-1))) {
			below[0] = 0
			return i
		}
	}
	return 0
}

// cornerEigenvalues returns the eigenvalues of the 2 × 2 block that ends at row last. If they are
// real, the second is the nearer to the last diagonal entry.
func cornerEigenvalues(h *Matrix, last int) shiftPair {
	a, d := h.at(last-1, last-1), h.at(last, last)
	half, product := (a-d)/2, h.at(last-1, last)*h.at(last, last-1)
	discriminant := half*half + product
	root := math.Sqrt(math.Abs(discriminant))
	if discriminant <= 0 {
		return shiftPair{complex(d+half, root), complex(d+half, 0-root)}
	}
	far := half + math.Copysign(root, half)
	return shiftPair{complex(d+far, 0), complex(d-product/far, 0)}
}

// chooseShifts takes the eigenvalues of the block's bottom corner. It uses the block's part of
// values as scratch.
func (q *hessenbergQR) chooseShifts(h *Matrix, first, last, stalled int, values []complex128) {
	q.shifts = q.shifts[:0]
	if stalled%stallPeriod == 0 {
		// On a permutation, say, the corner's eigenvalues are equally far from all of the matrix's.
		radius := math.Abs(h.at(last, last-1)) + math.Abs(h.at(last-1, last-2))
		shift := complex(h.at(last, last), 0) + cmplx.Rect(radius, 0.07*float64(stalled))
		q.shifts = append(q.shifts, shiftPair{shift, cmplx.Conj(shift)})
		return
	}
	if size := 2 * bulgeCount(last+1-first); size > 2 {
		if q.inner == nil {
			q.inner = new(hessenbergQR)
		}
		q.corner.reset(size+1, size+1)
		corner, top := q.corner.view(0, 0, size, size), last+1-size
		for i := range size {
			copy(corner.Row(i), h.from(top+i, top))
		}
		if q.inner.solve(corner, values[top:]) == nil {
			q.shifts = appendPairs(q.shifts, values[top:last+1])
			return
		}
	}
	pair := cornerEigenvalues(h, last)
	if imag(pair[0]) == 0 {
		pair[0] = pair[1]
	}
	q.shifts = append(q.shifts, pair)
}

func bulgeCount(n int) int { return min(n/40, 12) }

// appendPairs pairs up eigenvalues, of which conjugates are adjacent.
func appendPairs(pairs []shiftPair, values []complex128) []shiftPair {
	single := -1
	for i, z := range values {
		switch {
		case imag(z) > 0:
			pairs = append(pairs, shiftPair{z, cmplx.Conj(z)})
		case imag(z) < 0:
		case single < 0:
			single = i
		default:
			pairs, single = append(pairs, shiftPair{values[single], z}), -1
		}
	}
	return pairs
}
