package results

import (
	"fmt"
	"math"
	"slices"
	"strings"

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
		var cells []string
		for i, column := range a.sweep {
			cells = append(cells, column.Name+" = "+p.Sweep[i])
		}
		text += " (First seen at " + strings.Join(cells, ", ") + ".)"
	}
	a.outcome.Warnings = append(a.outcome.Warnings, text)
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

// differing lists the groups' means of a count, or returns "" if they are all the same.
func differing(groups []Group, count func(Subject) int) string {
	var means []float64
	var texts []string
	for _, group := range groups {
		sum := 0
		for _, s := range group.Subjects {
			sum += count(s)
		}
		mean := float64(sum) / float64(max(1, len(group.Subjects)))
		means, texts = append(means, mean), append(texts, fmt.Sprintf("%.10g in %s", math.Round(100*mean)/100, group.Name))
	}
	if len(slices.Compact(means)) < 2 {
		return ""
	}
	return strings.Join(texts, ", ")
}

// warnAboutRefusals returns how many of a metric's values are missing, and warns if any are.
func (a *analysis) warnAboutRefusals(p *spec.Point, metric string, values ...[]float64) int {
	refused, total := 0, 0
	for _, part := range values {
		total += len(part)
		for _, x := range part {
			if math.IsNaN(x) {
				refused++
			}
		}
	}
	if refused > 0 {
		a.warn(p, metric, "%s refused %d of %d pairs. They are left out, so its results describe only the pairs that it accepts.", metric, refused, total)
	}
	return refused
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
