package radix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestUint64s(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var s Sorter
	for name, draw := range map[string]func() uint64{
		"uniform":   rng.Uint64,
		"few":       func() uint64 { return math.MaxUint64 - rng.Uint64N(3) },
		"any scale": func() uint64 { return rng.Uint64() >> rng.IntN(65) },
		"clusters":  func() uint64 { return rng.Uint64N(4)<<62 | rng.Uint64N(500) },
	} {
		for _, n := range []int{0, 1, 16, 17, 100, 40000, 300} {
			keys := make([]uint64, n)
			for i := range keys {
				keys[i] = draw()
			}
			want := slices.Sorted(slices.Values(keys))
			if s.Uint64s(keys); !slices.Equal(keys, want) {
				t.Errorf("%d %s keys are not sorted", n, name)
			}
		}
	}
}

func TestMagnitudes(t *testing.T) {
	values := []float64{2.5, math.Inf(1), -1, math.Copysign(0, -1), 5e-324, 1e300}
	new(Sorter).Magnitudes(values)
	if want := []float64{0, 5e-324, 1, 2.5, 1e300, math.Inf(1)}; !slices.Equal(values, want) {
		t.Errorf("got %v, want %v", values, want)
	}
}
