package results

import (
	"errors"
	"fmt"
	"slices"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/spec"
)

// Check reports, before any work is done, why an analysis could not give an answer on these groups.
// levels counts its distinct, non-zero step counts, and points the points of the sweep.
func Check(a *spec.Analysis, groups []Group, levels, points int) error {
	for _, group := range groups {
		if len(group.Subjects) == 0 && a.Type != spec.Contrast {
			return fmt.Errorf("group %s has no subjects", group.Name)
		}
	}
	all := members(groups)
	switch {
	case len(groups) < 2 && a.Type == spec.Discriminability:
		return fmt.Errorf("a discriminability analysis compares at least two groups, and this one has %d; list more under groups, or split a dataset with subjects.group", len(groups))
	case len(groups) < 2 && a.Posthoc:
		return errors.New("posthoc compares pairs of groups, and there is only one; list more under groups, or leave posthoc out")
	case a.Type == spec.Discriminability:
		return checkDiscriminability(a, all, levels, points)
	case a.Type == spec.Pairwise && len(all) < 2:
		return errors.New("a pairwise analysis needs at least two graphs; add a group, or raise a generator's count")
	case a.Type == spec.Pairwise && len(groups) > 1:
		return checkPairwise(a, all, points)
	}
	return nil
}

func checkDiscriminability(a *spec.Analysis, all cohort, levels, points int) error {
	if levels == 0 {
		return errors.New("every level comes to 0 steps, so there is nothing to test; raise the steps or fractions")
	}
	tester, err := all.tester(a.Test, 0)
	if err != nil {
		return err
	}
	return tester.CanReject(levels * familyWidth(a, points))
}

// checkPairwise lets small groups through: their distances are worth having, and the report warns.
func checkPairwise(a *spec.Analysis, all cohort, points int) error {
	switch {
	case a.Test.Type != stats.Permutation:
		return fmt.Errorf("distances between graphs are not independent, so a %s test does not apply to them; use type: permutation", a.Test.Type)
	case a.Test.Alternative != stats.TwoSided:
		return fmt.Errorf("PERMANOVA has no direction, so alternative: %s does not apply; leave it out", a.Test.Alternative)
	}
	tester, err := all.distanceTester(a.Test, 0)
	if err == nil {
		family := 1
		if k := len(all.sizes()); a.Posthoc {
			family = k * (k - 1) / 2 * familyWidth(a, points)
		}
		err = tester.CanReject(family)
	}
	if errors.Is(err, stats.ErrTooFewSubjects) {
		return nil
	}
	return err
}

// familyWidth is how many metrics and points one corrected family spans.
func familyWidth(a *spec.Analysis, points int) int {
	width := 1
	if across(a.Test, "metrics") {
		width *= len(a.Metrics)
	}
	if across(a.Test, "sweep") {
		width *= points
	}
	return width
}

func across(test *spec.Test, what string) bool { return slices.Contains(test.Across, what) }
