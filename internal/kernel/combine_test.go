package kernel

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestCombine(t *testing.T) {
	const stride = 91
	for width := 0; width <= stride; width += Block {
		for _, rows := range [][]int32{nil, {2}, {4, 0, 1, 4, 3}} {
			sameBits(t, func(rng *rand.Rand) []float64 {
				matrix, weights := normals(rng, 5*stride), normals(rng, len(rows))
				want := append(make([]float64, width), matrix[width:]...)
				for k, row := range rows {
					floats.AddScaled(want[:width], weights[k], matrix[row*stride:][:width])
				}
				Combine(matrix[:width], matrix, stride, rows, weights)
				if !floats.EqualApprox(matrix, want, 1e-14) {
					t.Errorf("%v, width %d, rows %v: got %v, want %v", active, width, rows, matrix, want)
				}
				return matrix
			})
		}
	}
}
