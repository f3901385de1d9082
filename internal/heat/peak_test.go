package heat

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
)

// A mixture is a curve given by its terms w·(exp(−tλ) − exp(−tμ))², with λ ≤ μ.
type mixture []struct{ w, lambda, mu float64 }

func (m mixture) span() (top, limit float64) {
	for _, term := range m {
		top = max(top, term.mu)
		if term.lambda == 0 {
			limit += term.w
		}
	}
	return top, limit
}

func (m mixture) at(t, _ float64) sample {
	f := 0.0
	for _, term := range m {
		gap := math.Exp(-t*term.lambda) * math.Expm1(-t*(term.mu-term.lambda))
		f += term.w * gap * gap
	}
	return sample{t, f, f}
}

func (m mixture) scan(t, _ float64) (sample, float64) {
	ceiling := 0.0
	for _, term := range m {
		ceiling += term.w * math.Exp(-2*t*term.lambda)
	}
	return m.at(t, 0), ceiling
}

// bruteForce looks at every local maximum of a fine grid, by ternary search.
func (m mixture) bruteForce() float64 {
	const step = 0.01
	f := func(s float64) float64 { return m.at(math.Exp(s), 0).low }
	_, best := m.span()
	for s, before, here := -10.0, 0.0, 0.0; s < 10; s += step {
		after := f(s + step)
		if here > before && here >= after {
			low, high := s-step, s+step
			for range 30 {
				if third := (high - low) / 3; f(low+third) < f(high-third) {
					low += third
				} else {
					high -= third
				}
			}
			best = max(best, f(low))
		}
		before, here = here, after
	}
	return best
}

func TestPeakFindsTheHighestOfNearlyEqualPeaks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var search Search
	for range 1500 {
		// Humps of like height, spaced so that they merge into flat or dimpled tops.
		m, lambda := make(mixture, 1+rng.IntN(4)), math.Exp(4*rng.Float64())
		for i := range m {
			m[i].w, m[i].lambda, m[i].mu = 1+0.05*rng.Float64(), lambda, 1.1*lambda
			lambda *= math.Exp(-1.2 - rng.Float64())
		}
		if rng.IntN(4) == 0 {
			m[0].w, m[0].lambda, m[0].mu = 2e-3*rng.Float64(), 0, lambda
		}
		if got, want := search.Peak(m), m.bruteForce(); !(math.Abs(got-want) < 2*negligible*want) {
			t.Fatalf("%v: got %v, want %v", m, got, want)
		}
	}
}

func TestNoTermBendsMoreThanAssumed(t *testing.T) {
	const h = 1e-3
	for _, lambda := range []float64{0, 1e-3, 0.1, 0.3, 0.6, 0.9, 0.999999} {
		f := func(s float64) float64 { return mixture{{1, lambda, 1}}.at(math.Exp(s), 0).low }
		for s := -5.0; s < 5; s += 0.01 {
			if curvature := (f(s-h) - 2*f(s) + f(s+h)) / (h * h); curvature < -(bend*bend+1e-5)*f(s) {
				t.Fatalf("λ/μ = %v at ln t = %v: F″/F = %v", lambda, s, curvature/f(s))
			}
		}
	}
}

func TestSeriesMatchesTheIntegralsThatDefineIt(t *testing.T) {
	var s series
	for _, reach := range []float64{0, 1e-6, 1, 7, 300} {
		if !s.set(reach, math.MaxInt) {
			t.Fatalf("reach %v was refused", reach)
		}
		for k := range len(s.coefficients) + 1 {
			for j, z := range []float64{reach / 2, reach} {
				integrand := func(angle float64) float64 { return math.Exp(z*(math.Cos(angle)-1)) * math.Cos(float64(k)*angle) }
				got, want := 0.0, quad.Fixed(integrand, 0, math.Pi, 300, nil, 0)*float64(min(k+1, 2))/math.Pi
				if k < len(s.coefficients) {
					got = s.coefficients[k][j]
				}
				if !(math.Abs(got-want) < 2e-12) {
					t.Errorf("z = %v, term %d: got %v, want %v", z, k, got, want)
				}
			}
		}
	}
}
