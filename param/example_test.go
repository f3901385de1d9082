package param_test

import (
	"fmt"
	"math"

	"github.com/runexp/runexp/param"
)

func ExampleSettings() {
	type window struct {
		From float64 `key:"from"`
	}
	type common struct {
		Tags []string `key:"tags"`
	}
	fmt.Println(param.Settings(&struct {
		common
		Window *window           `key:"window"`
		Unset  *int              `key:"unset"`
		Labels map[string]string `key:"labels"`
		Hidden int
	}{common: common{[]string{"x", "y"}}, Window: &window{math.Copysign(0, -1)}, Labels: map[string]string{"b": "2", "a": "1"}}))
	// Output: [{tags [x, y]} {window.from 0} {labels {a: 1, b: 2}}]
}

func ExampleSuggest() {
	known := []string{"nodes", "realizations", "p"}
	for _, typed := range []string{"Nodes", "realisations", "real", "q"} {
		fmt.Println(param.Suggest(typed, known))
	}
	// Output:
	// did you mean "nodes"?
	// did you mean "realizations"?
	// did you mean "realizations"?
	// choose from nodes, realizations, p
}
