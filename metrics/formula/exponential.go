package formula

import (
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/sparse"
	"github.com/runexp/runexp/metrics"
)

func exponential(c *call) {
	switch m := c.square(); {
	case !m.symmetric():
		squarings := math.Log2(1 + largestMagnitude(m.data)*float64(m.rows))
		c.frame.budget.spend(squarings * float64(m.rows*len(m.data)))
		clear(c.setMatrix(m.rows, m.cols))
		c.out.gonum().Exp(m.gonum())
	case !exponentialAsGraph(c):
		c.mapSpectrum(func(values []float64) { kernel.Exp(values, values) })
	}
}

type seriesWork struct {
	links   []graph.Link
	builder graph.Builder
	result  sparse.Triangle
}

var seriesWorks buffer.Pool[seriesWork]

// exponentialAsGraph tries to read the symmetric argument as a sparse graph plus a diagonal, as it
// can the −tL of a heat kernel and the A of communicability, and reports whether it set the result.
func exponentialAsGraph(c *call) bool {
	w := seriesWorks.Get()
	defer seriesWorks.Put(w)
	m := c.args[0]
	w.links = w.links[:0]
	for u := range m.rows {
		for v, entry := range m.row(u)[:u] {
			if entry < 0 || len(w.links) > len(m.data)/4 {
				return false
			}
			if entry > 0 {
				w.links = append(w.links, graph.Link{U: int32(v), V: int32(u), Weight: entry})
			}
		}
	}
	if !metrics.SparseExponential(&w.result, w.builder.Build(m.rows, w.links), c.diagonal()) {
		return false
	}
	out := c.setMatrix(m.rows, m.cols)
	for u := range m.rows {
		for v, entry := range w.result.Row(u) {
			out[u*m.cols+v], out[v*m.cols+u] = entry, entry
		}
	}
	return true
}
