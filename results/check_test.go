package results

import (
	"strings"
	"testing"

	"github.com/runexp/runexp/spec"
)

func TestCheck(t *testing.T) {
	withAge := func(age string) []Group {
		groups := groupsOf(9, 9)
		groups[1].Subjects[2].Columns["age"] = age
		return groups
	}
	generated := groupsOf(9, 9)
	generated[1].Subjects[0].Columns = nil
	type test = spec.Test
	two, three, age := groupsOf(23, 23), groupsOf(9, 9, 9), func(t *test) { t.Covariates = []string{"age"} }
	const levels, pairs = spec.Discriminability, spec.Pairwise
	for _, c := range []struct {
		kind   string
		groups []Group
		change func(*test)
		want   string
	}{
		{levels, two, func(t *test) { t.Covariates, t.Strata = []string{"age", "sex"}, "sex" }, ""},
		{levels, two, func(t *test) { t.Covariates, t.Paired = []string{"sex"}, "family" }, ""},
		{levels, two, func(t *test) { t.Correction, t.Permutations = "bonferroni", 500 }, "at least 4439 permutations"},
		{levels, two, func(t *test) { t.Correction, t.Across = "holm", []string{"metrics", "sweep"} }, "at least 26639 permutations"},
		{levels, groupsOf(9), func(*test) {}, "at least two groups"},
		{levels, groupsOf(9, 0), func(*test) {}, "group b has no subjects"},
		{levels, groupsOf(90, 1), func(*test) {}, "too small to have a variance"},
		{levels, groupsOf(3, 3), func(*test) {}, "more subjects"},
		{levels, two, func(t *test) { t.Type = "welch" }, "max needs permutations"},
		{levels, two, func(t *test) { t.Type, t.Correction, t.Strata = "welch", "holm", "sex" }, "cannot take strata"},
		{levels, three, func(t *test) { t.Alternative = "less" }, "needs two groups"},
		{levels, three, func(t *test) { t.Statistic = "mean_difference" }, "needs two groups"},
		{levels, two, func(t *test) { age(t); t.Statistic = "median_difference" }, "cannot be adjusted"},
		{levels, two, func(t *test) { t.Paired = "famly" }, `did you mean "family"?`},
		{levels, groupsOf(9, 10), func(t *test) { t.Paired = "family" }, `once in every group, unlike "9"`},
		{levels, two, func(t *test) { t.Paired, t.Strata = "family", "sex" }, "leave strata out"},
		{levels, two, func(t *test) { t.Strata = "arm" }, "nothing to permute"},
		{levels, two, func(t *test) { t.Covariates = []string{"arm"} }, "determine the groups"},
		{levels, generated, age, "group b has no subjects table"},
		{levels, withAge("NA"), age, `"age" has no value for b3`},
		{levels, withAge("31y"), age, `but also "31y" for b3`},
		{pairs, groupsOf(2, 2), func(*test) {}, ""},
		{pairs, groupsOf(1), func(*test) {}, "at least two graphs"},
		{pairs, two, func(t *test) { t.Permutations = 9 }, "at least 19 permutations"},
		{pairs, two, func(t *test) { t.Type = "welch" }, "not independent"},
		{pairs, two, func(t *test) { t.Alternative = "less" }, "no direction"},
	} {
		a := analysisOf(c.kind, "m", "n")
		c.change(a.Test)
		if err := Check(a, c.groups, 222, 3); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s under %+v: got %v, want %q", c.kind, a.Test, err, c.want)
		}
	}
}
