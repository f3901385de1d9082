package report

import (
	"context"
	"math"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/figure"
)

func (a *analysis) readContrast(ctx context.Context) error {
	fields := []field{
		nameField("Metric", "metric"),
		nameField("Group", "group"),
		numberField("Pairs", "pairs", exact),
		numberField("Mean", "mean", rounded),
		numberField("SD", "sd", rounded),
	}
	caption := "Distances within the null model"
	if len(a.Groups) > 1 {
		fields, caption = append(fields, numberField("z", "z", rounded)), caption+", the first group, and from it to each other group"
		a.ranking = &ranking{quantity: "Contrast (z)", noun: "contrast", format: rounded, untested: true, anchors: []float64{0, 2},
			meaning: "how many of the null model's standard deviations a group lies from it"}
	}
	var means []observation
	groups := make([]names, len(a.in.Spec.Points))
	err := a.copyTable(ctx, table.Contrast, caption, fields, func(point int, row table.Row) {
		group := row.Text("group")
		isNull := groups[point].number(group) == 0
		means = append(means, observation{point: point, metric: row.Text("metric"), series: group, Estimate: plusOrMinus(row.Number("mean"), row.Number("sd"))})
		if a.ranking != nil && !isNull {
			a.ranking.add(point, row, alone(row.Number("z")), math.NaN(), false)
		}
	})
	if err != nil || a.gallery == nil {
		return err
	}
	a.drawSweep("Mean distance", "with one standard deviation on each side", means, false)
	group := func(row table.Row) string { return row.Text("group") }
	return a.drawSamples(ctx, table.Pairs, "distance", group, func(point int, s *samples) {
		rows := groups[point].list // in full, since a group whose pairs were all refused has no samples
		chart := figure.Boxes{XLabel: "Distance to a graph of " + rows[0], Rows: rows, Titles: s.metrics.list}
		for metric, parts := range s.values {
			for part, values := range parts {
				*slot(slot(&chart.Values, metric), groups[point].number(s.parts.list[part])) = values
			}
		}
		a.drawFacet("contrast", point, chart, caption+". Boxes show the median and quartiles, and whiskers reach the last value "+
			"within 1.5 interquartile ranges. The shaded band is the null model's box.")
	})
}
