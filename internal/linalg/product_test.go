package linalg

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestProducts(t *testing.T) {
	rng := seeded(1)
	shapes := [][3]int{{1, 1, 1}, {4, 8, 8}, {148, 148, 148}, {7, 530, 301}, {300, 1, 9}}
	for range 200 {
		shapes = append(shapes, [3]int{1 + rng.IntN(20), 1 + rng.IntN(20), 1 + rng.IntN(35)})
	}
	var got, flipped Matrix
	for _, shape := range shapes {
		a, b := gaussian(rng, shape[0], shape[1]), gaussian(rng, shape[1], shape[2])
		var want mat.Dense
		want.Mul(a.dense(), b.dense())
		if Mul(&got, a, b); !mat.EqualApprox(got.dense(), &want, 1e-12) {
			t.Errorf("Mul is wrong for the shape %v", shape)
		}
		if Transpose(&flipped, b); !mat.Equal(flipped.dense(), b.dense().T()) {
			t.Errorf("Transpose is wrong for the shape %v", shape)
		}
		if MulTransposed(&got, a, &flipped); !mat.EqualApprox(got.dense(), &want, 1e-12) {
			t.Errorf("MulTransposed is wrong for the shape %v", shape)
		}
		MulTransposed(&flipped, a, a.clone())
		if MulTransposed(&got, a, a); !slices.Equal(got.Data, flipped.Data) {
			t.Errorf("a·aᵀ is wrong for the shape %v", shape)
		}
	}
}

func TestProductOverNoTermsIsZero(t *testing.T) {
	got := gaussian(seeded(1), 2, 2)
	Mul(got, &Matrix{Rows: 2}, &Matrix{Cols: 2})
	if !slices.Equal(got.Data, make([]float64, 4)) {
		t.Errorf("got %v", got.Data)
	}
}
