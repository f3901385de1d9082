package heat

import (
	"math"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

const lanes = kernel.Block

// Basis is a [Spectrum] laid out for [Moments]: its eigenvectors in panels, slowest modes first.
type Basis struct {
	values  []float64
	vectors []kernel.Lanes // panel p is rows p·n up to (p+1)·n; spare lanes are zero
}

// Set makes b the basis of s, reusing its storage.
func (b *Basis) Set(s Spectrum) {
	n := len(s.Values)
	b.values, b.vectors = s.Values, buffer.Zeroed(b.vectors, n*kernel.Pad(n)/lanes)
	for i := range n {
		panel := b.vectors[i/lanes*n:]
		for node, entry := range s.Vectors.Row(i) {
			panel[node][i%lanes] = entry
		}
	}
}

// Moments is the [Curve] from the eigenpairs (λᵢ, uᵢ) of the first graph and sparse products with the
// Laplacian of the second. With gᵢ(t) = uᵢᵀ exp(−tL′) uᵢ,
//
//	F(t) = Σᵢ exp(−2tλᵢ) − 2 exp(−tλᵢ) gᵢ(t) + gᵢ(2t),
//
// and for every t, gᵢ is a series in the same Chebyshev moments uᵢᵀ Tₖ(I − 2L′/top) uᵢ. They are
// computed as later times call for them. It gives up on running out of budget.
// The zero value is ready for Set.
type Moments struct {
	basis  *Basis
	matrix *kernel.Sparse
	ends   *Ends
	top    float64 // at least the largest eigenvalue of L′
	budget int     // products of the matrix with a panel that are still allowed

	opening int // how many moments to start with
	panels  []panel
	live    int     // scan follows only this many panels
	retired float64 // the others add no more than this to F

	series         series
	x, once, twice []float64 // exp(−tλᵢ), gᵢ(t) and gᵢ(2t) at the last time evaluated
	ones           []float64
	zeros          []kernel.Lanes
}

// A panel is the state of the Chebyshev recurrence for some eigenvectors u.
type panel struct {
	moments         []kernel.Lanes // 2k+1 of them after k products
	current, before []kernel.Lanes // Tₖu and Tₖ₋₁u
}

// Set makes m the curve from the graph of basis to g, whose matrix is given too. The budget is how
// many times m may multiply all the eigenvectors by that matrix.
func (m *Moments) Set(basis *Basis, g *graph.Graph, matrix *kernel.Sparse, ends *Ends, budget float64) {
	n := g.Nodes()
	count := kernel.Pad(n) / lanes
	m.basis, m.matrix, m.ends, m.budget = basis, matrix, ends, int(budget*float64(count))
	m.live, m.retired, m.opening = count, 0, 0
	m.x, m.once, m.twice = buffer.Sized(m.x, n), buffer.Sized(m.once, count*lanes), buffer.Sized(m.twice, count*lanes)
	if len(m.ones) < n {
		m.ones, m.zeros = slices.Repeat([]float64{1}, n), make([]kernel.Lanes, n)
	}
	m.top = m.boundSpectrum(g)
	m.panels = buffer.Sized(m.panels, count)
	for i := range m.panels {
		p := &m.panels[i]
		p.current, p.before = buffer.Sized(p.current, n), buffer.Sized(p.before, n)
		p.moments = append(p.moments[:0], kernel.Lanes{})
		for lane := range min(lanes, n-i*lanes) {
			p.moments[0][lane] = 1
		}
	}
}

// boundSpectrum returns a close upper bound on the eigenvalues of g's Laplacian. None exceeds those
// of D + A, nor (Collatz and Wielandt) the most by which D + A stretches an entry of a positive vector.
func (m *Moments) boundSpectrum(g *graph.Graph) float64 {
	const iterations, least = 6, 1e-30
	x, y := m.x, m.once[:len(m.x)]
	strengths, largest := m.twice[:len(x)], 0.0
	for node := range strengths {
		if strengths[node] = g.Strength(node); strengths[node] > largest {
			largest = strengths[node]
		}
	}
	if largest == 0 {
		return 0
	}
	copy(y, strengths)
	for range iterations {
		for node, scale := 0, 1/largest; node < len(x); node++ {
			x[node] = y[node]*scale + least
		}
		m.matrix.Multiply(y, x)
		for node, strength := range strengths {
			y[node] += strength * x[node]
		}
	}
	bound := 0.0
	for node := range x {
		if y[node] > bound*x[node] {
			bound = y[node] / x[node]
		}
	}
	return bound
}

func (m *Moments) span() (top, limit float64) {
	return max(m.top, m.basis.values[len(m.basis.values)-1]), m.ends.limit
}

func (m *Moments) at(t, tolerance float64) sample {
	f, slack := m.sum(m.panels, t, tolerance)
	return sample{t, f - slack, f + slack}
}

// scan retires the panels whose part in F has become small. Late times need the most moments, but
// usually only for the few slowest modes.
func (m *Moments) scan(t, best float64) (sample, float64) {
	const retiredShare = 0.55 // of the room between F and best
	if m.opening == 0 {
		m.opening = m.likelyNeed()
	}
	// The ceiling falls no lower than the limit, and must get below best with these errors added.
	f, slack := m.sum(m.panels[:m.live], t, rough*max(best-m.ends.limit, negligible*best, faint*faint))
	s := sample{t, f - slack, f + slack + m.retired}

	// The modes that never decay add at most this, which they reach at infinity.
	lasting := (float64(m.ends.first-m.ends.second) + m.ends.limit) / 2
	ceiling := lasting + m.squares(m.ends.first, m.live*lanes) + slack + m.retired
	for each := slack / float64(m.live); (m.live-1)*lanes >= m.ends.first; m.live-- {
		retired := m.retired + m.squares((m.live-1)*lanes, m.live*lanes) + each
		if retired > retiredShare*(best-max(f, m.ends.limit)) {
			break
		}
		m.retired = retired
	}
	return s, ceiling
}

// likelyNeed is the number of moments for a peak at the earliest time where one is usual. Computing
// them in one go keeps each panel in the processor's cache for longer.
func (m *Moments) likelyNeed() int {
	const earliest = 1.3 // t times the mean eigenvalue
	const typical = 10   // F at such a peak
	n, trace := len(m.basis.values), 0.0
	for _, value := range m.basis.values {
		trace += value
	}
	if trace == 0 || !m.expand(earliest*float64(n)/trace) {
		return 1
	}
	return m.series.terms(tolerance(typical) / float64(n))
}

// expand sets the series for t, unless even one panel's moments would exceed the budget.
func (m *Moments) expand(t float64) bool {
	return m.series.set(t*m.top, len(m.panels[0].moments)+2*m.budget)
}

// sum returns the part of F(t) that belongs to the leading panels, and a bound on its error.
func (m *Moments) sum(panels []panel, t, tolerance float64) (f, slack float64) {
	values := m.basis.values[:min(len(m.basis.values), lanes*len(panels))]
	modes := float64(len(values))
	if !m.expand(t) || !m.extend(panels, max(m.opening, m.series.terms(tolerance/modes))) {
		return math.NaN(), math.NaN()
	}
	// More moments than were asked for may be there, and make the bracket tighter.
	terms := min(len(panels[len(panels)-1].moments), m.series.terms(tolerance/modes/100))
	for i := range panels {
		kernel.SumSeries((*kernel.Lanes)(m.once[i*lanes:]), (*kernel.Lanes)(m.twice[i*lanes:]), m.series.coefficients, panels[i].moments[:terms])
	}
	x := m.x[:len(values)]
	decay(x, values, t)
	f = m.squares(0, len(x)) - 2*kernel.Dot(x, m.once)
	return f, modes * m.series.tails[terms]
}

// squares sums exp(−2tλᵢ) + gᵢ(2t) over a range of modes, at the last time evaluated. It falls with
// t, so it bounds their part of F from then on.
func (m *Moments) squares(from, to int) float64 {
	to = min(to, len(m.x))
	return kernel.Dot(m.x[from:to], m.x[from:to]) + kernel.Dot(m.twice[from:to], m.ones)
}

// extend gives each panel at least so many moments, if the budget allows.
func (m *Moments) extend(panels []panel, moments int) bool {
	for i := range panels {
		m.budget -= max(0, moments/2-len(panels[i].moments)/2)
	}
	if m.budget < 0 {
		return false
	}
	n, shift := len(m.basis.values), m.top/2
	for i := range panels {
		for p := &panels[i]; len(p.moments) < moments; p.current, p.before = p.before, p.current {
			have := len(p.moments)
			p.moments = slices.Grow(p.moments, 2)[:have+2]
			dots := (*[2]kernel.Lanes)(p.moments[have:])
			switch u := m.basis.vectors[i*n:]; have {
			case 1:
				m.matrix.ChebyshevStep(p.before, u, m.zeros, shift, 1/shift, dots)
			case 3:
				m.matrix.ChebyshevStep(p.before, p.current, u, shift, 2/shift, dots)
			default:
				m.matrix.ChebyshevStep(p.before, p.current, p.before, shift, 2/shift, dots)
			}
			// Each product gives two moments: T₂ₖ₋₁ = 2TₖTₖ₋₁ − T₁ and T₂ₖ = 2TₖTₖ − T₀.
			first := (*[2]kernel.Lanes)(p.moments)
			for lane := range lanes {
				dots[0][lane] = 2*dots[0][lane] - first[1][lane]
				dots[1][lane] = 2*dots[1][lane] - first[0][lane]
			}
		}
	}
	return true
}
