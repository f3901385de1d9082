package transport

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
)

// When both sides have the same whole mass, some best plan is a matching of the units, so trying
// every matching finds it. Multiplying one side's masses must then change nothing.
func TestDistanceIsTheBestMatching(t *testing.T) {
	const units = 6
	rng := rand.New(rand.NewPCG(1, 2))
	matchings := combin.Permutations(units, units)
	draw := func(scale int64) (points []complex128, piles []Pile) {
		for len(points) < units {
			at, mass := complex(float64(rng.IntN(5)), float64(rng.IntN(5))), 1+rng.IntN(min(3, units-len(points)))
			piles = append(piles, Pile{at, scale * int64(mass)})
			for range mass {
				points = append(points, at)
			}
		}
		return points, piles
	}
	var solver Solver
	for range 500 {
		x, from := draw(1)
		y, to := draw(1 + rng.Int64N(3))
		want := math.Inf(1)
		for _, matching := range matchings {
			work := 0.0
			for i, j := range matching {
				work += cmplx.Abs(x[i] - y[j])
			}
			want = min(want, work/units)
		}
		if got := solver.Distance(from, to); !(math.Abs(got-want) < 1e-12) {
			t.Fatalf("%v to %v: got %v, want %v", from, to, got, want)
		}
	}
}
