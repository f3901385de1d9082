// Package linalg is the dense linear algebra behind the spectral metrics.
package linalg

import "github.com/runexp/runexp/internal/buffer"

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
