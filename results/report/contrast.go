package report

import (
	"context"
	"math"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/figure"
)

func (a *analysis) readContrast(ctx context.Context) error {
	if len(a.Groups) > 1 {
		a.ranking = &ranking{quantity: "Contrast (z)", noun: "contrast", format: rounded, untested: true,
			meaning: "how many of the null model's standard deviations a group lies from it"}
	}
	var means []observation
	var null string
	err := a.copyTable(ctx, table.Contrast, "Distances from the null model, the first group, to itself and to each other group", []field{
		nameField("Metric", "metric"),
		nameField("Group", "group"),
		numberField("Pairs", "pairs", exact),
		numberField("Mean", "mean", rounded),
		numberField("SD", "sd", rounded),
		numberField("z", "z", rounded),
	}, func(point int, row table.Row) {
		group := row.Text("group")
		if len(means) == 0 || means[len(means)-1].point != point {
			null = group
		}
		means = append(means, observation{point: point, metric: row.Text("metric"), series: group, Estimate: plusOrMinus(row.Number("mean"), row.Number("sd"))})
		if a.ranking != nil && group != null {
			a.ranking.add(point, row, plusOrMinus(row.Number("z"), math.NaN()), math.NaN(), false)
		}
	})
	if err != nil || a.gallery == nil {
		return err
	}
	a.drawSweep("Mean distance", "with one standard deviation on each side", means, false)
	group := func(row table.Row) string { return row.Text("group") }
	return a.drawSamples(ctx, table.Pairs, "distance", group, func(point int, s *samples) {
		chart := figure.Boxes{XLabel: "Distance to a graph of " + s.parts.list[0], Rows: s.parts.list, Titles: s.metrics.list, Values: s.values}
		a.drawFacet("contrast", point, chart, "Distances from the null model (grey) to itself and to each other group. "+
			"Boxes show the median and quartiles, whiskers reach the last value within 1.5 interquartile ranges, and the shaded band is the null model's box.")
	})
}

func plusOrMinus(value, deviation float64) figure.Estimate {
	return figure.Estimate{Value: value, Low: value - deviation, High: value + deviation}
}
