package linalg

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

const arnoldiSteps = 192

// arnoldi estimates the outer eigenpairs of a matrix T from an orthonormal basis of x, Tx, T²x, …
type arnoldi struct {
	basis   basis
	h       Matrix // row j is T times vector j in the basis: a Hessenberg matrix, transposed
	square  Matrix
	values  []complex128
	weights []complex128
}

// run returns the estimates of the eigenvalues, or none if T overflows. Multiply replaces a vector
// by T times it. The start x is destroyed.
func (a *arnoldi) run(x []float64, multiply func(x []float64)) []complex128 {
	a.basis.reset(len(x))
	a.basis.extend(x, nil)
	a.h.Reset(arnoldiSteps, arnoldiSteps+1)
	for j := range arnoldiSteps {
		copy(x, a.basis.vector(j))
		multiply(x)
		if row := a.h.Row(j); a.basis.extend(x, row) <= epsilon*largest(row) {
			a.h.Rows = j + 1 // the span is invariant already
			break
		}
	}
	size := a.h.Rows
	a.square.Reset(size, size)
	kernel.Transpose(a.square.Data, size, a.h.Data, a.h.Stride, size, size)
	a.values = buffer.Sized(a.values, size)
	if Eigenvalues(&a.square, a.values) != nil {
		return nil
	}
	return a.values
}

// eigenvector sets re and im to the parts of the vector that belongs to an estimate, if that has
// converged. Its last weight in the basis is fixed, and each equation then gives the one before.
func (a *arnoldi) eigenvector(re, im []float64, value complex128) bool {
	const tolerance, huge = 1e-12, 1e100
	size := a.h.Rows
	w := buffer.Zeroed(a.weights, size)
	a.weights, w[size-1] = w, 1
	peak := 1.0
	for i := size - 1; i > 0; i-- {
		sum := value * w[i]
		for j := i; j < size; j++ {
			sum -= complex(a.h.at(j, i), 0) * w[j]
		}
		w[i-1] = sum * complex(1/a.h.at(i-1, i), 0)
		if peak = max(peak, cmplx.Abs(w[i-1])); peak > huge {
			for j := range w {
				w[j] *= complex(1/peak, 0)
			}
			peak = 1
		}
	}
	if residual := a.h.at(size-1, size) * cmplx.Abs(w[size-1]) / peak; !(residual <= tolerance*cmplx.Abs(value)) {
		return false
	}
	clear(re)
	clear(im)
	for j, weight := range w {
		kernel.Axpy(real(weight), a.basis.vector(j), re)
		kernel.Axpy(imag(weight), a.basis.vector(j), im)
	}
	return true
}

// A basis is a growing list of orthonormal vectors.
type basis struct {
	length, count int
	data          []float64
}

func (b *basis) reset(length int) { b.length, b.count = length, 0 }

func (b *basis) vector(i int) []float64 { return b.data[i*b.length:][:b.length] }

// remove takes from x its parts along the first count vectors, and adds them to parts unless that is nil.
func (b *basis) remove(x []float64, count int, parts []float64) {
	for i := range count {
		part := kernel.Dot(b.vector(i), x)
		kernel.Axpy(-part, b.vector(i), x)
		if parts != nil {
			parts[i] += part
		}
	}
}

// extend adds the direction in which x leaves the span, and returns how far it does. Unless parts is
// nil, it gains the coordinates of x. It destroys x.
func (b *basis) extend(x, parts []float64) float64 {
	before := norm(x)
	b.remove(x, b.count, parts)
	if norm(x) < before/8 { // cancellation has magnified the rounding errors
		b.remove(x, b.count, parts)
	}
	rest := norm(x)
	if parts != nil {
		parts[b.count] = rest
	}
	b.data = slices.Grow(b.data[:b.count*b.length], b.length)[:(b.count+1)*b.length]
	kernel.Scale(b.vector(b.count), 1/rest, x)
	b.count++
	return rest
}

func norm(x []float64) float64 { return math.Sqrt(kernel.Dot(x, x)) }
