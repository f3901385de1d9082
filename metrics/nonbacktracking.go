package metrics

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/transport"
	"github.com/runexp/runexp/param"
)

func init() {
	Builtins.Register("nonbacktracking", "Earth mover's distance between the largest non-backtracking eigenvalues.",
		func() Metric { return &NonBacktracking{K: 100} })
}

// NonBacktracking is the earth mover's distance, in the complex plane, between the eigenvalues of
// largest modulus of the two graphs' non-backtracking matrices. A forest has the single point 0.
type NonBacktracking struct {
	K int `key:"k" doc:"How many eigenvalues to keep; any that tie with the last are kept too."`
}

// Validate implements [Metric].
func (m *NonBacktracking) Validate() error {
	return param.Require(m.K >= 1, "k", "must be at least 1; got %d", m.K)
}

// Traits implements [Metric].
func (*NonBacktracking) Traits() Traits {
	return Traits{Name: "nonbacktracking", Source: "Torres, Suárez-Serrato and Eliassi-Rad, 2019", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (m *NonBacktracking) Cost(size Size, reuse Reuse) Cost {
	n := float64(min(size.Nodes, size.Links)) // the most that the 2-core can have
	piles := min(n, float64(m.K)/2)
	return Cost{
		PrepareSeconds: n * n * (3e-8 + 2e-9*n),
		PairSeconds:    piles * piles * (5e-8 + 1e-9*piles),
		KeptBytes:      20*float64(size.Nodes) + 80*n,
		WorkBytes:      80 * n * n,
	}.under(reuse)
}

// Measure implements [Metric].
func (m *NonBacktracking) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	first, second, err := nonBacktrackingSpectra.Pair(a, b)
	if err != nil {
		return 0, err
	}
	x, y := outermost(first.piles, m.K), outermost(second.piles, m.K)
	if slices.Equal(x, y) {
		return 0, nil
	}
	solver := transports.Get()
	defer transports.Put(solver)
	return solver.Distance(x, y), nil
}

var transports buffer.Pool[transport.Solver]

// outermost returns the piles that hold the first k eigenvalues, and those that tie with the last.
func outermost(piles []transport.Pile, k int) []transport.Pile {
	const tie = 1e-5
	end := 0
	for ; end < len(piles) && k > 0; end++ {
		k -= int(piles[end].Mass)
	}
	radius := cmplx.Abs(piles[end-1].At) * (1 - tie)
	for end < len(piles) && cmplx.Abs(piles[end].At) >= radius {
		end++
	}
	return piles[:end]
}

// foldedSpectrum has each pair of conjugates as one pile of mass 2 above the real axis. The best
// transport between two such mirrored sets never crosses the axis, so its cost stays the same.
type foldedSpectrum struct {
	piles  []transport.Pile // by falling modulus
	values []complex128
}

var nonBacktrackingSpectra = NewFeature(func(p *Prepared, f *foldedSpectrum) error {
	cores, err := coreNumbers.Of(p)
	if err != nil {
		return err
	}
	matrix := matrices.Get()
	defer matrices.Put(matrix)
	fillIharaMatrix(matrix, p.Graph, cores.Core)
	if matrix.Rows == 0 {
		f.piles = append(f.piles[:0], transport.Pile{Mass: 1})
		return nil
	}
	f.piles, f.values = f.piles[:0], buffer.Sized(f.values, matrix.Rows)
	if err := linalg.Eigenvalues(matrix, f.values); err != nil {
		return err
	}
	for _, z := range f.values {
		if imag(z) == 0 {
			f.piles = append(f.piles, transport.Pile{At: z, Mass: 1})
		} else if imag(z) > 0 {
			f.piles = append(f.piles, transport.Pile{At: z, Mass: 2})
		}
	}
	slices.SortFunc(f.piles, func(x, y transport.Pile) int { return cmp.Compare(cmplx.Abs(y.At), cmplx.Abs(x.At)) })
	return nil
})

// fillIharaMatrix sets m to [[0, R], [−R, A]] for the 2-core, where R = √(D − I). That is similar to
// [[0, D − I], [−I, A]] and nearer to a normal matrix, whose eigenvalues are the least sensitive.
func fillIharaMatrix(m *linalg.Matrix, g *graph.Graph, core []int32) {
	s := scratches.Get()
	defer scratches.Put(s)
	s.marks = buffer.Sized(s.marks, g.Nodes())
	position, size := s.marks, 0
	for u := range position {
		position[u] = -1
		if core[u] >= 2 {
			position[u] = int32(size)
			size++
		}
	}
	m.Reset(2*size, 2*size)
	for u, at := range position {
		if at < 0 {
			continue
		}
		upper, lower, degree := m.Row(int(at)), m.Row(size+int(at)), 0.0
		for _, v := range g.Neighbors(u) {
			if position[v] >= 0 {
				lower[size+int(position[v])] = 1
				degree++
			}
		}
		upper[size+int(at)], lower[at] = math.Sqrt(degree-1), -math.Sqrt(degree-1)
	}
}
