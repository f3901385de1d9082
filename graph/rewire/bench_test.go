package rewire_test

import (
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/graph/threshold"
)

// BenchmarkLevel times one level of an independent schedule: Reset, the steps and Graph.
func BenchmarkLevel(b *testing.B) {
	cohort := func(nodes int, degree float64) generate.Model {
		return &generate.Connectome{Nodes: nodes, Noise: 0.25, Threshold: &threshold.Rule{Method: threshold.MST, MeanDegree: &degree}}
	}
	cases := []struct {
		name  string
		model generate.Model
		steps int
	}{
		{"148x222", cohort(148, 3), 111},
		{"ring100x400", &generate.WattsStrogatz{Nodes: 100, Neighbors: 8, Beta: 0.1}, 200},
		{"1000x1500", cohort(1000, 3), 750},
		{"1000x10000", cohort(1000, 20), 5000},
		{"100000x300000", &generate.BarabasiAlbert{Nodes: 100_000, Attach: 3}, 150_000},
	}
	for _, c := range cases {
		var g *graph.Graph
		for _, method := range []string{"move", "endpoint", "swap"} {
			b.Run(c.name+"/"+method, func(b *testing.B) {
				if g == nil {
					g = draw(b, c.model, 1)
				}
				r, rng := load(b, method, true, g), rand.New(rand.NewPCG(1, 2))
				b.ReportAllocs()
				for b.Loop() {
					r.Reset()
					if err := r.Step(rng, c.steps); err != nil {
						b.Fatal(err)
					}
					r.Graph()
				}
			})
		}
	}
}
