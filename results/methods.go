package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/spec"
)

// method is one way in which an analysis's test ran. A sweep can give it several.
type method struct {
	test, family      string
	at                string // the first point that used it
	smallest, largest int    // of its families
	parts             int
}

// method returns the index of a method, which it adds if it is new.
func (a *analysis) method(p *spec.Point, test, family string) int {
	i := slices.IndexFunc(a.methods, func(m method) bool { return m.test == test && m.family == family })
	if i < 0 {
		i, a.methods = len(a.methods), append(a.methods, method{test: test, family: family, at: a.place(p)})
	}
	return i
}

func (m *method) note(family *stats.Family) {
	if size := family.Size(); size > 0 && (m.smallest == 0 || size < m.smallest) {
		m.smallest = size
	}
	m.largest, m.parts = max(m.largest, family.Size()), max(m.parts, family.Parts())
}

func (m method) String() string {
	text := m.test
	switch {
	case m.family == "":
		return text
	case m.largest < 2:
		text += " " + m.family + "."
	case m.smallest == m.largest:
		text += fmt.Sprintf(" %s (a family of %d tests).", m.family, m.largest)
	default:
		text += fmt.Sprintf(" %s (families of %d to %d tests).", m.family, m.smallest, m.largest)
	}
	if m.parts > 1 {
		text += fmt.Sprintf(" A family spans up to %d different sets of permutations; the maximum was taken within each, and Bonferroni's correction applied between them.", m.parts)
	}
	return text
}

// describe words the analysis's methods for AnalysisOutcome.Test.
func (a *analysis) describe() string {
	const most = 6
	if len(a.methods) == 1 {
		return a.methods[0].String()
	}
	var parts []string
	for i, m := range a.methods {
		if i == most {
			parts = append(parts, fmt.Sprintf("The sweep holds %d further variants of the test.", len(a.methods)-most))
			break
		}
		parts = append(parts, fmt.Sprintf("At %s and points like it: %s", m.at, m))
	}
	return strings.Join(parts, " ")
}

// statisticNames holds the names for two groups, for more, for two paired ones and for more of those.
var statisticNames = map[string][4]string{
	stats.Welch:            {"Welch's t", "Welch's F", "the paired t", "the repeated-measures F"},
	stats.Student:          {"Student's t", "the one-way ANOVA F", "the paired t", "the repeated-measures F"},
	stats.MannWhitney:      {"the Mann-Whitney U", "the Kruskal-Wallis H", "Wilcoxon's signed-rank sum", "Friedman's χ²"},
	stats.MeanDifference:   {0: "the difference of means", 2: "the mean of the paired differences"},
	stats.MedianDifference: {0: "the difference of medians", 2: "the median of the paired differences"},
}

func describeLevelTest(test *spec.Test, tester *stats.Tester, all cohort) string {
	form, direction := 0, ", two-sided"
	if len(all.sizes()) > 2 {
		form, direction = 1, ""
	}
	if test.Paired != "" {
		form += 2
	}
	if test.Alternative != stats.TwoSided {
		direction = fmt.Sprintf(", one-sided (%s %s than %s)", all[0].groupName, test.Alternative, all[len(all)-1].groupName)
	}
	kind := "a test"
	if test.Type == stats.Permutation {
		kind = "a permutation test"
	}
	return fmt.Sprintf("At each level, the subjects' mean distances were compared between groups by %s of %s%s, at α = %g.%s",
		kind, statisticNames[tester.Statistic][form], direction, test.Alpha, describeDesign(test, tester, all))
}

func describeDistanceTest(test *spec.Test, tester *stats.DistanceTester, all cohort) string {
	return "The groups were compared by PERMANOVA on the distances, and their dispersions by a permutation F test on each subject's distance from its group's centroid, " +
		"without a correction for the number of metrics." + describeDesign(test, tester.Tester, all)
}

func describeDesign(test *spec.Test, tester *stats.Tester, all cohort) (text string) {
	switch n, exact := tester.Arrangements(); {
	case exact:
		text = fmt.Sprintf(" All %d distinct permutations were used, and p is the share that were at least as extreme.", n)
	case tester.Raw:
		text = fmt.Sprintf(" Of m = %d random permutations, b were at least as extreme, and p = b/m, which is not a valid p-value.", n)
	case n > 0:
		text = fmt.Sprintf(" Of m = %d random permutations, b were at least as extreme, and p = (b+1)/(m+1).", n)
	case test.Type == stats.MannWhitney:
		text = " The p-values are exact for two small groups without ties, and otherwise asymptotic with a correction for ties."
	}
	if test.Paired != "" {
		text += fmt.Sprintf(" Subjects were matched across groups by %s.", test.Paired)
	}
	if test.Strata != "" {
		text += fmt.Sprintf(" Labels were permuted within the values of %s.", test.Strata)
	}
	var covariates []string
	for _, name := range test.Covariates {
		if _, categorical, _ := all.covariate(name); categorical {
			covariates = append(covariates, name+" (categorical)")
		} else {
			covariates = append(covariates, name+" (numeric)")
		}
	}
	if tester.Adjusted() {
		text += fmt.Sprintf(" The Freedman-Lane method adjusted for %s.", words.List(covariates))
	}
	return text
}

// describeFamily words a correction over some kind of tests, without a final full stop.
func describeFamily(test *spec.Test, correction, tests string) string {
	if correction == stats.None {
		return "No correction was made for the number of " + tests
	}
	name := map[string]string{
		stats.Max:        "the single-step maximum statistic of Westfall and Young",
		stats.Holm:       "Holm's method",
		stats.Bonferroni: "Bonferroni's method",
		stats.FDR:        "the false discovery rate of Benjamini and Hochberg",
	}[correction]
	family := "the " + tests + " of each metric"
	if across(test, "metrics") {
		family = "the " + tests + " of all metrics together"
	}
	if across(test, "sweep") {
		family += ", over the whole sweep"
	}
	return fmt.Sprintf("The p-values were corrected by %s across %s", name, family)
}
