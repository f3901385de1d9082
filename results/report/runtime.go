package report

import (
	"context"
	"slices"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/results/report/internal/figure"
)

func startingPoint(row table.Row) string {
	if row.Bool("prepared") {
		return "original prepared"
	}
	return "from scratch"
}

func (a *analysis) readRuntime(ctx context.Context) error {
	a.seconds = map[string][]float64{}
	var medians []observation
	err := a.copyTable(ctx, table.Runtime, "Time to compare one pair of graphs", []field{
		nameField("Metric", "metric"),
		{nameColumn("Start"), func(row table.Row) doc.Cell { return doc.Cell{Text: startingPoint(row)} }},
		numberField("Pairs", "pairs", exact),
		numberField("Median", "median_s", duration),
		numberField("Mean", "mean_s", duration),
		rangeField("5th to 95th pct.", "p05_s", "p95_s", duration),
	}, func(point int, row table.Row) {
		metric, median := row.Text("metric"), row.Number("median_s")
		if !row.Bool("prepared") && median > 0 {
			a.seconds[metric] = append(a.seconds[metric], median)
		}
		medians = append(medians, observation{point: point, metric: metric, series: startingPoint(row),
			Estimate: figure.Estimate{Value: 1e3 * median, Low: 1e3 * row.Number("p05_s"), High: 1e3 * row.Number("p95_s")}})
	})
	if err != nil || a.gallery == nil {
		return err
	}
	a.drawSweep("Median time (ms)", "with the 5th to 95th percentiles", medians, false)
	return a.drawSamples(ctx, table.Samples, "seconds", startingPoint, func(point int, s *samples) {
		chart := figure.Violins{XLabel: "Time for one pair (log scale)", Rows: s.metrics.list, Series: s.parts.list, Seconds: s.values}
		a.drawFacet("runtime", point, chart, "Time to compare one pair of graphs. Each violin spans the measured times; its bar is the median.")
	})
}

// samples is a column of values at one point of the sweep, split by metric and once more.
type samples struct {
	metrics, parts names
	values         [][][]float64 // [metric][part]
}

// drawSamples gathers a column of a table for each facet, and hands it to draw.
func (a *analysis) drawSamples(ctx context.Context, source table.Schema, column string, part func(table.Row) string, draw func(point int, s *samples)) error {
	facets, s := a.facets(), new(samples)
	return a.scan(ctx, source, func(point int, row table.Row) {
		if slices.Contains(facets, point) {
			values := slot(slot(&s.values, s.metrics.number(row.Text("metric"))), s.parts.number(part(row)))
			*values = append(*values, row.Number(column))
		}
	}, func(point int) {
		if s.values != nil {
			draw(point, s)
			s = new(samples)
		}
	})
}
