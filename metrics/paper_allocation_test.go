//go:build !race

// The race detector makes pools drop their values at random.

package metrics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

func TestAProfileAllocatesNothingForAPair(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	original := metrics.Prepare(treeAndChords(t, rng, 90, 3))
	others := []*graph.Graph{treeAndChords(t, rng, 90, 3), pathOn(t, 90), completeOn(t, 90)}
	for _, name := range paperMetrics {
		m, other := configured(t, name), metrics.Prepare(others[0])
		allocations := testing.AllocsPerRun(20, func() {
			for _, g := range others {
				other.Reset(g)
				compared(t, m, original, other, metrics.ReuseFirst)
			}
		})
		if allocations > 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}
