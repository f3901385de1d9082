package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// InvertPositive replaces the symmetric positive definite matrix a with its inverse. It reads the
// lower triangle. If no entry off the diagonal is positive, as in a Laplacian plus a diagonal, then
// only the pivots involve a subtraction, and the tiniest entries of the inverse are as accurate as
// the largest.
func InvertPositive(a *Matrix) error {
	v := inverters.Get()
	defer inverters.Put(v)
	n := a.Rows
	v.a.reset(n, n)
	for i := range n {
		row := a.Row(i)[:i+1]
		if !finite(largest(row)) {
			return errNotFinite
		}
		copy(v.a.Row(i), row)
	}
	size := 16
	if n > 300 {
		size = 48
	}
	for first := 0; first < n; first += size {
		if err := v.eliminate(first, min(size, n-first)); err != nil {
			return err
		}
	}
	for i := range n {
		row := a.Row(i)
		kernel.Scale(row, -1, v.a.Row(i)[:i+1])
		// No entry of a positive definite matrix is larger than all of the diagonal.
		if !finite(row[i]) {
			return errOverflow
		}
	}
	a.mirror()
	return nil
}

var inverters buffer.Pool[inverter]

type inverter struct {
	a, panel padded
	products multiplier
}

// eliminate applies the sweep operator to a range K of pivots; sweeping them all leaves minus the
// inverse. With L the Cholesky factor of a[K,K], the panel is L⁻¹ times the rows K, −I standing in
// their columns K. Clearing those rows and columns and subtracting panelᵀ·panel then takes a step of
// the factorisation, of the factor's inversion and of the final product, all in one.
func (v *inverter) eliminate(first, count int) error {
	a, panel := &v.a, &v.panel
	n, end := a.Rows, first+count
	width := kernel.Pad(n)
	panel.reset(count, width+count) // a[K,K] rides on the right, and turns into Lᵀ
	kernel.Transpose(panel.from(0, width), panel.Stride, a.from(first, first), a.Stride, count, count)
	if end < n {
		kernel.Transpose(panel.from(0, end), panel.Stride, a.from(end, first), a.Stride, n-end, count)
	}
	for i := end; i < n; i++ {
		clear(a.Row(i)[first:end])
	}
	for i := range count {
		row := panel.line(i)
		copy(row, a.Row(first + i)[:first])
		clear(a.Row(first + i)[:end])
		row[first+i] = -1
		for j := range i {
			above := panel.line(j)
			kernel.Axpy(-above[width+i], above, row)
		}
		pivot := row[width+i]
		if !(pivot > 0) {
			return errNotPositive
		}
		kernel.Scale(row, 1/math.Sqrt(pivot), row)
	}
	factor := panel.view(0, 0, count, width)
	v.products.add(a.view(0, 0, width, width), -1, transposed(factor), plain(factor), lowerHalf)
	return nil
}
