package report

import (
	"strings"

	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/results/report/internal/figure"
	"github.com/runexp/runexp/spec"
)

// mergeWarnings makes one of the warnings that differ only in the metric that they name.
func mergeWarnings(warnings []string, metrics []spec.Metric) []string {
	var patterns names
	var merged []string
	var others [][]string
	for _, warning := range warnings {
		padded, named := " "+warning+" ", ""
		for _, metric := range metrics {
			if len(metric.Name) > len(named) && strings.Contains(padded, " "+metric.Name+" ") {
				named = metric.Name
			}
		}
		if i := patterns.number(strings.Replace(padded, " "+named+" ", "\x00", 1)); i == len(merged) {
			merged, others = append(merged, warning), append(others, nil)
		} else {
			others[i] = append(others[i], named)
		}
	}
	for i, metrics := range others {
		if metrics != nil {
			merged[i] += " The same goes for " + words.List(metrics) + "."
		}
	}
	return merged
}

// warnings gathers every analysis's warnings in one section.
func warnings(in Input, analyses []*analysis, figures *gallery) doc.Section {
	section := doc.Section{Title: "Warnings"}
	var synthetic names
	var labels []string
	for _, a := range analyses {
		for _, warning := range a.Warnings {
			section.Blocks = append(section.Blocks, doc.Warning(a.Name+": "+warning))
		}
		for _, group := range a.Groups {
			labels = append(labels, group.Name)
			if group.Synthetic {
				synthetic.number(group.Name)
			}
		}
		for _, metric := range a.at(0).Metrics {
			labels = append(labels, metric.Name)
		}
	}
	if synthetic.list != nil {
		section.Blocks = append(section.Blocks, doc.Warning("The graphs of "+words.Some(synthetic.list, 12)+
			" are synthetic: they were drawn from a model, and results on them describe that model."))
	}
	for _, point := range in.Spec.Points {
		labels = append(labels, point.Sweep...)
	}
	if len(figures.formats) > 1 && strings.ContainsFunc(doc.Visible(strings.Join(labels, "")), figure.LacksGlyph) {
		section.Blocks = append(section.Blocks, doc.Warning("The PDF and PNG figures show characters that their font lacks as codes in boxes. "+
			"The SVG figures keep them as text, so convert those instead."))
	}
	return section
}
