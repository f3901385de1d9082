package results

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/spec"
)

func BenchmarkDiscriminability(b *testing.B) {
	for _, c := range []struct {
		size       int
		correction string
	}{{23, "max"}, {23, "holm"}, {230, "max"}} {
		b.Run(fmt.Sprintf("subjects=%d/%s", 2*c.size, c.correction), func(b *testing.B) {
			a, m := analysisOf(spec.Discriminability, "l", "m", "n"), noisy(1, groupsOf(c.size, c.size), 3, 222, 20, 0.3)
			a.Test.Correction = c.correction
			for b.Loop() {
				write(b, specOf(1, a), 1, m)
			}
		})
	}
}

func BenchmarkPairwise(b *testing.B) {
	rng := rand.New(rand.NewPCG(0, 0))
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint("graphs=", n), func(b *testing.B) {
			m := &Distances{groupsOf(n/2, n/2), [][]float64{make([]float64, n*(n-1)/2)}}
			for i := range m.Values[0] {
				m.Values[0][i] = 1 + rng.Float64()
			}
			for b.Loop() {
				write(b, specOf(1, analysisOf(spec.Pairwise, "m")), 1, m)
			}
		})
	}
}
