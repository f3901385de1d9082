package linalg

import (
	"math"
	"math/cmplx"

	"github.com/runexp/runexp/internal/kernel"
)

// hessenbergQR finds the eigenvalues of a Hessenberg matrix, scaled to about 1, by Francis's QR
// algorithm. Large blocks get many shifts a sweep, and early deflation.
type hessenbergQR struct {
	chaser chaser
	early  earlyDeflation
	shifts []shiftPair
	corner padded
}

// A shiftPair is two real numbers or two conjugates.
type shiftPair [2]complex128

const (
	smallBlock  = 160  // rows below which one bulge at a time is faster
	stallPeriod = 10   // sweeps without a new eigenvalue before an exceptional shift
	maxStalled  = 1000 // and before giving up
)

// solve destroys h, which needs a spare row and column, and whole blocks.
func (q *hessenbergQR) solve(h Matrix, values []complex128) error {
	for last, stalled := h.Rows-1, 1; last >= 0; stalled++ {
		first := blockStart(&h, last)
		size := last + 1 - first
		bulges := min(size/30, 12)
		window := 4*bulges + 8
		found := 0
		switch {
		case stalled > maxStalled:
			return errNoConvergence
		case size < smallBlock:
			q.corner.loadCorner(&h, first, size, 0)
			found = q.chaser.converge(&q.corner.Matrix, size-1, false, values[first:], func(_, _ int) bool { return true })
			if found < size {
				return errNoConvergence
			}
		case stalled%stallPeriod == 0:
			q.chaser.sweep(&h, first, last, first, last+1, []shiftPair{francisShifts(&h, last, stalled)})
		default:
			// After a good yield, another look is worth more than a sweep.
			if found = q.early.deflate(&h, first, last, window, values); 5*found <= window {
				q.sweepMany(&h, last-found, window, bulges, values)
			}
		}
		if found > 0 {
			last, stalled = last-found, 0
		}
	}
	return nil
}

// sweepMany sweeps the block that ends at row last, unless it is no larger than the window. The shifts
// are the first eigenvalues of the window to converge. It uses that part of values as scratch.
func (q *hessenbergQR) sweepMany(h *Matrix, last, window, bulges int, values []complex128) {
	first, top := blockStart(h, last), last+1-window
	if first >= top {
		return
	}
	q.corner.loadCorner(h, top, window, 0)
	found := q.chaser.converge(&q.corner.Matrix, window-1, false, values[top:], func(start, _ int) bool {
		return start >= window-2*bulges
	})
	if q.shifts = appendPairs(q.shifts[:0], values[last+1-found:last+1]); len(q.shifts) > 0 {
		q.chaser.sweep(h, first, last, first, last+1, q.shifts)
	}
}

// loadCorner copies the square of h from entry (top, top), with the spare row and column that a sweep
// needs, and some more columns.
func (p *padded) loadCorner(h *Matrix, top, size, more int) {
	p.reset(size+1, kernel.Pad(size+1)+more)
	for i := range size {
		copy(p.Row(i)[:size], h.from(top+i, top))
	}
}

// converge splits off eigenvalues from row end upwards, with one bulge a sweep, for as long as accept
// takes their blocks of one or two rows. It returns how many it took. With whole set, it keeps up all
// of h and not only the block in hand.
func (c *chaser) converge(h *Matrix, end int, whole bool, values []complex128, accept func(first, last int) bool) int {
	last := end
	for stalled := 1; last >= 0 && stalled <= maxStalled; stalled++ {
		first := blockStart(h, last)
		if first < last-1 {
			firstRow, endColumn := first, last+1
			if whole {
				firstRow, endColumn = 0, h.Cols
			}
			c.sweep(h, first, last, firstRow, endColumn, []shiftPair{francisShifts(h, last, stalled)})
			continue
		}
		if !accept(first, last) {
			break
		}
		values[last] = complex(h.at(last, last), 0)
		if first < last {
			pair := cornerEigenvalues(h, last)
			copy(values[first:], pair[:])
		}
		last, stalled = first-1, 0
	}
	return end - last
}

// negligible reports whether x is rounding error beside two diagonal entries, or the matrix.
func negligible(x, a, b float64) bool {
	size := math.Abs(x)
	return size <= epsilon/2 || size <= epsilon*(math.Abs(a)+math.Abs(b))
}

// blockStart returns the first row of the unreduced block that ends at row last, and cuts it off.
func blockStart(h *Matrix, last int) int {
	for i := last; i > 0; i-- {
		if below := h.from(i, i-1); negligible(below[0], below[1], h.at(i-1, i-1)) {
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

// francisShifts returns the shifts for a sweep with one bulge over a block that ends at row last.
func francisShifts(h *Matrix, last, stalled int) shiftPair {
	if stalled%stallPeriod == 0 {
		// On a permutation, say, the corner's eigenvalues are equally far from all of the matrix's.
		radius := math.Abs(h.at(last, last-1)) + math.Abs(h.at(last-1, last-2))
		shift := complex(h.at(last, last), 0) + cmplx.Rect(radius, 0.07*float64(stalled))
		return shiftPair{shift, cmplx.Conj(shift)}
	}
	pair := cornerEigenvalues(h, last)
	if imag(pair[0]) == 0 {
		pair[0] = pair[1]
	}
	return pair
}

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
