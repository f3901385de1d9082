package metrics

import (
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	Builtins.Register("netsimile", "Canberra distance between summaries of seven features of the nodes' neighbourhoods.",
		func() Metric { return &NetSimile{} })
}

// NetSimile is the Canberra distance between two lists of 35 numbers: the mean, median, standard
// deviation, skewness and excess kurtosis of each of seven features of the nodes.
type NetSimile struct{ parameterless }

// Traits implements [Metric].
func (*NetSimile) Traits() Traits {
	return Traits{Name: "netsimile", Source: "Berlingerio et al., 2012", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*NetSimile) Cost(size Size, reuse Reuse) Cost {
	n, m := size.counts()
	return Cost{PrepareSeconds: 2e-7*n + 1e-9*size.wedges(), PairSeconds: 2e-7, KeptBytes: 35*n + 8*m, WorkBytes: 100 * n}.under(reuse)
}

// Measure implements [Metric].
func (*NetSimile) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	first, second, err := egonetSummaries.Pair(a, b)
	if err != nil {
		return 0, err
	}
	sum := 0.0
	for feature := range first {
		for i, x := range first[feature] {
			if y := second[feature][i]; x != y {
				sum += math.Abs(x-y) / (math.Abs(x) + math.Abs(y))
			}
		}
	}
	return sum, nil
}

// The features. A node's egonet is the node and its neighbours.
const (
	ownDegree = iota
	ownClustering
	neighborDegree
	neighborClustering
	linksInside
	linksLeaving
	nodesBordering
	egonetFeatures
)

var egonetSummaries = NewFeature(func(p *Prepared, summaries *[egonetFeatures][5]float64) error {
	t, err := triangleCounts.Of(p)
	g, n, s := p.Graph, p.Graph.Nodes(), scratches.Get()
	defer scratches.Put(s)
	s.x = buffer.Sized(s.x, egonetFeatures*n)
	var f [egonetFeatures][]float64
	for i := range f {
		f[i] = s.x[i*n:][:n]
	}
	for u := range n {
		degree, triangles := float64(g.Degree(u)), float64(t.AtNode[u])
		var degrees, clustering float64
		for _, v := range g.Neighbors(u) {
			degrees += float64(g.Degree(int(v)))
			clustering += t.Clustering[v]
		}
		f[ownDegree][u], f[ownClustering][u] = degree, t.Clustering[u]
		f[neighborDegree][u], f[neighborClustering][u] = degrees/max(1, degree), clustering/max(1, degree)
		f[linksInside][u], f[linksLeaving][u] = degree+triangles, degrees-degree-2*triangles
	}
	countBordering(f[nodesBordering], g, p.Components(), s)
	for i, values := range f {
		s.sorter.Magnitudes(values)
		summaries[i] = summarizeSorted(values)
	}
	return err
})

// countBordering counts the nodes that are exactly two hops from each node. Nodes are grouped by
// their neighbour of highest degree, whose row is then read once for the group and not once each.
func countBordering(counts []float64, g *graph.Graph, parts *graph.Components, s *scratch) {
	n := g.Nodes()
	s.marks = buffer.Zeroed(s.marks, 3*n)
	hubOf, nearHub, seenFrom := s.marks[:n], s.marks[n:2*n], s.marks[2*n:] // nodes, counted from 1
	for u := range n {
		counts[u] = 0
		highest := 0
		for _, v := range g.Neighbors(u) {
			if degree := g.Degree(int(v)); degree > highest {
				highest, hubOf[u] = degree, v+1
			}
		}
	}
	for hub := range int32(n) {
		around, everyone := g.Neighbors(int(hub)), int(parts.Sizes[parts.Of[hub]])
		nearHub[hub] = hub + 1
		for _, v := range around {
			nearHub[v] = hub + 1
		}
		for _, u := range around {
			if hubOf[u] != hub+1 {
				continue
			}
			reached := len(around) + 1
			reach := func(row []int32) {
				for _, w := range row {
					if seenFrom[w] != u+1 && nearHub[w] != hub+1 {
						seenFrom[w] = u + 1
						reached++
					}
				}
			}
			row := g.Neighbors(int(u))
			reach(row)
			for _, v := range row {
				if v != hub && reached < everyone {
					reach(g.Neighbors(int(v)))
				}
			}
			counts[u] = float64(reached - len(row) - 1)
		}
	}
}

// summarizeSorted returns the mean, median, standard deviation, skewness and excess kurtosis. What is
// zero but for rounding is made exactly zero, since the Canberra distance would count it as 1.
func summarizeSorted(sorted []float64) [5]float64 {
	const rounding = 1e-9
	mean, sd := meanAndDeviation(sorted)
	n := len(sorted)
	summary := [5]float64{mean, (sorted[(n-1)/2] + sorted[n/2]) / 2}
	if sd <= rounding*mean {
		return summary
	}
	var cubes, fourths float64
	for _, value := range sorted {
		z := (value - mean) / sd
		cubes += z * z * z
		fourths += z * z * z * z
	}
	summary[2] = sd
	for i, shape := range [...]float64{cubes / float64(n), fourths/float64(n) - 3} {
		if math.Abs(shape) > rounding {
			summary[3+i] = shape
		}
	}
	return summary
}
