package spec

import (
	"errors"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/param"
)

// Test is a statistical test between groups, with every default filled in.
type Test struct {
	Name         string
	Type         string   `key:"type" enum:"permutation,welch,mann_whitney" doc:"The kind of test."`
	Statistic    string   `key:"statistic" enum:"welch,t,mean_difference,median_difference" doc:"What a permutation test permutes."`
	Permutations int      `key:"permutations" doc:"How many permutations to draw. Where there are no more than that, all are used."`
	Correction   string   `key:"correction" enum:"max,holm,bonferroni,fdr,none" doc:"The correction for multiple tests. Default: max for permutations, otherwise holm."`
	Across       []string `key:"across" enum:"levels,metrics,sweep" doc:"The family that the correction covers."`
	Alternative  string   `key:"alternative" enum:"two_sided,less,greater" doc:"The direction tested, for the first group against the second."`
	Alpha        float64  `key:"alpha" doc:"Reject where the adjusted p is at most this."`
	Paired       string   `key:"paired" doc:"The column of the subjects table that pairs subjects across groups."`
	Strata       string   `key:"strata" doc:"The column of the subjects table within whose values labels are permuted."`
	Covariates   []string `key:"covariates" doc:"Columns of the subjects table to adjust for, by the Freedman-Lane method."`
	PValue       string   `key:"p_value" enum:"valid,raw" doc:"raw counts b/m of a sample of permutations, to rerun a paper as written; the result is not valid."`
	At           Place
}

const maxPermutations = 10_000_000

// defaultTest leaves the correction open, since it follows from the type.
func defaultTest() *Test {
	return &Test{
		Type: "permutation", Statistic: "welch", Permutations: 9999, Across: []string{"levels"},
		Alternative: "two_sided", Alpha: 0.05, PValue: "valid",
	}
}

// Validate checks what can be checked without the groups.
func (t *Test) Validate() error {
	permutes := t.Type == "permutation"
	return errors.Join(
		param.Require(t.Permutations >= 1 && t.Permutations <= maxPermutations, "permutations", "must be from 1 to %d", maxPermutations),
		param.Require(t.Alpha > 0 && t.Alpha < 1, "alpha", "must lie between 0 and 1, such as 0.05"),
		param.Require(permutes || t.Correction != "max", "correction", "max needs `type: permutation`; use holm here"),
		param.Require(permutes || t.PValue != "raw", "p_value", "raw needs `type: permutation`"),
	)
}

func (l *loader) test(key, node *yaml.Node) *Test {
	t := defaultTest()
	t.Name, t.At = key.Value, l.place(key)
	l.decode(node, fmt.Sprintf("test %q", t.Name), t)
	return t.completed()
}

func (t *Test) completed() *Test {
	switch {
	case t.Correction != "":
	case t.Type == "permutation":
		t.Correction = "max"
	default:
		t.Correction = "holm"
	}
	// The levels always belong to the family.
	t.Across = slices.Compact(slices.Sorted(slices.Values(append(t.Across, "levels"))))
	return t
}
