package heat

import (
	"math"
	"slices"
)

const (
	// bend bounds how sharply F can turn down: against s = ln t, F″ ≥ −bend²·F. Each term of F
	// obeys this, the worst being a pair of close eigenvalues.
	bend = 1.5

	// narrow is the widest stretch of ln t on which F is replaced by a polynomial.
	narrow = 0.18

	// rough is the error, as a fraction of the highest F so far, in samples that only guide the search.
	rough = 0.03

	// A rise of less than negligible·F + silent is not worth finding.
	negligible, silent = 1e-9, 1e-40
)

// Search finds the supremum of a curve by branch and bound. The zero value is ready to use.
type Search struct {
	curve Curve
	best  float64   // F is known to reach this
	open  []stretch // where F may yet exceed it
}

// A stretch is the time between two samples, during which F stays below bound.
type stretch struct {
	from, to     sample
	width, bound float64 // width is in ln t
}

// Peak returns the supremum of F over t ≥ 0, the limit at infinity included.
func (s *Search) Peak(c Curve) float64 {
	top, limit := c.span()
	s.curve, s.best, s.open = c, limit, s.open[:0]
	// Every term of F still rises at 1/top.
	last, ceiling := c.scan(1/top, s.best)
	s.best = max(s.best, last.low)
	for factor := 2.0; s.matters(ceiling) && !math.IsInf(last.t*factor, 1); {
		var next sample
		next, ceiling = c.scan(last.t*factor, s.best)
		s.best = max(s.best, next.low)
		s.add(last, next, math.Log(factor))
		if next.high < last.high {
			// Knowing this peak exactly lets the scan stop sooner, and shorter strides overshoot less.
			s.settle()
			factor = math.Sqrt2
		}
		last = next
	}
	s.settle()
	return s.best
}

// matters is false from the moment that the curve gives up, since best is then NaN.
func (s *Search) matters(f float64) bool { return f > s.best*(1+negligible)+silent }

// add opens the stretch between two samples. F lies below the sinusoid of frequency bend through them.
func (s *Search) add(from, to sample, width float64) {
	a, b := max(from.high, to.high), min(from.high, to.high)
	bound := a
	if sin, cos := math.Sincos(bend * width); b > a*cos {
		bound = math.Hypot(a, (b-a*cos)/sin)
	}
	if s.matters(bound) {
		s.open = append(s.open, stretch{from, to, width, bound})
	}
}

// settle closes every open stretch, the most promising first.
func (s *Search) settle() {
	for len(s.open) > 0 {
		highest := 0
		for i := range s.open {
			if s.open[i].bound > s.open[highest].bound {
				highest = i
			}
		}
		next := s.open[highest]
		s.open = slices.Delete(s.open, highest, highest+1)
		switch {
		case !s.matters(next.bound):
			s.open = s.open[:0]
		case next.width <= narrow:
			s.best = max(s.best, s.summit(next))
		default:
			middle := s.curve.at(next.from.t*math.Exp(next.width/2), rough*max(s.best, faint))
			s.best = max(s.best, middle.low)
			s.add(next.from, middle, next.width/2)
			s.add(middle, next.to, next.width/2)
		}
	}
}

// summit returns the maximum of F over a narrow stretch, where F is so smooth that a polynomial of
// low degree matches it to about 1e-10.
func (s *Search) summit(over stretch) float64 {
	var p polynomial
	allowed := tolerance(s.best)
	for i, x := range nodes {
		p[i] = s.curve.at(over.from.t*math.Exp(over.width*(1+x)/2), allowed).value()
	}
	p.interpolate()
	return p.maximum()
}

// nodes lie near the zeros of the seventh Chebyshev polynomial. The latest time comes first, so that
// a curve that works harder for later times does its work in one go.
var nodes = [...]float64{0.975, 0.782, 0.434, 0, -0.434, -0.782, -0.975}

// A polynomial holds divided differences over nodes.
type polynomial [len(nodes)]float64

// interpolate turns values at the nodes into the polynomial through them.
func (p *polynomial) interpolate() {
	for order := 1; order < len(p); order++ {
		for i := len(p) - 1; i >= order; i-- {
			p[i] = (p[i] - p[i-1]) / (nodes[i] - nodes[i-order])
		}
	}
}

func (p *polynomial) at(x float64) (value, slope, curvature float64) {
	for i := len(p) - 1; i >= 0; i-- {
		offset := x - nodes[i]
		value, slope, curvature = value*offset+p[i], slope*offset+value, curvature*offset+2*slope
	}
	return value, slope, curvature
}

// maximum returns the highest value on [−1, 1]: the best point of a grid, improved by Newton's method.
func (p *polynomial) maximum() float64 {
	const grid, steps = 0.25, 4
	best, where := math.Inf(-1), 0.0
	for x := -1.0; x <= 1; x += grid {
		if value, _, _ := p.at(x); value > best {
			best, where = value, x
		}
	}
	for range steps {
		value, slope, curvature := p.at(where)
		best = max(best, value)
		if curvature < 0 {
			where = max(-1, min(1, where-slope/curvature))
		}
	}
	return best
}
