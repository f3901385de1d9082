package linalg

import (
	"math"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// Eigenvalues writes the eigenvalues of any square matrix to values, in no set order. It may destroy
// a. Complex values come in exactly conjugate pairs. They are the eigenvalues of a matrix that is
// within rounding of a, once balanced, so one with a Jordan block of size k has 1/k of the digits.
func Eigenvalues(a *Matrix, values []complex128) error {
	for i := range a.Rows {
		if !finite(largest(a.Row(i))) {
			return errNotFinite
		}
	}
	s := generalSolvers.Get()
	defer generalSolvers.Put(s)
	rows := s.isolate(a, values)
	n, h := len(rows), &s.reduction.a
	values = values[a.Rows-n : a.Rows]
	h.reset(n+1, n+1) // the last reflection of a QR sweep touches one row and column more
	h.Rows = n
	for i, row := range rows {
		dst, src := h.Row(i), a.Row(row)
		for j, column := range rows {
			dst[j] = src[column]
		}
	}
	balance(h.view(0, 0, n, n))
	scale := unit(largest(h.Data))
	kernel.Scale(h.Data, 1/scale, h.Data)
	s.reduction.toHessenberg()
	if err := s.qr.solve(h.view(0, 0, n, n), values); err != nil {
		return err
	}
	for i, z := range values {
		re, im := real(z)*scale, imag(z)*scale
		if !finite(re) || !finite(im) {
			return errOverflow
		}
		values[i] = complex(re, im)
	}
	return nil
}

var generalSolvers buffer.Pool[generalSolver]

type generalSolver struct {
	rows, inRow, inColumn []int

	reduction reduction
	qr        hessenbergQR
}

// isolate strikes out each row and column of which one has no entry off the diagonal, until there is
// none. Their diagonal entries are exact eigenvalues, and go to the start of values. It returns the
// rows that are left.
func (s *generalSolver) isolate(a *Matrix, values []complex128) []int {
	n := a.Rows
	s.rows, s.inRow, s.inColumn = buffer.Sized(s.rows, n), buffer.Zeroed(s.inRow, n), buffer.Zeroed(s.inColumn, n)
	for i := range n {
		s.rows[i] = i
		for j, x := range a.Row(i) {
			if x != 0 && i != j {
				s.inRow[i]++
				s.inColumn[j]++
			}
		}
	}
	rows := s.rows
	for {
		place := slices.IndexFunc(rows, func(i int) bool { return s.inRow[i] == 0 || s.inColumn[i] == 0 })
		if place < 0 {
			return rows
		}
		i := rows[place]
		values[n-len(rows)] = complex(a.at(i, i), 0)
		rows = slices.Delete(rows, place, place+1)
		for _, j := range rows {
			if a.at(i, j) != 0 {
				s.inColumn[j]--
			}
			if a.at(j, i) != 0 {
				s.inRow[j]--
			}
		}
	}
}

// balance rescales the basis by powers of two until each row has about the norm of its column. That
// keeps the eigenvalues, and can shrink the matrix and so the rounding errors by far.
func balance(a Matrix) {
	const maxPasses = 100 // balancing is an aid, and need not finish
	for pass, changed := 0, true; changed && pass < maxPasses; pass++ {
		changed = false
		for i := range a.Rows {
			var row, column float64
			for j, x := range a.Row(i) {
				row += math.Abs(x)
				column += math.Abs(a.at(j, i))
			}
			factor := unit(math.Sqrt(row) / math.Sqrt(2*column))
			if row == 0 || column == 0 || !(row/factor+column*factor < 0.95*(row+column)) {
				continue
			}
			changed = true
			for j := range a.Rows {
				if j != i {
					a.Row(i)[j] /= factor
					a.Row(j)[i] *= factor
				}
			}
		}
	}
}
