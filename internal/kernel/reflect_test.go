package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestUpdateAndMultiply(t *testing.T) {
	const stride, cols = 35, 32
	for rows := 0; rows <= cols; rows += 2 {
		for _, lower := range []bool{false, true} {
			sameBits(t, func(rng *rand.Rand) []float64 {
				all := normals(rng, (FusedRows+cols)*stride)
				want := slices.Clone(all)
				row := func(i int) []float64 { return want[i*stride:] }
				for i := range rows {
					row(Right)[i] = 0
					for j := range cols {
						if lower && whole(j) > i {
							break
						}
						entry := &row(FusedRows + i)[j]
						*entry -= row(UpdateV)[i]*row(UpdateY)[j] + row(UpdateX)[i]*row(UpdateV)[j]
						row(Right)[i] += *entry * row(Multiplier)[j]
						if !lower || j < whole(i) {
							row(Left)[j] += *entry * row(Multiplier)[i]
						}
					}
				}
				middle := rows / 4 * 2
				UpdateAndMultiply(all[FusedRows*stride:], stride, middle, rows, cols, all, lower)
				UpdateAndMultiply(all[FusedRows*stride:], stride, 0, middle, cols, all, lower)
				return agree(t, all, want)
			})
		}
	}
}

// transformRows multiplies the rows of a from first on by a small square matrix.
func transformRows(a []float64, stride, cols, first int, matrix [][]float64) {
	before := slices.Clone(a)
	for i, row := range matrix {
		for j := range cols {
			a[(first+i)*stride+j] = 0
			for k, x := range row {
				a[(first+i)*stride+j] += x * before[(first+k)*stride+j]
			}
		}
	}
}

func TestRotateAndReflect(t *testing.T) {
	const stride = 27
	for cols := 0; cols <= 24; cols += Block {
		for count := range 5 {
			sameBits(t, func(rng *rand.Rand) []float64 {
				a := normals(rng, 7*stride)
				want := slices.Clone(a)
				rotations, reflections := make([]Rotation, count), make([]Reflection, count)
				for i := range rotations {
					c, s := rng.Float64(), rng.Float64()
					rotations[i] = Rotation{c, s}
					transformRows(want, stride, cols, i, [][]float64{{c, s}, {-s, c}})
				}
				for i := range reflections {
					tau, p, q := rng.Float64(), rng.Float64(), rng.Float64()
					reflections[i] = Reflection{tau, p, q}
					transformRows(want, stride, cols, i, [][]float64{
						{1 - tau, -tau * p, -tau * q},
						{-tau * p, 1 - tau*p*p, -tau * p * q},
						{-tau * q, -tau * p * q, 1 - tau*q*q},
					})
				}
				Rotate(a, stride, cols, rotations)
				Reflect(a, stride, cols, reflections)
				return agree(t, a, want)
			})
		}
	}
}
