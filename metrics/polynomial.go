package metrics

import (
	"errors"
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/sparse"
)

func init() {
	Builtins.Register("polynomial", "Norm of the change in a damped sum of powers of the adjacency matrix.",
		func() Metric { return &Polynomial{K: 5, Alpha: 1} })
}

// Polynomial is ‖Q − Q′‖/n², where Q is the sum of Aʲ/(n − 1)^(α(j − 1)) for j from 1 to k.
type Polynomial struct {
	K     int     `key:"k" doc:"Length of the longest walks, from 1 to 1000."`
	Alpha float64 `key:"alpha" doc:"How strongly longer walks are damped, from 0 to 20."`
}

// Validate implements [Metric].
func (m *Polynomial) Validate() error {
	return errors.Join(requireWithin("k", m.K, 1, 1000), requireWithin("alpha", m.Alpha, 0, 20))
}

// Traits implements [Metric].
func (*Polynomial) Traits() Traits {
	return Traits{Name: "polynomial", Source: "Donnat and Holmes, 2018", Version: 1, SameNodes: true, Weights: true, Disconnected: true}
}

// largestKeptPolynomial is the most nodes for which Q is stored. Beyond it, the two graphs are
// compared a panel of columns at a time, in memory that is linear in their size.
const largestKeptPolynomial = 2048

// Cost implements [Metric].
func (m *Polynomial) Cost(size Size, reuse Reuse) Cost {
	n, links := size.counts()
	seconds, bytes := float64(m.K)*productSeconds(size), 16*sparse.Panel*n+24*links
	if size.Nodes > largestKeptPolynomial {
		return Cost{PairSeconds: 2 * seconds, WorkBytes: 3 * bytes}
	}
	return Cost{PrepareSeconds: seconds, PairSeconds: 3e-10 * n * n, KeptBytes: 4 * n * n, WorkBytes: bytes}.under(reuse)
}

// Measure implements [Metric].
func (m *Polynomial) Measure(a, b *Prepared, _ Reuse) (norm float64, err error) {
	n := float64(a.Graph.Nodes())
	if n > largestKeptPolynomial {
		norm = m.streamed(a.Graph, b.Graph)
	} else {
		norm, err = compareVectors(walkSums, a, b, *m)
	}
	if !(norm <= math.MaxFloat64) {
		traits := m.Traits()
		return 0, traits.refuse("graphs whose walks of up to %d links overflow; lower `k`, raise `alpha`, or rescale the weights with `transform`", m.K)
	}
	return norm * (math.Sqrt2 / (n * n)), err
}

// walkSums holds the panels of Q, end to end.
var walkSums = NewKeyedFeature(func(p *Prepared, m Polynomial, sums *[]float64) error {
	q, n := m.load(p.Graph), p.Graph.Nodes()
	defer walkPolynomials.Put(q)
	*sums = buffer.Sized(*sums, n*(n+1)/2)[:0]
	for first := 0; first < n; first += sparse.Panel {
		*sums = q.appendPanel(*sums, first)
	}
	return nil
})

func (m *Polynomial) streamed(a, b *graph.Graph) (norm float64) {
	s, x, y := scratches.Get(), m.load(a), m.load(b)
	defer scratches.Put(s)
	defer walkPolynomials.Put(x)
	defer walkPolynomials.Put(y)
	for first := 0; first < a.Nodes(); first += sparse.Panel {
		s.x, s.y = x.appendPanel(s.x[:0], first), y.appendPanel(s.y[:0], first)
		norm = math.Hypot(norm, minkowski(s.x, s.y, 2))
	}
	return norm
}

// walkPolynomial is Q for one graph, as damping·Σ (A/damping)ʲ.
type walkPolynomial struct {
	matrix       sparse.Polynomial
	coefficients []float64
}

var walkPolynomials buffer.Pool[walkPolynomial]

func (m *Polynomial) load(g *graph.Graph) *walkPolynomial {
	q, damping := walkPolynomials.Get(), math.Pow(float64(g.Nodes()-1), m.Alpha)
	q.matrix.Load(g, 1/damping, nil)
	q.coefficients = append(q.coefficients[:0], 0)
	for range m.K {
		q.coefficients = append(q.coefficients, damping)
	}
	return q
}

// appendPanel appends a panel's part of the lower triangle, with the diagonal divided by √2 because
// it has no mirror image.
func (q *walkPolynomial) appendPanel(dst []float64, first int) []float64 {
	q.matrix.Columns(q.coefficients, first, func(row int, entries []float64) {
		dst = append(dst, entries...)
		if row < first+sparse.Panel {
			dst[len(dst)-1] /= math.Sqrt2
		}
	})
	return dst
}
