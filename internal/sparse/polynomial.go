// Package sparse computes dense functions of a graph's matrices, in a time that follows the number
// of links rather than the cube of the number of nodes.
package sparse

import (
	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// Panel is how many columns of a polynomial are computed at a time, which keeps them in cache.
const Panel = 64

// Polynomial evaluates polynomials of M = scale·(A + diagonal), A being a graph's adjacency matrix.
// The zero value is ready for Load.
type Polynomial struct {
	offsets    []int
	columns    []int32
	entries    []float64
	sum, spare []float64
}

// Load sets M. A nil diagonal is zero.
func (p *Polynomial) Load(g *graph.Graph, scale float64, diagonal []float64) {
	size := 2*g.Links() + len(diagonal)
	p.offsets, p.columns, p.entries = append(p.offsets[:0], 0), buffer.Sized(p.columns, size)[:0], buffer.Sized(p.entries, size)[:0]
	for u := range g.Nodes() {
		for k, v := range g.Neighbors(u) {
			p.columns, p.entries = append(p.columns, v), append(p.entries, scale*weight(g.Weights(u), k))
		}
		if diagonal != nil {
			p.columns, p.entries = append(p.columns, int32(u)), append(p.entries, scale*diagonal[u])
		}
		p.offsets = append(p.offsets, len(p.columns))
	}
}

// weight returns entry k of a row of weights, which is nil in a binary graph.
func weight(weights []float64, k int) float64 {
	if weights == nil {
		return 1
	}
	return weights[k]
}

// Columns evaluates Σ coefficients[j]·Mʲ by Horner's rule, for up to [Panel] columns from first on,
// and passes each row from first down to visit, cut off after the diagonal. As the matrix is
// symmetric, the panels at 0, Panel, 2·Panel … cover it.
func (p *Polynomial) Columns(coefficients []float64, first int, visit func(row int, entries []float64)) {
	n := len(p.offsets) - 1
	width := min(Panel, n-first)
	stride := kernel.Pad(width)
	p.sum, p.spare = buffer.Zeroed(p.sum, n*stride), buffer.Sized(p.spare, n*stride)
	for j := len(coefficients) - 1; j >= 0; j-- {
		if j < len(coefficients)-1 {
			for u := range n {
				from, to := p.offsets[u], p.offsets[u+1]
				kernel.Combine(p.spare[u*stride:][:stride], p.sum, stride, p.columns[from:to], p.entries[from:to])
			}
			p.sum, p.spare = p.spare, p.sum
		}
		for k := range width {
			p.sum[(first+k)*stride+k] += coefficients[j]
		}
	}
	for u := first; u < n; u++ {
		visit(u, p.sum[u*stride:][:min(width, u-first+1)])
	}
}

// Lower evaluates the whole polynomial into dst, as a [Triangle].
func (p *Polynomial) Lower(dst *Triangle, coefficients []float64) {
	dst.Resize(len(p.offsets) - 1)
	for first := 0; first < dst.Rows; first += Panel {
		p.Columns(coefficients, first, func(row int, entries []float64) { copy(dst.Row(row)[first:], entries) })
	}
}
