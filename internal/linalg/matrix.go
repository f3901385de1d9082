// Package linalg is the dense linear algebra behind the spectral metrics.
//
// Every function runs on the calling goroutine, borrows its scratch from a pool, and gives the same
// bits under every vector kernel.
package linalg

import (
	"errors"
	"math"
	"unsafe"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

var (
	errNotFinite     = errors.New("the matrix holds an infinity or a NaN")
	errOverflow      = errors.New("the result is too large for a float64")
	errNoConvergence = errors.New("the eigenvalues did not converge")
)

// epsilon is the gap between 1 and the next float64.
const epsilon = 0x1p-52

// Matrix is a dense row-major matrix. The zero value is ready for Reset.
type Matrix struct {
	Rows, Cols int
	Stride     int // elements from one row to the next; at least Cols
	Data       []float64
}

// Reset makes m a zero matrix of the given shape, reusing its storage.
func (m *Matrix) Reset(rows, cols int) {
	m.Rows, m.Cols, m.Stride = rows, cols, cols
	m.Data = buffer.Zeroed(m.Data, rows*m.Stride)
}

// Row returns row i, which shares the matrix's storage.
func (m *Matrix) Row(i int) []float64 {
	return m.Data[i*m.Stride:][:m.Cols]
}

// from returns the storage that starts at entry (i, j).
func (m *Matrix) from(i, j int) []float64 { return m.Data[i*m.Stride+j:] }

func (m *Matrix) at(i, j int) float64 { return m.Data[i*m.Stride+j] }

// view returns the submatrix of the given shape that starts at entry (i, j).
func (m *Matrix) view(i, j, rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: m.Stride, Data: m.from(i, j)}
}

// padded is a scratch matrix laid out for the kernels. Its rows start on cache lines, and it has a
// margin below and to the right that takes it to whole blocks.
type padded struct {
	Matrix
	storage []float64
}

// shape gives p a shape and arbitrary contents.
func (p *padded) shape(rows, cols int) {
	// With an odd number of cache lines in a row, a column spreads over all of the cache's sets.
	stride := kernel.Pad(cols) | kernel.Block
	size := kernel.Pad(rows) * stride
	p.storage = buffer.Sized(p.storage, size+kernel.Block)
	skip := -uintptr(unsafe.Pointer(&p.storage[0])) / 8 % kernel.Block
	p.Matrix = Matrix{Rows: rows, Cols: cols, Stride: stride, Data: p.storage[skip:][:size]}
}

// reset gives p a shape and fills it and its margin with zeros.
func (p *padded) reset(rows, cols int) {
	p.shape(rows, cols)
	clear(p.Data)
}

// line returns row i with its margin.
func (p *padded) line(i int) []float64 { return p.from(i, 0)[:kernel.Pad(p.Cols)] }

// largest returns the greatest magnitude in x, which is not finite unless all of x is.
func largest(x []float64) float64 {
	// Without their signs, floats are in the order of their bits, and NaN comes last.
	var even, odd uint64
	for i := 0; i < len(x)-1; i += 2 {
		even, odd = max(even, math.Float64bits(x[i])<<1), max(odd, math.Float64bits(x[i+1])<<1)
	}
	if len(x)%2 == 1 {
		even = max(even, math.Float64bits(x[len(x)-1])<<1)
	}
	return math.Float64frombits(max(even, odd) >> 1)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// unit returns a power of two near size. Dividing a matrix by it is exact, and spares what follows
// from guarding squares against overflow and underflow.
func unit(size float64) float64 {
	_, exponent := math.Frexp(size)
	return math.Ldexp(1, min(max(exponent, -1022), 1022))
}
