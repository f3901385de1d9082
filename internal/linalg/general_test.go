package linalg

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func checkEigenvalues(t *testing.T, a *Matrix, want []complex128, tolerance float64) {
	t.Helper()
	got := make([]complex128, a.Rows)
	if err := Eigenvalues(a.clone(), got); err != nil {
		t.Fatal(err)
	}
	matchEigenvalues(t, got, want, tolerance)
}

// matchEigenvalues matches each wanted value with the nearest computed one that is still free.
func matchEigenvalues(t *testing.T, got, want []complex128, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d eigenvalues, want %d", len(got), len(want))
	}
	for _, z := range got {
		if !slices.Contains(got, cmplx.Conj(z)) {
			t.Fatalf("%v has no conjugate", z)
		}
	}
	for _, z := range want {
		nearest := 0
		for i := range got {
			if cmplx.Abs(got[i]-z) < cmplx.Abs(got[nearest]-z) {
				nearest = i
			}
		}
		if !(cmplx.Abs(got[nearest]-z) <= tolerance) {
			t.Fatalf("the nearest to %v is %v", z, got[nearest])
		}
		got = slices.Delete(got, nearest, nearest+1)
	}
}

func peerEigenvalues(t *testing.T, a *Matrix) []complex128 {
	t.Helper()
	var peer mat.Eigen
	if !peer.Factorize(a.dense(), mat.EigenNone) {
		t.Fatal("gonum failed")
	}
	return peer.Values(nil)
}

func rootsOfUnity(n int) []complex128 {
	roots := make([]complex128, n)
	for k := range roots {
		roots[k] = cmplx.Rect(1, 2*math.Pi*float64(k)/float64(n))
	}
	return roots
}

var generalSizes = []int{1, 2, 3, 4, 5, 7, 8, 9, 16, 31, 64, 100, 149, 260}

func TestEigenvaluesOfRandomMatrices(t *testing.T) {
	for _, n := range generalSizes {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			rng := seeded(n)
			a := gaussian(rng, n, n)
			want := peerEigenvalues(t, a)
			checkEigenvalues(t, a, want, 1e-11)

			basis := filled(1, n, func(int, int) float64 { return math.Pow(10, 100*rng.Float64()) }).Data
			checkEigenvalues(t, filled(n, n, func(i, j int) float64 { return a.at(i, j) * basis[i] / basis[j] }), want, 1e-10)

			for i := range want {
				want[i] *= 1e-250
			}
			checkEigenvalues(t, filled(n, n, func(i, j int) float64 { return 1e-250 * a.at(i, j) }), want, 1e-261)
		})
	}
}

func TestEigenvaluesOfPermutations(t *testing.T) {
	for _, n := range generalSizes {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			checkEigenvalues(t, filled(n, n, func(i, j int) float64 { return when(i == (j+1)%n, 1) }), rootsOfUnity(n), 1e-12)

			image, seen := seeded(n).Perm(n), make([]bool, n)
			var want []complex128
			for i := range n {
				length := 0
				for ; !seen[i]; i = image[i] {
					seen[i] = true
					length++
				}
				want = append(want, rootsOfUnity(length)...)
			}
			checkEigenvalues(t, filled(n, n, func(i, j int) float64 { return when(j == image[i], 1) }), want, 1e-12)
		})
	}
}

func TestEigenvaluesOfAShuffledJordanBlockAreExact(t *testing.T) {
	const n = 40
	place := seeded(n).Perm(n)
	a := filled(n, n, func(i, j int) float64 { return when(i == j, 3) + when(place[i]+1 == place[j], 1) })
	checkEigenvalues(t, a, slices.Repeat([]complex128{3}, n), 0)
}

func TestEigenvaluesOfNonBacktrackingMatrices(t *testing.T) {
	for _, n := range []int{3, 4, 5, 6, 12, 30, 64, 125} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			// A cycle has each root of unity twice, and ±1 in Jordan blocks.
			cycle := func(i, j int) float64 { return when(i-j == 1 || i-j == n-1, 1) }
			checkEigenvalues(t, nonBacktracking(laplacian(n, cycle)), slices.Repeat(rootsOfUnity(n), 2), 1e-6)

			// In a complete graph, z² − λz + n − 2 = 0 for the adjacency eigenvalues λ = n − 1 and −1.
			z := complex(-0.5, math.Sqrt(float64(n)-2.25))
			want := append(slices.Repeat([]complex128{z, cmplx.Conj(z)}, n-1), 1, complex(float64(n-2), 0))
			checkEigenvalues(t, nonBacktracking(laplacian(n, func(int, int) float64 { return 1 })), want, 1e-6)

			chords := randomGraph(n, 2.5)
			a := nonBacktracking(laplacian(n, func(i, j int) float64 { return max(cycle(i, j), chords(i, j)) }))
			checkEigenvalues(t, a, peerEigenvalues(t, a), 1e-6)
		})
	}
}
