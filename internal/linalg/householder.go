package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// A reduction takes a square matrix to Hessenberg form by Householder reflections I − u·uᵀ, from
// the last row up. Each step's update waits for the next step's products, so that a step passes over
// the matrix once. The entries must be scaled to about 1.
type reduction struct {
	a       padded
	vectors padded // the kernel's, then one for the row in hand

	diagonal, coupling []float64 // coupling[i] is entry (i+1, i)
}

// toHessenberg leaves the result in a. Columns beyond the square are reflected from the left.
func (r *reduction) toHessenberg() { r.reduce(everywhere) }

// toTridiagonal reads the lower half of a, and leaves the vector u of step m in its row m.
func (r *reduction) toTridiagonal() { r.reduce(lowerHalf) }

func (r *reduction) reduce(stored extent) {
	n := r.a.Rows
	r.diagonal, r.coupling = buffer.Sized(r.diagonal, n), buffer.Zeroed(r.coupling, n)
	r.vectors.reset(kernel.FusedRows+1, r.a.Cols)
	vector := r.vectors.line
	v, x, y := vector(kernel.UpdateV), vector(kernel.UpdateX), vector(kernel.UpdateY)
	u, right, left := vector(kernel.Multiplier), vector(kernel.Right), vector(kernel.Left)
	row := vector(kernel.FusedRows)
	for m := n - 1; m >= 0; m-- {
		active := kernel.Pad(m + 1)
		v, x, u, right = v[:active], x[:active], u[:active], right[:active]
		if stored == lowerHalf {
			y, left, row = y[:active], left[:active], row[:active]
		}
		copy(row, r.a.line(m))
		kernel.Axpy(-v[m], y, row)
		kernel.Axpy(-x[m], v, row)
		r.diagonal[m] = row[m]
		if m > 0 {
			copy(u, row[:m])
			clear(u[m:])
			r.coupling[m-1] = reflector(u, m-1)
			clear(left)
			r.pass(m, stored)
			clear(right[m:])
			if stored == lowerHalf {
				kernel.Axpy(1, left, right)
			}
			overlap := kernel.Dot(u, right) / 2
			copy(v, u)
			copy(x, right)
			kernel.Axpy(-overlap, u, x)
			if stored == lowerHalf {
				copy(y, x)
				copy(row, u)
			} else {
				copy(y, left)
				kernel.Axpy(-overlap, u, y)
				clear(row[:m])
				row[m-1] = r.coupling[m-1]
			}
		}
		copy(r.a.line(m), row)
	}
}

// pass runs the kernel over the first m rows. Every other pass over a large matrix goes backwards, in
// bands, and so starts with the rows that are still in the cache.
func (r *reduction) pass(m int, stored extent) {
	band := m
	if m%2 == 1 && m > 200 {
		band = 16
	}
	for first := (m - 1) / band * band; first >= 0; first -= band {
		kernel.UpdateAndMultiply(r.a.Data, r.a.Stride, first, min(first+band, m), r.a.Cols, r.vectors.Data, stored == lowerHalf)
	}
}

// reflector replaces x with the u whose reflection leaves only the entry at pivot, and returns what
// that entry becomes.
func reflector(x []float64, pivot int) float64 {
	const nothing = 0x1p-400 // far below rounding, and far above the slow subnormal numbers
	head := x[pivot]
	x[pivot] = 0
	rest := kernel.Dot(x, x)
	if rest < nothing {
		clear(x)
		return head
	}
	norm := math.Copysign(math.Sqrt(head*head+rest), head)
	x[pivot] = head + norm
	kernel.Scale(x, 1/math.Sqrt(norm*x[pivot]), x)
	return -norm
}

// A backTransform is the scratch for undoing a reduction to tridiagonal form.
type backTransform struct {
	gram, duals, weights padded
}

// apply turns the rows of z from eigenvectors of the tridiagonal matrix into those of the original.
// It takes the reflections in groups, whose product is I − dualsᵀ·group.
func (b *backTransform) apply(z, reflectors *padded, m *multiplier) {
	n := z.Rows
	size := 16
	if n > 300 {
		size = 32
	}
	rows := (n + kernel.StripRows - 1) &^ (kernel.StripRows - 1)
	clear(reflectors.line(0))
	for first := 0; first < n; first += size {
		count := min(size, kernel.Pad(n)-first)
		width := first + count
		group := reflectors.view(first, 0, count, width)
		b.gram.reset(count, count)
		m.add(b.gram.Matrix, 1, plain(group), transposed(group), lowerHalf)
		b.duals.shape(count, width)
		for j := range count {
			dual := b.duals.line(j)
			copy(dual, group.Row(j))
			for i, overlap := range b.gram.Row(j)[:j] {
				kernel.Axpy(-overlap, b.duals.line(i), dual)
			}
		}
		target := z.view(0, 0, rows, width)
		b.weights.reset(rows, count)
		m.add(b.weights.Matrix, 1, plain(target), transposed(b.duals.Matrix), everywhere)
		m.add(target, -1, plain(b.weights.Matrix), plain(group), everywhere)
	}
}
