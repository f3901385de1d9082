package results

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/spec"
)

// warn records a warning. Of those with the same format and topic, only the first is kept.
func (a *analysis) warn(p *spec.Point, topic, format string, args ...any) {
	if a.warned[topic+format] {
		return
	}
	a.warned[topic+format] = true
	text := fmt.Sprintf(format, args...)
	if p != nil && len(a.sweep) > 0 {
		text += " (First seen at " + a.place(p) + ".)"
	}
	a.outcome.Warnings = append(a.outcome.Warnings, text)
}

// place names a point of the sweep.
func (a *analysis) place(p *spec.Point) string {
	var cells []string
	for i, column := range a.sweep {
		cells = append(cells, column.Name+" = "+p.Sweep[i])
	}
	return strings.Join(cells, ", ")
}

func (a *analysis) warnAboutTest(p *spec.Point, of *spec.Analysis, tester *stats.Tester, all cohort) {
	if _, exact := tester.Arrangements(); tester.Raw && !exact {
		a.outcome.Invalid = true
		a.warn(p, "", "These results are not valid: p_value: raw leaves the observed grouping out of the count, so p can be 0 and false findings are more common than α.")
	}
	if len(of.Test.Covariates) > 0 && !tester.Adjusted() {
		a.warn(p, "", "The covariates are the same for all subjects, or within every pair, so there is nothing to adjust for.")
	}
	if of.Type != spec.Discriminability {
		return
	}
	sizes := all.sizes()
	pools := tester.Statistic != stats.Welch && of.Test.Paired == ""
	if smallest, largest := slices.Min(sizes), slices.Max(sizes); pools && largest > 2*smallest {
		a.warn(p, "", "With groups of %d and %d subjects, %s also responds to a difference in spread; welch allows for one.", smallest, largest, tester.Statistic)
	}
	if unscaled := tester.Statistic == stats.MeanDifference || tester.Statistic == stats.MedianDifference; unscaled && tester.Correction == stats.Max {
		a.warn(p, "", "%s is in the metric's own units, so under the max correction the tests with the widest spread hide the others; welch and t weigh them alike.", tester.Statistic)
	}
}

func (a *analysis) warnAboutLevels(p *spec.Point, of *spec.Analysis, m *Profiles, tested int) {
	if tested < len(m.Levels) {
		a.warn(p, "", "%d of the %d levels round to no further steps, and are not tested.", len(m.Levels)-tested, len(m.Levels))
	}
	if m.Realizations == 1 {
		a.warn(p, "", "With one realization there is nothing to resample, so discriminability has no interval, and another seed may give a very different figure.")
	}
	if of.Test.Correction == stats.None && tested > 1 {
		a.warn(p, "", "The p-values are not corrected: about %.3g%% of levels reject by chance alone, and p_global is not a p-value.", 100*of.Test.Alpha)
	}
}

func (a *analysis) warnAboutGroups(p *spec.Point, of *spec.Analysis, groups []Group) {
	if of.Type == spec.Runtime {
		return
	}
	if means := differing(groups, func(s Subject) int { return s.Links }); means != "" {
		a.warn(p, "", "The groups differ in link count (on average %s), and that alone can separate them.", means)
	}
	if means := differing(groups, func(s Subject) int { return s.Nodes }); means != "" {
		a.warn(p, "", "The groups differ in node count (on average %s), and that alone can separate them.", means)
	}
	if means := differing(groups, func(s Subject) int { return s.Components }); means != "" {
		a.warn(p, "", "The groups differ in their number of components (on average %s), which many distances respond to.", means)
	}
}

// differing lists the groups' means of a count, or returns "" if each gap is negligible beside
// the spread within one of its two groups, as between random graphs of one density.
func differing(groups []Group, count func(Subject) int) string {
	const negligible = 0.2 // standard deviations
	var means, spreads []float64
	var texts []string
	for _, group := range groups {
		counts := make([]float64, max(1, len(group.Subjects)))
		for i, s := range group.Subjects {
			counts[i] = float64(count(s))
		}
		mean, spread := stat.PopMeanStdDev(counts, nil)
		means, spreads = append(means, mean), append(spreads, spread)
		texts = append(texts, fmt.Sprintf("%.10g in %s", math.Round(100*mean)/100, group.Name))
	}
	for i := range means {
		for j := range i {
			if math.Abs(means[i]-means[j]) > negligible*max(spreads[i], spreads[j]) {
				return strings.Join(texts, ", ")
			}
		}
	}
	return ""
}

func (a *analysis) warnAboutValues(p *spec.Point, metric string, values ...[]float64) {
	refused, negative, total := 0, 0, 0
	for _, part := range values {
		refused, total = refused+count(part, math.IsNaN), total+len(part)
		negative += count(part, func(x float64) bool { return x < -stats.Rounding })
	}
	if negative > 0 {
		a.warn(p, metric, "%s is negative for %d of %d pairs, so it is no distance: normalize, PERMANOVA and the embedding assume one.", metric, negative, total)
	}
	if refused > 0 {
		a.warn(p, metric, "%s refused %d of %d pairs. They are left out, so its results describe only the pairs that it accepts.", metric, refused, total)
	}
}

// present appends to kept the values that were not refused.
func present(kept, values []float64) []float64 {
	for _, x := range values {
		if !math.IsNaN(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

func sizes(groups []Group) []GroupSize {
	var sizes []GroupSize
	for _, group := range groups {
		size := GroupSize{Name: group.Name, Synthetic: group.Synthetic, Subjects: len(group.Subjects)}
		for i, s := range group.Subjects {
			if i == 0 {
				size.MinNodes, size.MinLinks = s.Nodes, s.Links
			}
			size.MinNodes, size.MaxNodes = min(size.MinNodes, s.Nodes), max(size.MaxNodes, s.Nodes)
			size.MinLinks, size.MaxLinks = min(size.MinLinks, s.Links), max(size.MaxLinks, s.Links)
		}
		sizes = append(sizes, size)
	}
	return sizes
}
