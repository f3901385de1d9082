package formula_test

import (
	"fmt"
	"log"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/formula"
)

func Example() {
	shift, err := formula.Compile("norm(sort(degree(a)) - sort(degree(b)), 1)")
	if err != nil {
		log.Fatal(err)
	}
	path, _ := graph.New(4, []graph.Link{{U: 0, V: 1, Weight: 1}, {U: 1, V: 2, Weight: 1}, {U: 2, V: 3, Weight: 1}})
	star, _ := graph.New(4, []graph.Link{{U: 0, V: 1, Weight: 1}, {U: 0, V: 2, Weight: 1}, {U: 0, V: 3, Weight: 1}})
	fmt.Println(metrics.Distance(shift, path, star))
	// Output: 2 <nil>
}

func ExampleCompile_error() {
	_, err := formula.Compile("norm(degre(a) - degree(b))")
	fmt.Println(err)
	// Output: expr: unknown function "degre"; did you mean "degree"?
}
