package linalg

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func plusIdentity(a *Matrix) *Matrix {
	return filled(a.Rows, a.Cols, func(i, j int) float64 { return a.at(i, j) + when(i == j, 1) })
}

func TestInvertPositive(t *testing.T) {
	for _, n := range []int{1, 2, 3, 8, 15, 16, 17, 33, 50, 148, 311} {
		var square Matrix
		root := gaussian(seeded(n), n, n)
		MulTransposed(&square, root, root)
		a := plusIdentity(&square)
		var want mat.Dense
		if err := errors.Join(want.Inverse(a.dense()), InvertPositive(a)); err != nil {
			t.Fatal(err)
		}
		if !mat.EqualApprox(a.dense(), &want, 1e-12) || !mat.Equal(a.dense(), a.dense().T()) {
			t.Errorf("size %d: the inverse is wrong, or not symmetric", n)
		}
	}
}

// The matrix with entries ρ^|i−j| has a tridiagonal inverse.
func TestInvertPositiveKeepsTinyEntries(t *testing.T) {
	const n, rho = 120, 0.01
	place := seeded(n).Perm(n)
	steps := func(i, j int) float64 { return math.Abs(float64(place[i] - place[j])) }
	a := filled(n, n, func(i, j int) float64 {
		inner := place[i] > 0 && place[i] < n-1
		return (when(i == j, 1+when(inner, rho*rho)) - when(steps(i, j) == 1, rho)) / (1 - rho*rho)
	})
	if err := InvertPositive(a); err != nil {
		t.Fatal(err)
	}
	for i := range n {
		for j, got := range a.Row(i) {
			if want := math.Pow(rho, steps(i, j)); !(math.Abs(got/want-1) < 1e-12) {
				t.Fatalf("entry (%d, %d) is %g, want %g", i, j, got, want)
			}
		}
	}
}

func TestInvertPositiveRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		entries []float64
		want    error
	}{
		"indefinite": {[]float64{1, 2, 2, 1}, errNotPositive},
		"singular":   {[]float64{1, -1, -1, 1}, errNotPositive},
		"too small":  {[]float64{1, 0, 0, 1e-320}, errOverflow},
	} {
		if err := InvertPositive(&Matrix{Rows: 2, Cols: 2, Stride: 2, Data: c.entries}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
