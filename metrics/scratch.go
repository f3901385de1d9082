package metrics

import (
	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/radix"
	"github.com/runexp/runexp/internal/sparse"
)

// scratch is storage that a metric borrows for the length of one call, so that comparing graphs
// allocates nothing and a [Prepared] holds results alone.
type scratch struct {
	x, y       []float64
	keys, more []uint64
	marks      []int32
	sorter     radix.Sorter
}

var (
	scratches   buffer.Pool[scratch]
	inverters   buffer.Pool[sparse.Inverter]
	polynomials buffer.Pool[sparse.Polynomial]
)

// strengths sets s.x to the nodes' strengths, and returns the largest.
func (s *scratch) strengths(g *graph.Graph) (largest float64) {
	s.x = buffer.Sized(s.x, g.Nodes())
	for u := range s.x {
		s.x[u] = g.Strength(u)
		largest = max(largest, s.x[u])
	}
	return largest
}
