package heat

import (
	"sort"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/linalg"
)

// Spectrum is the eigensystem of a Laplacian.
type Spectrum struct {
	Values  []float64      // ascending
	Vectors *linalg.Matrix // row i belongs to Values[i]
}

// Sharpen recomputes the eigenpairs that lie far below the largest, as weak links make them do. A
// dense solver errs by a fraction of the largest eigenvalue, which large times would magnify.
// Projected on the slow modes, L is small, and so are the errors of solving it again.
func (s Spectrum) Sharpen(g *graph.Graph, components int) error {
	const far = 1e-6
	for size := len(s.Values); size > components; {
		size = sort.SearchFloat64s(s.Values[:size], far*s.Values[size-1])
		if size <= components {
			break
		}
		slow := *s.Vectors
		slow.Rows = size
		var flows, projected, rotated linalg.Matrix
		flows.Reset(size, slow.Cols)
		for i := range size {
			u, flow := slow.Row(i), flows.Row(i)
			for link := range g.All() {
				// Taking the difference first cancels the strong links exactly.
				along := link.Weight * (u[link.U] - u[link.V])
				flow[link.U] += along
				flow[link.V] -= along
			}
		}
		linalg.MulTransposed(&projected, &slow, &flows)
		if err := linalg.SymmetricEigen(&projected, s.Values[:size]); err != nil {
			return err
		}
		linalg.Mul(&rotated, &projected, &slow)
		for i := range size {
			copy(slow.Row(i), rotated.Row(i))
		}
	}
	return nil
}
