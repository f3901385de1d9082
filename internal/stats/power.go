package stats

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// ErrTooFewSubjects marks a test that more permutations would not help.
var ErrTooFewSubjects = errors.New("it needs more subjects")

// CanReject returns an error if no data could make the test reject, in a family of that many tests.
func (t *Tester) CanReject(family int) error {
	factor, corrected, otherCure := 1.0, "", ""
	if family > 1 && (t.Correction == Bonferroni || t.Correction == Holm) {
		factor, corrected, otherCure = float64(family), fmt.Sprintf(" (%s over %d tests)", t.Correction, family), ", or a smaller family"
	}
	var least, leastOfDesign float64
	switch {
	case t.shuffles != nil:
		leastOfDesign = t.shuffles.leastExactP(t.Alternative == TwoSided)
		if least = leastOfDesign; !t.shuffles.exact {
			least = t.null().p(0)
		}
	case t.ranks != nil:
		least = t.ranks.leastP(t.newWorkspace())
		leastOfDesign = least
	}
	if t.Rejects(factor * least) {
		return nil
	}
	fault := fmt.Sprintf("the test could never reject: p must be at most %.3g%s", t.Alpha/factor, corrected)
	if !t.Rejects(factor * leastOfDesign) {
		sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(t.model.Sizes), "[]"), " ", " and ")
		return fmt.Errorf("%s, and no permutation of groups of %s gives a p below %.3g; %w or a larger alpha%s",
			fault, sizes, leastOfDesign, ErrTooFewSubjects, otherCure)
	}
	return fmt.Errorf("%s, and %d permutations give no p below 1/%d; it needs at least %.0f permutations%s",
		fault, t.Permutations, t.Permutations+1, math.Ceil(factor/t.Alpha*(1-Rounding))-1, otherCure)
}

// leastExactP is the share of all arrangements that tie with the most extreme one. Without a
// direction, groups of the same size in every block can trade places and leave the statistic as it is.
func (a *arrangements) leastExactP(twoSided bool) float64 {
	ties := 1.0
	if twoSided && len(a.design.Covariates) == 0 {
		groupOf := a.design.labels()
		counts := make([][]int, len(a.design.Sizes))
		for _, block := range a.blocks {
			for g := range counts {
				counts[g] = append(counts[g], 0)
			}
			for _, i := range block {
				sizes := counts[groupOf[i]]
				sizes[len(sizes)-1]++
			}
		}
		alike := map[string]float64{}
		for _, sizes := range counts {
			alike[fmt.Sprint(sizes)]++
			ties *= alike[fmt.Sprint(sizes)]
		}
	}
	if math.IsInf(a.distinct, 1) {
		return 0
	}
	return ties / a.distinct
}
