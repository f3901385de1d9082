package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestDot(t *testing.T) {
	for n := range 70 {
		sameBits(t, func(rng *rand.Rand) []float64 {
			x, y := normals(rng, n), normals(rng, n+3)
			got, want := Dot(x, y), floats.Dot(x, y[:n])
			if !(math.Abs(got-want) < 1e-13) {
				t.Errorf("%v, length %d: got %v, want %v", active, n, got, want)
			}
			return []float64{got}
		})
	}
}

func TestAxpyAndScale(t *testing.T) {
	for n := range 70 {
		sameBits(t, func(rng *rand.Rand) []float64 {
			x, y := normals(rng, n), normals(rng, n+Block)
			want := append(floats.AddScaledTo(make([]float64, n), y[:n], 0.3, x), y[n:]...)
			Axpy(0.3, x, y)
			floats.Scale(-1.7, want[:n])
			Scale(y, -1.7, y[:n])
			return agree(t, y, want)
		})
	}
}

func BenchmarkDot(b *testing.B) {
	x := normals(rand.New(rand.NewPCG(1, 2)), 1000)
	benchmarkVariants(b, func() { Dot(x, x) })
}
