package linalg

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

func seeded(n int) *rand.Rand { return rand.New(rand.NewPCG(uint64(n), 7)) }

func filled(rows, cols int, entry func(i, j int) float64) *Matrix {
	m := new(Matrix)
	m.Reset(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = entry(i, j)
		}
	}
	return m
}

func gaussian(rng *rand.Rand, rows, cols int) *Matrix {
	return filled(rows, cols, func(int, int) float64 { return rng.NormFloat64() })
}

// symmetric asks for the entries with j ≤ i.
func symmetric(n int, entry func(i, j int) float64) *Matrix {
	m := filled(n, n, func(int, int) float64 { return 0 })
	for i := range n {
		for j := range i + 1 {
			m.Row(i)[j] = entry(i, j)
			m.Row(j)[i] = m.at(i, j)
		}
	}
	return m
}

func when(condition bool, x float64) float64 {
	if condition {
		return x
	}
	return 0
}

// laplacian asks for the weights with j < i.
func laplacian(n int, weight func(i, j int) float64) *Matrix {
	m := symmetric(n, func(i, j int) float64 {
		if i == j {
			return 0
		}
		return -weight(i, j)
	})
	for i := range n {
		degree := 0.0
		for _, x := range m.Row(i) {
			degree -= x
		}
		m.Row(i)[i] = degree
	}
	return m
}

// randomGraph returns the weights of a random tree with further links, up to about a mean degree.
func randomGraph(n int, degree float64) func(i, j int) float64 {
	rng := seeded(n)
	parent := make([]int, n)
	for i := 1; i < n; i++ {
		parent[i] = rng.IntN(i)
	}
	return func(i, j int) float64 { return when(j == parent[i] || rng.Float64()*float64(n) < degree-2, 1) }
}

// nonBacktracking returns [[0, D − I], [−I, A]] for the graph with Laplacian l.
func nonBacktracking(l *Matrix) *Matrix {
	n := l.Rows
	return filled(2*n, 2*n, func(i, j int) float64 {
		switch {
		case i < n:
			return when(j == i+n, l.at(i, i)-1)
		case j < n:
			return when(j == i-n, -1)
		default:
			return when(i != j, -l.at(i-n, j-n))
		}
	})
}

func (m *Matrix) clone() *Matrix {
	return &Matrix{Rows: m.Rows, Cols: m.Cols, Stride: m.Stride, Data: slices.Clone(m.Data)}
}

func (m *Matrix) dense() *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data) }

// distance is the largest difference between two entries, or NaN.
func distance(a, b []float64) float64 {
	worst := 0.0
	for i := range a {
		worst = max(worst, math.Abs(a[i]-b[i]))
	}
	return worst
}
