package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// secular finds the roots of f(x) = 1 + Σ weights[i]/(poles[i] − x), for positive weights and
// ascending poles. There is one above each pole, and they are the eigenvalues of diag(poles) + z·zᵀ
// when the weights are the squares of z. All roots advance together, to fill the kernel's lanes.
type secular struct {
	// Root j is origins[j] + offsets[j], its origin being the nearer of the poles on either side.
	origins, offsets []float64

	searches []search
	batch    padded // a column for each search: origin, offset and the kernel's three sums
}

// A search is for a root that has not converged.
type search struct {
	root      int
	weight    float64 // of the origin
	low, high float64 // bounds on the offset
}

func (s *secular) solve(poles, weights []float64) error {
	n := len(poles)
	s.origins, s.offsets, s.searches = buffer.Sized(s.origins, n), buffer.Sized(s.offsets, n), buffer.Sized(s.searches, n)
	copy(s.origins, poles)
	total := 0.0
	for j, weight := range weights {
		total += weight
		width := 2 * total // the last root is within the total weight of its pole
		if j < n-1 {
			width = poles[j+1] - poles[j]
		}
		s.offsets[j], s.searches[j] = width/2, search{root: j, weight: weight, high: width}
	}
	s.batch.shape(5, n)
	origins, offsets := s.batch.line(0), s.batch.line(1)
	sums := [3][]float64{s.batch.line(2), s.batch.line(3), s.batch.line(4)}
	for round := 0; len(s.searches) > 0; round++ {
		if round == maxSecularRounds {
			return errNoConvergence
		}
		count := len(s.searches)
		for i := range kernel.Pad(count) {
			j := s.searches[min(i, count-1)].root
			origins[i], offsets[i] = s.origins[j], s.offsets[j]
		}
		kernel.PoleSums(sums, poles, weights, origins[:count], offsets)
		open := s.searches[:0]
		for i, c := range s.searches {
			j, offset := c.root, offsets[i]
			rest, slope, bend := 1+sums[0][i], sums[1][i], sums[2][i]
			if round == 0 && j < n-1 && rest*offset < c.weight {
				// The root is past the midpoint, so the upper pole becomes the origin.
				lower, upper, inverse := c.weight, weights[j+1], 1/offset
				rest -= (lower + upper) * inverse
				slope += (lower - upper) * inverse * inverse
				bend -= (lower + upper) * inverse * inverse * inverse
				s.origins[j], offset = poles[j+1], -offset
				c.weight, c.low, c.high = upper, -c.high, 0
			}
			var done bool
			// Sums that were adjusted may have cancelled, so the first round settles nothing.
			if s.offsets[j], done = c.step(offset, rest, slope, bend, round); !done || round == 0 {
				open = append(open, c)
			}
		}
		s.searches = open
	}
	return nil
}

// Three rounds are usual. From slowSecularRound on, every other one bisects, which must end.
const (
	slowSecularRound = 20
	maxSecularRounds = 1000
)

// step returns a better offset. Its model of f has the origin's term exactly, and for the rest a
// constant and one free pole, fitted to the rest's value, slope and half its second derivative.
func (c *search) step(offset, rest, slope, bend float64, round int) (next float64, done bool) {
	residual := rest*offset - c.weight // offset·f
	if round > 0 {
		if (residual < 0) == (offset > 0) {
			c.low = offset
		} else {
			c.high = offset
		}
	}
	nearness := 0.0 // one over the distance to the free pole
	if slope > 0 {
		nearness = bend / slope
	}
	// The model vanishes where a·step² + b·step + residual does.
	a := slope - rest*nearness
	b := rest + a*offset + c.weight*nearness
	root := math.Copysign(math.Sqrt(math.Abs(b*b-4*a*residual)), offset)
	change := quadraticRoot(a, b, residual, root)
	next = offset + change
	// No pole is nearer than the origin, so the model's error is the cube of the relative step.
	if math.Abs(change) <= 2e-6*math.Abs(offset) {
		return next, true
	}
	if math.Abs(next) < math.Abs(offset)/16 { // the sum has cancelled: solve for the offset itself
		next = quadraticRoot(a, b-2*a*offset, -c.weight*(1+nearness*offset), root)
	}
	if c.low < next && next < c.high && (round < slowSecularRound || round%2 == 0) {
		return next, false
	}
	next = (c.low + c.high) / 2
	return next, next == c.low || next == c.high
}

// quadraticRoot returns the root of a·x² + b·x + c at which the derivative is the one given, which
// is a square root of the discriminant.
func quadraticRoot(a, b, c, derivative float64) float64 {
	if b*derivative > 0 {
		return -2 * c / (b + derivative)
	}
	return (derivative - b) / (2 * a)
}
