package measure_test

import (
	"slices"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/measure"
)

func TestCoresMatchPeelingFromScratch(t *testing.T) {
	var cores measure.Cores
	eachDensity(func(g *graph.Graph) {
		cores.Find(g)
		var left []int
		for u := range g.Nodes() {
			left = append(left, u)
		}
		for core, layer := 0, 1; len(left) > 0; layer++ {
			degrees := degreesWithin(g, left)
			if least := slices.Min(degrees); least > core {
				core, layer = least, 1
			}
			var kept []int
			for i, u := range left {
				if degrees[i] > core {
					kept = append(kept, u)
				} else if int(cores.Core[u]) != core || int(cores.Layer[u]) != layer {
					t.Fatalf("node %d of %v: core %d and layer %d, want %d and %d", u, slices.Collect(g.All()), cores.Core[u], cores.Layer[u], core, layer)
				}
			}
			left = kept
		}
	})
}
