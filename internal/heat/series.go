package heat

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
)

// series holds the Chebyshev expansions of exp(−tλ) and exp(−2tλ) for λ from 0 to top.
type series struct {
	coefficients [][2]float64
	tails        []float64 // tails[k] bounds the error in one mode's part of F when k terms are kept
}

// set expands for a given t·top, unless that is certain to need more than most terms. The
// coefficients of exp(z(x − 1)) are the Bessel values 2 exp(−z) Iₖ(z), the first one halved.
// Their recurrence is stable downward from any start, and they sum to 1 (Miller's method).
func (s *series) set(reach float64, most int) bool {
	if !(math.Sqrt(reach) < float64(most)) {
		return false
	}
	reach = max(reach, 1e-12) // below this the recurrence would overflow, and F is faint anyway
	// By Bernstein's inequality, the coefficients beyond these sum to less than 2e-13.
	count := 11 + int(math.Sqrt(100+60*reach))
	c := buffer.Sized(s.coefficients, count)
	const seed = 1e-150
	once, twice, onceAbove, twiceAbove, onceSum, twiceSum := seed, seed, 0.0, 0.0, 0.0, 0.0
	for k, step := count-1, 2/reach; k > 0; k-- {
		c[k] = [2]float64{once, twice}
		onceSum, twiceSum = onceSum+once, twiceSum+twice
		ratio := float64(k) * step
		once, onceAbove = 2*ratio*once+onceAbove, once
		twice, twiceAbove = ratio*twice+twiceAbove, twice
	}
	c[0] = [2]float64{once / 2, twice / 2}
	onceScale, twiceScale := 1/(onceSum+once/2), 1/(twiceSum+twice/2)
	tails, tail := buffer.Sized(s.tails, count+1), 0.0
	tails[count] = 0
	for k := count - 1; k >= 0; k-- {
		once, twice := c[k][0]*onceScale, c[k][1]*twiceScale
		tail += 2*once + twice
		c[k], tails[k] = [2]float64{once, twice}, tail
	}
	s.coefficients, s.tails = c, tails
	return true
}

// terms returns how many terms keep the error in one mode within the tolerance.
func (s *series) terms(tolerance float64) int {
	k := len(s.coefficients)
	for k > 1 && s.tails[k-1] <= tolerance {
		k--
	}
	return k
}
