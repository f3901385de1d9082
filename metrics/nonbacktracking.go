package metrics

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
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

// Cost implements [Metric]. The memory is that of finding every eigenvalue, which any graph may need.
func (m *NonBacktracking) Cost(size Size, reuse Reuse) Cost {
	n, k := float64(min(size.Nodes, size.Links)), float64(m.K) // n is the most that the 2-core can have
	piles := min(n, k/2)
	all, outer := n*n*(5e-8+3e-9*n), (100+k)*(1e-6*n+2e-10*n*float64(size.Links))
	return Cost{
		PrepareSeconds: min(all, outer),
		PairSeconds:    piles * piles * (5e-8 + 1e-9*piles),
		KeptBytes:      20*float64(size.Nodes) + 80*n,
		WorkBytes:      80*n*n + 48*float64(size.Links),
	}.under(reuse)
}

// Measure implements [Metric].
func (m *NonBacktracking) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	first, second, err := nonBacktrackingSpectra.PairFor(a, b, m.K)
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

// tie is the fraction by which two moduli may differ and count as equal.
const tie = 1e-5

// outermost returns the piles that hold the first k eigenvalues, and those that tie with the last.
func outermost(piles []transport.Pile, k int) []transport.Pile {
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

// nonBacktrackingSpectra holds at least what [outermost] needs for a given k.
var nonBacktrackingSpectra = NewKeyedFeature(func(p *Prepared, k int, f *foldedSpectrum) error {
	cores, err := coreNumbers.Of(p)
	if err != nil {
		return err
	}
	ihara := iharaMatrices.Get()
	defer iharaMatrices.Put(ihara)
	if f.values, err = ihara.eigenvalues(f.values[:0], p.Graph, cores.Core, k); err != nil {
		return err
	}
	f.piles = f.piles[:0]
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

// iharaMatrix is [[0, R], [−R, A]] for a 2-core, where R = √(D − I). That is similar to
// [[0, D − I], [−I, A]] and nearer to a normal matrix, whose eigenvalues are the least sensitive.
type iharaMatrix struct {
	core      *graph.Graph
	adjacency kernel.Sparse
	roots     []float64 // the diagonal of R

	position []int32
	links    []graph.Link
	builder  graph.Builder
}

var iharaMatrices buffer.Pool[iharaMatrix]

// eigenvalues appends the k largest for g's 2-core, their ties, and maybe others.
func (m *iharaMatrix) eigenvalues(dst []complex128, g *graph.Graph, cores []int32, k int) ([]complex128, error) {
	if slices.Max(cores) < 2 {
		return append(dst, 0), nil
	}
	m.set(g, cores)
	if values, ok := linalg.OuterEigenvalues(dst, m, k, tie); ok {
		return values, nil
	}
	dense := matrices.Get()
	defer matrices.Put(dense)
	m.fill(dense)
	dst = buffer.Sized(dst, dense.Rows)
	return dst, linalg.Eigenvalues(dense, dst)
}

func (m *iharaMatrix) set(g *graph.Graph, cores []int32) {
	m.position, m.links = buffer.Sized(m.position, g.Nodes()), m.links[:0]
	size := int32(0)
	for u, core := range cores {
		if m.position[u] = size; core >= 2 {
			size++
		}
	}
	for link := range g.All() {
		if min(cores[link.U], cores[link.V]) >= 2 {
			m.links = append(m.links, graph.Link{U: m.position[link.U], V: m.position[link.V], Weight: 1})
		}
	}
	m.core = m.builder.Build(int(size), m.links)
	m.adjacency.Set(m.core)
	m.roots = buffer.Sized(m.roots, int(size))
	for u := range m.roots {
		m.roots[u] = math.Sqrt(float64(m.core.Degree(u) - 1))
	}
}

func (m *iharaMatrix) fill(dense *linalg.Matrix) {
	n := len(m.roots)
	dense.Reset(2*n, 2*n)
	for u, root := range m.roots {
		upper, lower := dense.Row(u), dense.Row(n+u)
		upper[n+u], lower[u] = root, -root
		for _, v := range m.core.Neighbors(u) {
			lower[n+int(v)] = 1
		}
	}
}

// Size implements [linalg.Operator].
func (m *iharaMatrix) Size() (rows, entries int) {
	return 2 * len(m.roots), 2 * (len(m.roots) + m.core.Links())
}

// Multiply implements [linalg.Operator].
func (m *iharaMatrix) Multiply(dst, x []float64) {
	n := len(m.roots)
	upper, lower, above, below := dst[:n], dst[n:][:n], x[:n], x[n:][:n]
	m.adjacency.Multiply(lower, below)
	for u, root := range m.roots {
		upper[u] = root * below[u]
		lower[u] -= float64(root * above[u])
	}
}
