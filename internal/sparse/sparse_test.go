package sparse

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/runexp/runexp/graph"
)

// eachGraph passes test random weighted graphs, from edgeless to complete, each with a positive
// diagonal and its adjacency matrix.
func eachGraph(test func(g *graph.Graph, diagonal []float64, adjacency *mat.Dense)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 7, 8, 130, 64, 65} {
		for _, degree := range []float64{0, 1.5, 4, 1000} {
			var links []graph.Link
			diagonal, adjacency := make([]float64, n), mat.NewDense(n, n, nil)
			for u := range n {
				diagonal[u] = 0.1 + rng.Float64()
				for v := range u {
					if weight := 1 - rng.Float64(); rng.Float64()*float64(n) < degree {
						links = append(links, graph.Link{U: int32(u), V: int32(v), Weight: weight})
						adjacency.Set(u, v, weight)
						adjacency.Set(v, u, weight)
					}
				}
			}
			test(new(graph.Builder).Build(n, links), diagonal, adjacency)
		}
	}
}

func requireClose(t *testing.T, got *Triangle, want mat.Matrix) {
	t.Helper()
	if n, _ := want.Dims(); got.Rows != n {
		t.Fatalf("got %d rows, want %d", got.Rows, n)
	}
	for i := range got.Rows {
		for j, entry := range got.Row(i) {
			if !(math.Abs(entry-want.At(i, j)) < 1e-11*(1+math.Abs(entry))) {
				t.Fatalf("%d rows, entry (%d, %d): got %v, want %v", got.Rows, i, j, entry, want.At(i, j))
			}
		}
	}
}

func TestInvertMatchesGonum(t *testing.T) {
	var inverter Inverter
	var got Triangle
	eachGraph(func(g *graph.Graph, grounding []float64, m *mat.Dense) {
		m.Scale(-0.3, m)
		for u := range grounding {
			m.Set(u, u, 0.3*g.Strength(u)+grounding[u])
		}
		if err := m.Inverse(m); err != nil {
			t.Fatal(err)
		}
		inverter.Invert(&got, g, 0.3, grounding)
		requireClose(t, &got, m)
	})
}

func TestPolynomialMatchesGonum(t *testing.T) {
	var polynomial Polynomial
	var got Triangle
	coefficients := []float64{2, 0, 0.5, 3}
	eachGraph(func(g *graph.Graph, diagonal []float64, m *mat.Dense) {
		m.Add(m, mat.NewDiagDense(len(diagonal), diagonal))
		m.Scale(0.3, m)
		want := mat.NewDense(len(diagonal), len(diagonal), nil)
		for j, coefficient := range coefficients {
			var term mat.Dense
			term.Pow(m, j)
			term.Scale(coefficient, &term)
			want.Add(want, &term)
		}
		polynomial.Load(g, 0.3, diagonal)
		polynomial.Lower(&got, coefficients)
		requireClose(t, &got, want)
	})
}
