package metrics

import (
	"errors"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/param"
)

func init() {
	Builtins.Register("spectral", "Norm of the difference of the sorted eigenvalues.",
		func() Metric { return &Spectral{Matrix: Laplacian, P: 2} })
}

// Spectral is the p-norm of the difference between two spectra. The smaller graph is given isolated
// nodes to match the larger.
type Spectral struct {
	Matrix Operator `key:"matrix" enum:"adjacency,laplacian,normalized" doc:"Whose eigenvalues to compare."`
	K      *int     `key:"k" doc:"How many eigenvalues: the largest of the adjacency matrix, the smallest of a Laplacian. Default: all."`
	P      float64  `key:"p" doc:"Order of the norm, at least 1; .inf takes the largest gap."`
}

// Validate implements [Metric].
func (m *Spectral) Validate() error {
	known := m.Matrix == Adjacency || m.Matrix == Laplacian || m.Matrix == Normalized
	return errors.Join(
		param.Require(known, "matrix", "must be adjacency, laplacian or normalized; got %q", m.Matrix),
		param.Require(m.K == nil || *m.K >= 1, "k", "must be at least 1; leave it out to compare all the eigenvalues"),
		requireNorm(m.P),
	)
}

// Traits implements [Metric].
func (*Spectral) Traits() Traits {
	return Traits{Name: "spectral", Source: "Wilson and Zhu, 2008", Version: 1, Weights: true, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*Spectral) Cost(size Size, reuse Reuse) Cost { return spectrumCost(size).under(reuse) }

// Measure implements [Metric].
func (m *Spectral) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	first, second, err := Eigenvalues.PairFor(a, b, m.Matrix)
	if err != nil {
		return 0, err
	}
	long, short := *first, *second
	if len(long) < len(short) {
		long, short = short, long
	}
	n := len(long)
	if len(short) < n {
		s := scratches.Get()
		defer scratches.Put(s)
		negatives, _ := slices.BinarySearch(short, 0)
		s.x = buffer.Zeroed(s.x, n)
		copy(s.x, short[:negatives])
		copy(s.x[negatives+n-len(short):], short[negatives:])
		short = s.x
	}
	k := n
	if m.K != nil {
		k = min(n, *m.K)
	}
	if m.Matrix == Adjacency {
		return minkowski(long[n-k:], short[n-k:], m.P), nil
	}
	return minkowski(long[:k], short[:k], m.P), nil
}
