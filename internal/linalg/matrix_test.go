package linalg

import (
	"errors"
	"fmt"
	"math"
	"testing"
)

// A routine is one of the package's functions, with a typical input of each size. Its run leaves
// all of its results in a and the scratch.
type routine struct {
	name  string
	input func(n int) *Matrix
	run   func(a *Matrix, s *scratch) error
}

type scratch struct {
	real    []float64
	complex []complex128
	product Matrix
}

func newScratch(n int) *scratch {
	return &scratch{real: make([]float64, n), complex: make([]complex128, n)}
}

func sparseLaplacian(n int) *Matrix { return laplacian(n, randomGraph(n, 3)) }
func denseLaplacian(n int) *Matrix  { return laplacian(n, randomGraph(n, 20)) }

func runValues(a *Matrix, s *scratch) error  { return SymmetricEigenvalues(a, s.real) }
func runVectors(a *Matrix, s *scratch) error { return SymmetricEigen(a, s.real) }

var solvers = []routine{
	{"SymmetricEigenvalues/degree3", sparseLaplacian, runValues},
	{"SymmetricEigenvalues/degree20", denseLaplacian, runValues},
	{"SymmetricEigen/degree3", sparseLaplacian, runVectors},
	{"SymmetricEigen/degree20", denseLaplacian, runVectors},
	{
		"Eigenvalues",
		func(n int) *Matrix { return nonBacktracking(laplacian(n/2, randomGraph(n/2, 8))) },
		func(a *Matrix, s *scratch) error { return Eigenvalues(a, s.complex) },
	},
}

var routines = append(solvers, routine{"Mul", denseLaplacian, func(a *Matrix, s *scratch) error {
	Mul(&s.product, a, a)
	return nil
}})

func TestNonFiniteInputIsAnError(t *testing.T) {
	for _, r := range solvers {
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			for _, place := range [][2]int{{0, 0}, {29, 29}, {17, 4}} {
				a := r.input(30)
				a.Row(place[0])[place[1]], a.Row(place[1])[place[0]] = bad, bad
				if err := r.run(a, newScratch(30)); !errors.Is(err, errNotFinite) {
					t.Errorf("%s with %v at %v: got %v", r.name, bad, place, err)
				}
			}
		}
	}
}

func TestOverflowingEigenvaluesAreAnError(t *testing.T) {
	a, s := filled(4, 4, func(int, int) float64 { return 1e308 }), newScratch(4)
	for _, err := range []error{runValues(a.clone(), s), runVectors(a.clone(), s), Eigenvalues(a, s.complex)} {
		if !errors.Is(err, errOverflow) {
			t.Errorf("got %v", err)
		}
	}
}

func TestEmptyMatrix(t *testing.T) {
	for _, r := range routines {
		if err := r.run(new(Matrix), newScratch(0)); err != nil {
			t.Errorf("%s: %v", r.name, err)
		}
	}
}

func TestResultsIgnoreEarlierCalls(t *testing.T) {
	for _, r := range routines {
		results := func(n int) string {
			a, s := r.input(n), newScratch(n)
			return fmt.Sprint(r.run(a, s), a.Data, *s)
		}
		want := results(90)
		for _, n := range []int{134, 26} {
			if results(n); results(90) != want {
				t.Errorf("%s changes after a call of size %d", r.name, n)
			}
		}
	}
}

func BenchmarkRoutines(b *testing.B) {
	for _, r := range routines {
		for _, n := range []int{50, 148, 400, 1000} {
			b.Run(fmt.Sprintf("%s/%d", r.name, n), func(b *testing.B) {
				input, s := r.input(n), newScratch(n)
				a := input.clone()
				b.ReportAllocs()
				for b.Loop() {
					copy(a.Data, input.Data)
					if err := r.run(a, s); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
