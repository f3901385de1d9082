package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// agree checks a kernel's output, margins and all, against its definition.
func agree(t *testing.T, got, want []float64) []float64 {
	t.Helper()
	if !floats.EqualApprox(got, want, 1e-12) {
		t.Fatalf("%v: got %v, want %v", active, got, want)
	}
	return got
}

func TestAddProduct(t *testing.T) {
	const stride = 45
	for cols := 0; cols <= 40; cols += Block {
		for depth := 1; depth < 12; depth++ {
			for _, a := range []Grid{{Down: 13, Across: 1}, {Down: 1, Across: 5}} {
				sameBits(t, func(rng *rand.Rand) []float64 {
					a.Data = normals(rng, 60)
					b, c := normals(rng, cols*depth), normals(rng, 5*stride)
					want := slices.Clone(c)
					for i := range StripRows {
						for j := range cols {
							for k := range depth {
								want[i*stride+j] -= 0.7 * a.Data[i*a.Down+k*a.Across] * b[whole(j)*depth+k*Block+j%Block]
							}
						}
					}
					AddProduct(c, stride, cols, -0.7, a, b, depth)
					return agree(t, c, want)
				})
			}
		}
	}
}

func TestTranspose(t *testing.T) {
	const dstStride, srcStride = 15, 17
	for rows := range 14 {
		for cols := range 14 {
			sameBits(t, func(rng *rand.Rand) []float64 {
				dst, src := normals(rng, 14*dstStride), normals(rng, 14*srcStride)
				want := slices.Clone(dst)
				for i := range rows {
					for j := range cols {
						want[j*dstStride+i] = src[i*srcStride+j]
					}
				}
				Transpose(dst, dstStride, src, srcStride, rows, cols)
				return agree(t, dst, want)
			})
		}
	}
}

func BenchmarkAddProduct(b *testing.B) {
	const size = 128
	rng := rand.New(rand.NewPCG(1, 2))
	a, panels, c := Grid{normals(rng, StripRows*size), size, 1}, normals(rng, size*size), normals(rng, StripRows*size)
	benchmarkVariants(b, func() { AddProduct(c, size, size, 1, a, panels, size) })
}
