package results_test

import (
	"fmt"

	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/spec"
)

func ExampleCheck() {
	analysis := &spec.Analysis{Type: spec.Discriminability, Test: &spec.Test{
		Type: "permutation", Statistic: "welch", Permutations: 500, Correction: "bonferroni", Alternative: "two_sided", Alpha: 0.05,
	}}
	groups := []results.Group{
		{Name: "patient", Subjects: make([]results.Subject, 23)},
		{Name: "control", Subjects: make([]results.Subject, 23)},
	}
	fmt.Println(results.Check(analysis, groups, 222, 1))
	// Output:
	// the test could never reject: p must be at most 0.000225 (bonferroni over 222 tests), and 500 permutations give no p below 1/501; it needs at least 4439 permutations, or a smaller family
}
