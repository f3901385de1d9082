package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/spec"
)

// methods puts the resolved spec into words, for a paper's methods section.
func methods(in Input, analyses []*analysis) doc.Section {
	opening := []string{fmt.Sprintf("Networks were compared with runexp %s, with random seed %s.", in.Release, seeds(in.Spec))}
	if len(in.Spec.Sweep) > 0 {
		opening = append(opening, describeSweep(in.Spec))
	}
	for _, source := range usedSources(in.Spec.Points[0], analyses) {
		opening = append(opening, describeSource(source))
	}
	var metrics names
	for _, a := range analyses {
		for _, metric := range a.at(0).Metrics {
			metrics.number(describeMetric(metric))
		}
	}
	opening = append(opening, "Distances were measured by "+words.List(metrics.list)+".")

	section := doc.Section{Title: "Methods", Blocks: []doc.Block{doc.Quotation(strings.Join(opening, " "))}}
	said := mentions{}
	for _, a := range analyses {
		section.Blocks = append(section.Blocks, doc.Quotation(a.describe(len(metrics.list), said)))
	}
	return section
}

// mentions holds, for each passage of the methods so far, the analysis that it first described.
type mentions map[string]string

// once returns a passage the first time, and after that a reference to the analysis that had it.
func (m mentions) once(passage, analysis, reference string) string {
	if first, ok := m[passage]; ok {
		return fmt.Sprintf(reference, first)
	}
	m[passage] = analysis
	return passage
}

func describeSweep(s *spec.Spec) string {
	var swept []string
	for i, column := range s.Sweep {
		values := sweptValues(s, i)
		for j, value := range values {
			values[j] = withoutFolders(value)
		}
		if len(values) > 8 {
			swept = append(swept, fmt.Sprintf("%s (%d values from %s to %s)", column.Name, len(values), values[0], values[len(values)-1]))
		} else {
			swept = append(swept, column.Name+" ("+strings.Join(values, ", ")+")")
		}
	}
	return fmt.Sprintf("Each analysis was run at %s of %s; the values below are those at %s.", count(len(s.Points), "setting"), words.List(swept), describePoint(s, 0, -1))
}

// usedSources returns the sources that the analyses draw on, directly, through pools or for their degrees.
func usedSources(point *spec.Point, analyses []*analysis) []*spec.Source {
	used := map[string]bool{}
	var visit func(refs []spec.GroupRef)
	visit = func(refs []spec.GroupRef) {
		for _, ref := range refs {
			used[ref.Name] = true
			if pool := point.Pool(ref.Name); pool != nil {
				visit(pool.Members)
			} else if source := point.Source(ref.Name); source != nil && source.Generator != nil && source.Generator.DegreesFrom != nil {
				visit([]spec.GroupRef{*source.Generator.DegreesFrom})
			}
		}
	}
	for _, a := range analyses {
		visit(a.at(0).Groups)
	}
	return slices.DeleteFunc(slices.Clone(point.Sources), func(s *spec.Source) bool { return !used[s.Name] })
}

func describeSource(source *spec.Source) string {
	g := source.Generator
	if g == nil {
		return describeDataset(source.Name, source.Dataset)
	}
	text := fmt.Sprintf("The synthetic graphs of %s were drawn from the %s model%s", source.Name, g.ModelName, bracketed(settings(g.Model)))
	if g.Connected {
		text += ", and redrawn until connected"
	}
	if g.Shuffle {
		text += "; their node labels were shuffled"
	}
	return text + "."
}

func describeDataset(name string, d *dataset.Dataset) string {
	var steps []string
	step := func(applies bool, text string) {
		if applies {
			steps = append(steps, text)
		}
	}
	if d.Subjects != nil {
		step(d.Subjects.Where != "", "only subjects with "+d.Subjects.Where+" were kept")
	}
	step(d.Missing == "zero", "missing weights were taken as zero")
	step(d.Symmetrize != "", "matrices were made symmetric by the "+d.Symmetrize+" of the two directions")
	step(d.Negative == "abs", "weights were replaced by their absolute values")
	step(d.Negative == "drop", "negative weights were dropped")
	binary := d.Threshold != nil
	if binary {
		steps = append(steps, describeThreshold(d.Threshold))
	}
	if d.Binary != nil {
		binary = *d.Binary
	}
	step(binary, "the graphs were made binary")
	step(!binary, "any weights were kept")
	step(d.Transform != "", "they were rescaled by the "+d.Transform+" transform")
	return "In the dataset " + name + ", " + words.List(steps) + "."
}

func describeThreshold(rule *threshold.Rule) string {
	var size string
	switch {
	case rule.Value != nil:
		return "links of weight at least " + exact(*rule.Value) + " were kept"
	case rule.MeanDegree != nil:
		size = " up to a mean degree of " + exact(*rule.MeanDegree)
	case rule.Density != nil:
		size = " up to a density of " + exact(*rule.Density)
	case rule.Links != nil:
		size = " up to a total of " + strconv.Itoa(*rule.Links)
	}
	if rule.Method == threshold.MST {
		return "each graph was reduced to its maximum spanning tree plus its strongest links" + size
	}
	return "each graph was reduced to its strongest links" + size
}

func describeMetric(metric spec.Metric) string {
	traits := metric.Traits()
	if own, ok := metric.Metric.(param.Describer); ok { // after its definition come versions and hashes
		return metric.Name + bracketed("the "+traits.Name+" "+withoutFolders(own.Describe()[0].Value))
	}
	var notes []string
	if traits.Name != metric.Name {
		notes = append(notes, traits.Name)
	}
	notes = append(notes, settings(metric.Metric), traits.Source)
	return metric.Name + bracketed(notes...)
}

func settings(params any) string {
	var texts []string
	for _, setting := range param.Settings(params) {
		texts = append(texts, setting.Key+" = "+withoutFolders(setting.Value))
	}
	return strings.Join(texts, ", ")
}

// bracketed returns the notes that are not empty, in brackets after a space, or nothing if all are.
func bracketed(notes ...string) string {
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, "; ") + ")"
}

func describeGroups(groups []results.GroupSize) string {
	between := func(low, high int, noun string) string {
		if low == high {
			return count(low, noun)
		}
		return fmt.Sprintf("%d to %s", low, count(high, noun))
	}
	var sizes names
	var alike [][]string
	for _, g := range groups {
		noun := "graph"
		if g.Synthetic {
			noun = "synthetic graph"
		}
		same := slot(&alike, sizes.number(fmt.Sprintf("%s of %s and %s", count(g.Subjects, noun),
			between(g.MinNodes, g.MaxNodes, "node"), between(g.MinLinks, g.MaxLinks, "link"))))
		*same = append(*same, g.Name)
	}
	var texts []string
	for i, size := range sizes.list {
		if len(alike[i]) > 1 {
			size = "each " + size
		}
		texts = append(texts, words.Some(alike[i], 12)+bracketed(size))
	}
	return words.Some(texts, 12)
}

// describe says what the analysis did. It names its metrics only if they are fewer than all.
func (a *analysis) describe(allMetrics int, said mentions) string {
	s := a.at(0)
	text := "The analysis " + a.Name + " covered " + said.once(describeGroups(a.Groups), a.Name, "the same groups as %s")
	if len(s.Metrics) < allMetrics {
		var metrics []string
		for _, metric := range s.Metrics {
			metrics = append(metrics, metric.Name)
		}
		text += ", with " + words.List(metrics)
	}
	sentences := []string{text + "."}
	switch s.Type {
	case spec.Profile, spec.Discriminability:
		sentences = append(sentences, said.once(describeRewiring(s.Rewiring), a.Name, "Graphs were perturbed as in %s."),
			"At each level the distance to the original graph was measured.")
		if s.Normalize {
			sentences = append(sentences, "Each curve was divided by its maximum.")
		}
		if s.Type == spec.Discriminability {
			sentences = append(sentences, "A graph's realizations were averaged into one profile, and discriminability is the percentage of levels at which the groups differ.")
		}
	case spec.Runtime:
		sentences = append(sentences, "Comparisons of pairs of graphs were timed one at a time, both from scratch and with the first graph already prepared.")
	case spec.Pairwise:
		sentences = append(sentences, "The distance between every pair of graphs was measured.")
	case spec.Contrast:
		sentences = append(sentences, "Distances were measured within the first group, the null model, and from it to each other group; "+
			"z is a group's mean distance less the null model's, divided by the null model's standard deviation.")
	}
	if s.Skip {
		sentences = append(sentences, "Pairs that a metric does not accept were left out.")
	}
	if a.Test != "" {
		sentences = append(sentences, said.once(a.Test, a.Name, "The groups were compared as in %s."))
	}
	return strings.Join(sentences, " ")
}

func describeRewiring(r *spec.Rewiring) string {
	text := "Graphs were perturbed in steps, each of which " + map[string]string{
		"move":     "moved one link to a uniformly chosen unlinked pair of nodes",
		"endpoint": "moved one end of a link to a uniformly chosen node",
		"swap":     "exchanged the ends of two random links, preserving all degrees",
		"add":      "added one random link",
		"remove":   "removed one random link",
	}[r.Method]
	if r.Connected {
		text += "; no step could raise the number of connected components"
	}
	levels, unit := r.Steps, " steps"
	if r.Fractions != nil {
		levels, unit = r.Fractions, " steps per link"
	}
	var values []string
	for _, level := range levels.Values {
		values = append(values, exact(level))
	}
	amounts := "The levels were at " + words.List(values) + unit
	if levels.All {
		amounts = "The levels ran from 1 step to as many steps as links"
	} else if len(values) > 6 {
		amounts = fmt.Sprintf("The %d levels ran from %s to %s%s", len(values), values[0], values[len(values)-1], unit)
	}
	return fmt.Sprintf("%s. %s, and %s. Each graph had %s.", text, amounts, map[string]string{
		spec.Independent: "each started from the original graph",
		spec.Nested:      "were read along one trajectory",
		spec.Compound:    "each applied its steps to the previous level's graph",
	}[r.Mode], count(r.Realizations, "realization"))
}
