package metrics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/heat"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/sparse"
)

// Operator names one of the symmetric matrices of a graph.
type Operator string

// The operators. An isolated node has a zero row and column in all three.
const (
	Adjacency  Operator = "adjacency"  // A
	Laplacian  Operator = "laplacian"  // L = D − A
	Normalized Operator = "normalized" // D^(−1/2) L D^(−1/2)
)

// Fill sets m to the operator's matrix for g.
func (op Operator) Fill(m *linalg.Matrix, g *graph.Graph) {
	n := g.Nodes()
	m.Reset(n, n)
	if op != Adjacency {
		for i := range n {
			m.Row(i)[i] = g.Strength(i)
		}
	}
	for link := range g.All() {
		u, v, entry := int(link.U), int(link.V), link.Weight
		switch op {
		case Laplacian:
			entry = -entry
		case Normalized:
			entry = -entry / (math.Sqrt(m.Row(u)[u]) * math.Sqrt(m.Row(v)[v]))
		}
		m.Row(u)[v], m.Row(v)[u] = entry, entry
	}
	if op == Normalized {
		for i := range n {
			m.Row(i)[i] = float64(min(1, g.Degree(i)))
		}
	}
}

// Eigenvalues is the spectrum of an operator, ascending. It never borrows from [eigensystems], whose
// values differ in the last bits: a result must not depend on which metric ran first.
var Eigenvalues = NewKeyedFeature(func(p *Prepared, op Operator, values *[]float64) error {
	m := matrices.Get()
	defer matrices.Put(m)
	op.Fill(m, p.Graph)
	*values = buffer.Sized(*values, m.Rows)
	err := linalg.SymmetricEigenvalues(m, *values)
	op.pinZeros(p, *values)
	return err
})

// SparseExponential sets dst to exp(A + diagonal), A being g's adjacency matrix, if the series is the
// cheaper route for it, and reports whether it did. It changes diagonal.
func SparseExponential(dst *sparse.Triangle, g *graph.Graph, diagonal []float64) bool {
	const largestExponent = 700
	least, bound := slices.Min(diagonal), 0.0
	for node := range diagonal {
		diagonal[node] -= least
		bound = max(bound, diagonal[node]+g.Strength(node))
	}
	if !seriesIsCheaper(sizeOf(g), bound) || math.Abs(least+bound) > largestExponent {
		return false
	}
	exponentialBySeries(dst, Prepare(g), diagonal, 1, bound)
	floats.Scale(math.Exp(least+bound), dst.Data)
	return true
}

type eigensystem struct {
	values  []float64     // ascending
	vectors linalg.Matrix // row i belongs to values[i]
}

func (e *eigensystem) spectrum() heat.Spectrum {
	return heat.Spectrum{Values: e.values, Vectors: &e.vectors}
}

var eigensystems = NewKeyedFeature(func(p *Prepared, op Operator, e *eigensystem) error {
	op.Fill(&e.vectors, p.Graph)
	e.values = buffer.Sized(e.values, e.vectors.Rows)
	err := linalg.SymmetricEigen(&e.vectors, e.values)
	if err == nil && op == Laplacian {
		err = e.spectrum().Sharpen(p.Graph, p.Components().Count())
	}
	op.pinZeros(p, e.values)
	return err
})

// pinZeros makes a Laplacian's zero eigenvalues exact. There is one for each component, which a
// threshold could not tell from the small eigenvalue of a weak link.
func (op Operator) pinZeros(p *Prepared, values []float64) {
	if op == Adjacency {
		return
	}
	clear(values[:p.Components().Count()])
	for i, value := range values {
		values[i] = max(0, value)
	}
}

var matrices buffer.Pool[linalg.Matrix]
