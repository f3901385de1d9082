package linalg

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"testing"
)

// blockTriangular has a 2 × 2 block on the diagonal for each value and its conjugate. Each block is
// coupled to one far later, which leaves the eigenvalues alone and makes the matrix not normal.
type blockTriangular []complex128

func (b blockTriangular) Size() (rows, entries int) { return 2 * len(b), 6 * len(b) }

func (b blockTriangular) Multiply(dst, x []float64) {
	for i, z := range b {
		z *= complex(x[2*i], x[2*i+1])
		dst[2*i], dst[2*i+1] = real(z), imag(z)
		if later := 2*i + len(b); later < len(x) {
			dst[2*i] += x[later] / 4
		}
	}
}

// annulus returns values at random angles, whose moduli fall evenly from 2 to 1.
func annulus(n int) blockTriangular {
	rng, values := seeded(n), make(blockTriangular, n)
	for i := range values {
		values[i] = cmplx.Rect(2-float64(i)/float64(n), math.Pi*rng.Float64())
	}
	return values
}

func TestOuterEigenvalues(t *testing.T) {
	const k, tie = 40, 1e-5
	for name, change := range map[string]func(b blockTriangular){
		"distinct":                  func(blockTriangular) {},
		"outliers":                  func(b blockTriangular) { b[0], b[1], b[2] = 300, -300, 9i },
		"repeated":                  func(b blockTriangular) { b[3], b[4], b[5], b[19] = b[2], b[2], b[2], b[18] },
		"merged by the first power": func(b blockTriangular) { b[5] = b[4] * rootsOfUnity(powers[0])[1] },
		"tied": func(b blockTriangular) {
			for i := 15; i < 45; i++ {
				b[i] *= complex(cmplx.Abs(b[14])/cmplx.Abs(b[i]), 0)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := annulus(600)
			change(b)
			got, ok := OuterEigenvalues(nil, b, k, tie)
			if !ok {
				t.Fatal("gave up")
			}
			var want []complex128
			for _, z := range b {
				want = append(want, z, cmplx.Conj(z))
			}
			slices.SortFunc(want, func(x, y complex128) int { return cmp.Compare(cmplx.Abs(y), cmplx.Abs(x)) })
			least := cmplx.Abs(want[k-1]) * (1 - tie)
			inner := func(z complex128) bool { return cmplx.Abs(z) < least }
			matchEigenvalues(t, slices.DeleteFunc(got, inner), slices.DeleteFunc(want, inner), 1e-8)
		})
	}
}

func TestOuterEigenvaluesGivesUp(t *testing.T) {
	for name, b := range map[string]blockTriangular{
		"small":       annulus(100),
		"one modulus": rootsOfUnity(300),
		"zero":        make(blockTriangular, 300),
	} {
		if _, ok := OuterEigenvalues(nil, b, 40, 1e-5); ok {
			t.Errorf("%s: did not give up", name)
		}
	}
}
