package linalg

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// awkwardSymmetric returns matrices with repeated, clustered and widely spread eigenvalues.
func awkwardSymmetric(n int) map[string]*Matrix {
	rng := seeded(n)
	spread := func(decades float64) float64 { return math.Pow(10, decades*(2*rng.Float64()-1)) }
	sparse := randomGraph(n, 3)
	return map[string]*Matrix{
		"gaussian":  symmetric(n, func(int, int) float64 { return rng.NormFloat64() }),
		"edgeless":  laplacian(n, func(int, int) float64 { return 0 }),
		"complete":  laplacian(n, func(int, int) float64 { return 1 }),
		"star":      laplacian(n, func(_, j int) float64 { return when(j == 0, 1) }),
		"bipartite": symmetric(n, func(i, j int) float64 { return when((i+j)%2 == 1, 1) }),
		"cycle":     laplacian(n, func(i, j int) float64 { return when(i-j == 1 || i-j == n-1, 1) }),
		"grid":      laplacian(n, func(i, j int) float64 { return when(i-j == 1 && i%7 != 0 || i-j == 7, 1) }),
		"cliques":   laplacian(n, func(i, j int) float64 { return when(i%5 == j%5, 1) }),
		"barbell":   laplacian(n, func(i, j int) float64 { return when(2*i/n == 2*j/n, 1) + when(i-j == 1, 1e-9) }),
		"scattered": laplacian(n, func(int, int) float64 { return when(rng.IntN(n) == 0, 1) }),
		"tree":      laplacian(n, randomGraph(n, 2)),
		"sparse":    laplacian(n, sparse),
		"tiny":      laplacian(n, func(i, j int) float64 { return 1e-300 * sparse(i, j) }),
		"huge":      laplacian(n, func(i, j int) float64 { return 1e300 * sparse(i, j) }),
		"spread":    laplacian(n, func(i, j int) float64 { return spread(8) * sparse(i, j) }),
		"extreme":   laplacian(n, func(i, j int) float64 { return spread(150) * sparse(i, j) }),
		"graded":    laplacian(n, func(i, j int) float64 { return when(i-j == 1, math.Pow(0.7, float64(i))) }),
		"clustered": symmetric(n, func(i, j int) float64 { return when(i == j, 1) + 1e-14*rng.NormFloat64() }),
		"wilkinson": symmetric(n, func(i, j int) float64 {
			return when(i == j, math.Abs(float64(i%21-10))) + when(i-j == 1, 1e-8+when(i%21 != 0, 1))
		}),
	}
}

// checkEigensystem compares both solvers with gonum, and checks the vectors against the definition.
func checkEigensystem(t *testing.T, a *Matrix) {
	t.Helper()
	n := a.Rows
	vectors, values, alone := a.clone(), make([]float64, n), make([]float64, n)
	if err := errors.Join(SymmetricEigen(vectors, values), SymmetricEigenvalues(a.clone(), alone)); err != nil {
		t.Fatal(err)
	}
	var peer mat.EigenSym
	if !peer.Factorize(mat.NewSymDense(n, a.Data), false) {
		t.Fatal("gonum failed")
	}
	tolerance := float64(n+20) * epsilon
	want := peer.Values(nil)
	size := largest(want)
	if worst := max(distance(values, want), distance(alone, want)); !(worst <= tolerance*size) || !slices.IsSorted(values) {
		t.Errorf("the values are off by %g of the largest, or out of order", worst/size)
	}
	var product Matrix
	MulTransposed(&product, vectors, vectors)
	identity := filled(n, n, func(i, j int) float64 { return when(i == j, 1) })
	if worst := distance(product.Data, identity.Data); !(worst <= tolerance) {
		t.Errorf("the vectors are %g from orthonormal", worst)
	}
	Mul(&product, vectors, a)
	scaled := filled(n, n, func(i, j int) float64 { return values[i] * vectors.at(i, j) })
	if worst := distance(product.Data, scaled.Data); !(worst <= tolerance*size) {
		t.Errorf("the residual is %g of the largest value", worst/size)
	}
}

func TestSymmetricEigen(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4, 7, 8, 9, 16, 17, 25, 33, 50, 64, 101, 148, 311} {
		for name, a := range awkwardSymmetric(n) {
			t.Run(fmt.Sprint(name, n), func(t *testing.T) { checkEigensystem(t, a) })
		}
	}
}

func TestPathSpectrum(t *testing.T) {
	const n = 500
	values := make([]float64, n)
	if err := SymmetricEigenvalues(laplacian(n, func(i, j int) float64 { return when(i-j == 1, 1) }), values); err != nil {
		t.Fatal(err)
	}
	want := filled(1, n, func(_, k int) float64 { return 2 - 2*math.Cos(math.Pi*float64(k)/n) })
	if worst := distance(values, want.Data); !(worst < 3e-14) {
		t.Errorf("off by %g", worst)
	}
}

func TestComponentsKeepTheirOwnScale(t *testing.T) {
	weights := []float64{1e150, 1, 1e-150}
	triangles := symmetric(9, func(i, j int) float64 { return when(i != j && i%3 == j%3, weights[i%3]) })
	want := []float64{-1e150, -1e150, -1, -1, -1e-150, -1e-150, 2e-150, 2, 2e150}
	for _, solve := range []func(*Matrix, []float64) error{SymmetricEigenvalues, SymmetricEigen} {
		got := make([]float64, 9)
		err := solve(triangles.clone(), got)
		if err != nil || !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x/y-1) < 1e-14 }) {
			t.Errorf("got %v (%v), want %v", got, err, want)
		}
	}
}
