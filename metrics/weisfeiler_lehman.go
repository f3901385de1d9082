package metrics

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	Builtins.Register("weisfeiler_lehman", "Distance between the counts of the nodes' neighbourhood trees, up to depth h.",
		func() Metric { return &WeisfeilerLehman{H: 3} })
}

// WeisfeilerLehman is the distance that the subtree kernel induces: the Euclidean distance between
// the counts of each node label, over rounds that start from the degrees and refine each label by
// those of the neighbours. Labels are 64-bit hashes, so that each graph is prepared alone.
type WeisfeilerLehman struct {
	H int `key:"h" doc:"Rounds of refinement, from 0 to 1000."`
}

// Validate implements [Metric].
func (m *WeisfeilerLehman) Validate() error { return requireWithin("h", m.H, 0, 1000) }

// Traits implements [Metric].
func (*WeisfeilerLehman) Traits() Traits {
	return Traits{Name: "weisfeiler_lehman", Source: "Shervashidze et al., 2011", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (m *WeisfeilerLehman) Cost(size Size, reuse Reuse) Cost {
	n, links := size.counts()
	rounds := float64(m.H + 1)
	return Cost{PrepareSeconds: rounds * (2e-8*n + 2e-9*links), PairSeconds: 1e-8 * rounds * n, KeptBytes: 8 * rounds * n, WorkBytes: 16 * n}.under(reuse)
}

// Measure implements [Metric].
func (m *WeisfeilerLehman) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	first, second, err := subtreeLabels.PairFor(a, b, m.H)
	if err != nil {
		return 0, err
	}
	inA, inB, sum := a.Graph.Nodes(), b.Graph.Nodes(), int64(0)
	for round := range m.H + 1 {
		sum += squaredSurplus((*first)[round*inA:][:inA], (*second)[round*inB:][:inB])
	}
	return math.Sqrt(float64(sum)), nil
}

// subtreeLabels holds the sorted labels of each round, end to end.
var subtreeLabels = NewKeyedFeature(func(p *Prepared, rounds int, into *[]uint64) error {
	g, n, s := p.Graph, p.Graph.Nodes(), scratches.Get()
	defer scratches.Put(s)
	*into = buffer.Sized(*into, (rounds+1)*n)
	labels := (*into)[:n]
	for u := range labels {
		labels[u] = mix64(uint64(g.Degree(u)))
	}
	for round := 1; round <= rounds; round++ {
		next := (*into)[round*n:][:n]
		for u := range next {
			sum := mix64(labels[u]) // mixed again, to tell the node's own label from a neighbour's
			for _, v := range g.Neighbors(u) {
				sum += labels[v]
			}
			next[u] = mix64(sum)
		}
		s.sorter.Uint64s(labels)
		labels = next
	}
	s.sorter.Uint64s(labels)
	return nil
})

// squaredSurplus sums, over the labels in two sorted lists, the squared difference of their counts.
func squaredSurplus(x, y []uint64) (sum int64) {
	for len(x)+len(y) > 0 {
		label, surplus := uint64(math.MaxUint64), int64(0)
		if len(x) > 0 {
			label = x[0]
		}
		if len(y) > 0 {
			label = min(label, y[0])
		}
		for ; len(x) > 0 && x[0] == label; x = x[1:] {
			surplus++
		}
		for ; len(y) > 0 && y[0] == label; y = y[1:] {
			surplus--
		}
		sum += surplus * surplus
	}
	return sum
}

// mix64 is the SplitMix64 bijection, in which every bit of x affects every bit of the result.
func mix64(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
