package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/kernel"
)

// earlyDeflation finds eigenvalues that have converged although no entry below the diagonal is small
// yet (after Braman, Byers and Mathias 2002). Solving a window at the end of the block turns the one
// entry to its left into a column, the spike. An eigenvalue whose entry of the spike is negligible is
// one of the whole matrix.
type earlyDeflation struct {
	window    padded // beside it, the new basis as rows
	chaser    chaser
	reduction reduction
	above     padded
	products  multiplier
}

// deflate looks at the last size rows of the block from first to last, which must be larger. It
// stores the eigenvalues that it finds, and returns how many rows have so left the block.
func (e *earlyDeflation) deflate(h *Matrix, first, last, size int, values []complex128) int {
	top, w := last+1-size, &e.window
	w.loadCorner(h, top, size, size)
	basis := w.view(0, w.Cols-size, size, size)
	for i := range size {
		basis.Row(i)[i] = 1
	}
	coupling := h.at(top, top-1)
	found := e.chaser.converge(&w.Matrix, size-1, true, values[top:], func(first, last int) bool {
		spike := max(math.Abs(basis.at(first, 0)), math.Abs(basis.at(last, 0))) * math.Abs(coupling)
		return negligible(spike, w.at(first, first), w.at(last, last))
	})
	if kept := size - found; found > 0 && kept > 0 {
		e.restore(h, top, kept, coupling, basis)
		above := h.view(first, top, top-first, size)
		e.above.reset(above.Rows, kept)
		e.products.add(e.above.Matrix, 1, plain(above), transposed(basis.view(0, 0, kept, size)), everywhere)
		for i := range above.Rows {
			copy(above.Row(i), e.above.Row(i))
		}
	}
	return found
}

// restore returns the spike and the rows that are kept to Hessenberg form, writes them to h from row
// top, and changes the basis to match. The reduction leaves the last coordinate alone, and here the
// first must be, so it is given the matrix mirrored in its antidiagonal.
func (e *earlyDeflation) restore(h *Matrix, top, kept int, coupling float64, basis Matrix) {
	a, end, side := &e.reduction.a, kept-1, kernel.Pad(kept+1)
	a.reset(kept+1, side+basis.Cols)
	for i := range kept {
		for j, x := range e.window.Row(i)[:kept] {
			a.Row(end - j)[end-i] = x
		}
		a.Row(kept)[end-i] = coupling * basis.at(i, 0)
		copy(a.Row(end - i)[side:], basis.Row(i))
	}
	e.reduction.toHessenberg()
	for i := range kept {
		for j := range kept {
			h.Row(top + i)[top+j] = a.at(end-j, end-i)
		}
		copy(basis.Row(i), a.Row(end - i)[side:])
	}
	h.Row(top)[top-1] = a.at(kept, end)
}
