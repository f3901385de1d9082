package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSecularKernels(t *testing.T) {
	for n := Block; n <= 3*Block; n += Block {
		sameBits(t, func(rng *rand.Rand) []float64 {
			poles, weights, offsets := make([]float64, n), normals(rng, n), make([]float64, n)
			for i := range poles {
				poles[i], offsets[i] = float64(i)+rng.Float64()/4, 0.1+rng.Float64()/2
			}
			origins := slices.Clone(poles)
			slices.Reverse(origins)

			want := make([]float64, 5*n)
			for i := range n {
				want[3*n+i], want[4*n+i] = 1, weights[i]/(poles[i]-origins[2]-offsets[2])
				for j := range n {
					gap := poles[i] - (origins[j] + offsets[j])
					if poles[i] != origins[j] {
						want[j] += weights[i] / gap
						want[n+j] += weights[i] / (gap * gap)
						want[2*n+j] += weights[i] / (gap * gap * gap)
					}
					if want[3*n+i] *= -gap; i != j {
						want[3*n+i] /= poles[j] - poles[i]
					}
				}
			}
			got := make([]float64, 5*n)
			PoleSums([3][]float64{got, got[n:], got[2*n:]}, poles, weights, origins, offsets)
			Residues(got[3*n:], poles, poles, origins, offsets)
			DivideByGaps(got[4*n:], weights, poles, origins[2], offsets[2])
			return agree(t, got, want)
		})
	}
}
