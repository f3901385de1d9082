package metrics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

// BenchmarkBuiltins times one pair of synthetic connected graphs of mean degree 3. In a profile the
// first graph is prepared and the second is new; in a matrix both are prepared. The figure
// "estimate/actual" shows how good the metric's Cost is.
func BenchmarkBuiltins(b *testing.B) {
	for _, nodes := range []int{148, 1000} {
		rng := rand.New(rand.NewPCG(1, 2))
		first, second := treeAndChords(b, rng, nodes, 3), treeAndChords(b, rng, nodes, 3)
		for _, entry := range metrics.Builtins.Entries() {
			b.Run(fmt.Sprintf("%s/%d/profile", entry.Name, nodes), func(b *testing.B) { timePair(b, entry.New(), first, second, metrics.ReuseFirst) })
			b.Run(fmt.Sprintf("%s/%d/matrix", entry.Name, nodes), func(b *testing.B) { timePair(b, entry.New(), first, second, metrics.ReuseBoth) })
		}
	}
}

func timePair(b *testing.B, m metrics.Metric, first, second *graph.Graph, reuse metrics.Reuse) {
	x, y := metrics.Prepare(first), metrics.Prepare(second)
	compared(b, m, x, y, reuse)
	b.ReportAllocs()
	for b.Loop() {
		if reuse == metrics.ReuseFirst {
			y.Reset(second)
		}
		if _, err := metrics.Compare(m, x, y, reuse); err != nil {
			b.Fatal(err)
		}
	}
	estimate := m.Cost(metrics.Size{Nodes: first.Nodes(), Links: first.Links()}, reuse).PairSeconds
	b.ReportMetric(estimate*float64(b.N)/b.Elapsed().Seconds(), "estimate/actual")
}
