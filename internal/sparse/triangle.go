package sparse

import "github.com/runexp/runexp/internal/buffer"

// Triangle is a symmetric matrix, stored as its rows up to and including the diagonal, end to end.
type Triangle struct {
	Rows int
	Data []float64
}

// Resize gives t n rows of arbitrary contents, reusing its storage.
func (t *Triangle) Resize(n int) { t.Rows, t.Data = n, buffer.Sized(t.Data, n*(n+1)/2) }

// Row returns entries 0 to i of row i.
func (t *Triangle) Row(i int) []float64 { return t.Data[i*(i+1)/2:][:i+1] }
