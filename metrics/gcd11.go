package metrics

import (
	"math"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

func init() {
	Builtins.Register("gcd11", "Distance between the rank correlations of the nodes' counts of 11 graphlet orbits.",
		func() Metric { return &GCD11{} })
}

// GCD11 is the graphlet correlation distance: the Euclidean distance between the Spearman
// correlations, over the nodes, of each pair of 11 orbit counts.
type GCD11 struct{ parameterless }

// Traits implements [Metric].
func (*GCD11) Traits() Traits {
	return Traits{Name: "gcd11", Source: "Yaveroğlu et al., 2014", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*GCD11) Cost(size Size, reuse Reuse) Cost {
	cost := orbitCost(size)
	cost.PairSeconds = 1e-7
	cost.WorkBytes += 100 * float64(size.Nodes)
	return cost.under(reuse)
}

// Measure implements [Metric].
func (*GCD11) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareVectors(orbitCorrelations, a, b, struct{}{})
}

// independentOrbits are those whose counts do not follow from the others'.
var independentOrbits = [...]int{0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11}

var orbitCorrelations = NewFeature(func(p *Prepared, correlations *[]float64) error {
	orbits, _ := orbitCounts.Of(p) // a failure would be sortedOrbitCounts' too
	sorted, err := sortedOrbitCounts.Of(p)
	rows, s := p.Graph.Nodes()+1, scratches.Get()
	defer scratches.Put(s)
	s.x = buffer.Sized(s.x, len(independentOrbits)*rows)
	column := func(i int) []float64 { return s.x[i*rows:][:rows] }
	var lengths [len(independentOrbits)]float64
	*correlations = (*correlations)[:0]
	for i, orbit := range independentOrbits {
		// An extra node with every count 1 gives a correlation to orbits that no node is in.
		at, _ := slices.BinarySearch(sorted[orbit], 1)
		s.y = append(append(append(s.y[:0], sorted[orbit][:at]...), 1), sorted[orbit][at:]...)
		copy(column(i), orbits.Counts[orbit])
		column(i)[rows-1] = 1
		s.marks = centredRanks(column(i), s.y, s.marks[:0])

		lengths[i] = max(1, math.Sqrt(kernel.Dot(column(i), column(i)))) // a constant column is all zeros
		for j := range i {
			*correlations = append(*correlations, kernel.Dot(column(i), column(j))/(lengths[i]*lengths[j]))
		}
	}
	return err
})

// centredRanks replaces each value with twice the gap between its rank and the mean rank, which is
// a whole number even with ties. It overwrites sorted, and returns the scratch space that it used.
func centredRanks(values, sorted []float64, ranks []int32) []int32 {
	distinct := sorted[:0]
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		distinct, ranks = append(distinct, sorted[start]), append(ranks, int32(start+end-len(sorted)))
	}
	for i, value := range values {
		at, _ := slices.BinarySearch(distinct, value)
		values[i] = float64(ranks[at])
	}
	return ranks
}
