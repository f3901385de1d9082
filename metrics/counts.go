package metrics

import (
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/measure"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/divergence"
)

// Counts of small subgraphs, which several metrics share. Finding them cannot fail.
var (
	triangleCounts = NewFeature(func(p *Prepared, t *measure.Triangles) error {
		t.Find(p.Graph)
		return nil
	})
	coreNumbers = NewFeature(func(p *Prepared, c *measure.Cores) error {
		c.Find(p.Graph)
		return nil
	})
	orbitCounts = NewFeature(func(p *Prepared, o *measure.Orbits) error {
		t, err := triangleCounts.Of(p)
		o.Find(p.Graph, t)
		return err
	})
	// sortedOrbitCounts holds each orbit's counts in ascending order.
	sortedOrbitCounts = NewFeature(func(p *Prepared, sorted *[measure.OrbitCount][]float64) error {
		s := scratches.Get()
		defer scratches.Put(s)
		o, err := orbitCounts.Of(p)
		for i, counts := range o.Counts {
			sorted[i] = append(sorted[i][:0], counts...)
			s.sorter.Magnitudes(sorted[i])
		}
		return err
	})
)

// orbitCost is the cost of the orbit counts, and of a comparison that is linear in the nodes.
func orbitCost(size Size) Cost {
	n, m := size.counts()
	return Cost{
		PrepareSeconds: 6e-7*n + size.wedges()*(2e-9+3e-11*m/max(1, n)),
		PairSeconds:    1e-7 * n,
		KeptBytes:      290*n + 16*m,
		WorkBytes:      40 * n,
	}
}

// tallyLinks counts the links by the unordered pair of their ends' types, which typeOf gives.
func tallyLinks(t *divergence.Tally, g *graph.Graph, typeOf func(node int) uint64) {
	s := scratches.Get()
	defer scratches.Put(s)
	s.more, s.marks = buffer.Sized(s.more, g.Nodes()), buffer.Sized(s.marks, g.Nodes())
	for u := range s.more {
		s.more[u] = typeOf(u)
	}
	s.sorter.Uint64s(s.more)
	types, ranks := slices.Compact(s.more), s.marks
	for u := range ranks {
		rank, _ := slices.BinarySearch(types, typeOf(u))
		ranks[u] = int32(rank)
	}
	count := uint64(len(types))
	s.keys = s.keys[:0]
	for link := range g.All() {
		u, v := uint64(ranks[link.U]), uint64(ranks[link.V])
		s.keys = append(s.keys, min(u, v)*count+max(u, v))
	}
	s.sorter.Uint64s(s.keys)
	t.Reset()
	for _, pair := range s.keys {
		t.Add(divergence.Key{Major: types[pair/count], Minor: types[pair%count]}, 1)
	}
}

// linkTallyCost is the cost of a metric that compares the results of tallyLinks.
func linkTallyCost(size Size) Cost {
	n, m := size.counts()
	return Cost{PrepareSeconds: 4e-8 * (n + m), PairSeconds: 1e-8 * m, KeptBytes: 20*n + 24*m, WorkBytes: 12*n + 16*m}
}
