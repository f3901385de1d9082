package metrics_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/graph/graphs/gen"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

// The distance between two gonum graphs: a path and a cycle on four nodes.
func Example() {
	path, cycle := simple.NewUndirectedGraph(), simple.NewUndirectedGraph()
	gen.Path(path, gen.IDRange{First: 0, Last: 3})
	gen.Cycle(cycle, gen.IDRange{First: 0, Last: 3})
	a, err := graph.FromGonum(path)
	if err != nil {
		log.Fatal(err)
	}
	b, err := graph.FromGonum(cycle)
	if err != nil {
		log.Fatal(err)
	}

	// A metric is a struct of parameters. The registry gives one that holds the defaults.
	netLSD, err := metrics.Builtins.New("netlsd")
	if err != nil {
		log.Fatal(err)
	}
	for _, metric := range []metrics.Metric{&metrics.Jaccard{}, &metrics.Spectral{Matrix: metrics.Laplacian, P: 1}, netLSD} {
		distance, err := metrics.Distance(metric, a, b)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %.4f\n", metric.Traits().Name, distance)
	}
	// Output:
	// jaccard 0.2500
	// spectral 2.0000
	// netlsd 0.2234
}
