package report

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/results/report/internal/figure"
)

func (a *analysis) readDiscriminability(ctx context.Context) error {
	a.ranking = &ranking{quantity: "Discriminability (%)", noun: "discriminability", unit: "%", format: onePlace, anchors: []float64{0, 10},
		meaning: "the percentage of rewiring levels at which the groups differ", interval: "5th to 95th percentiles under resampling of the realizations"}
	err := a.copyTable(ctx, table.Discriminability, "The share of levels at which the groups differ", []field{
		nameField("Metric", "metric"),
		numberField("Levels", "levels", exact),
		numberField("Significant", "significant", exact),
		numberField("Percent", "percent", onePlace),
		rangeField("5th to 95th pct.", "percent_low", "percent_high", onePlace),
		a.pField("Global p", "p_global"),
	}, func(point int, row table.Row) {
		a.ranking.add(point, row, figure.Estimate{Value: row.Number("percent"), Low: row.Number("percent_low"), High: row.Number("percent_high")},
			row.Number("p_global"), row.Number("significant") > 0)
	})
	if err != nil || a.gallery == nil {
		return err
	}
	a.drawSweep(a.ranking.quantity, "with the "+a.ranking.interval, a.ranking.observations, true)
	marked, err := a.readTests(ctx)
	if err != nil {
		return err
	}
	facets := a.facets()
	var s summary
	return a.scan(ctx, table.Summary, func(point int, row table.Row) {
		if slices.Contains(facets, point) {
			s.add(row)
		}
	}, func(point int) {
		if s.curves == nil {
			return
		}
		chart := s.chart(a.at(point))
		chart.MarkLabel = "adjusted p ≤ " + exact(a.at(point).Test.Alpha)
		for i, panel := range chart.Panels {
			chart.Panels[i].Marked = marked[point][panel.Title]
		}
		a.drawFacet("profiles", point, chart, profileCaption(chart)+" Dark marks in the strip above flag the levels at which the groups differ.")
		s = summary{}
	})
}

// levelTests is what the tests of one metric's levels come to.
type levelTests struct {
	best      table.Row // the level with the least adjusted p
	rejected  []float64
	stretches [][2]float64 // runs of consecutive levels that reject
	rejecting bool         // the latest level did
}

func (l *levelTests) add(row table.Row) {
	order := func(r table.Row) []float64 {
		return []float64{r.Number("p_adjusted"), r.Number("p"), -math.Abs(r.Number("effect"))}
	}
	if l.best.Cells == nil || math.IsNaN(l.best.Number("p")) || !math.IsNaN(row.Number("p")) && slices.Compare(order(row), order(l.best)) < 0 {
		l.best = table.Row{Header: row.Header, Cells: slices.Clone(row.Cells)}
	}
	level, significant := row.Number("level"), row.Bool("significant")
	if significant {
		if !l.rejecting {
			l.stretches = append(l.stretches, [2]float64{level})
		}
		l.stretches[len(l.stretches)-1][1] = level
		l.rejected = append(l.rejected, level)
	}
	l.rejecting = significant
}

func (l *levelTests) describeStretches() string {
	var texts []string
	for _, stretch := range l.stretches {
		text := exact(stretch[0])
		if stretch[1] != stretch[0] {
			text += "–" + exact(stretch[1])
		}
		texts = append(texts, text)
	}
	if texts == nil {
		return "none"
	}
	if len(texts) > 4 {
		return strings.Join(texts[:3], ", ") + ", …, " + texts[len(texts)-1] + bracketed(count(len(l.rejected), "level"))
	}
	return strings.Join(texts, ", ")
}

// readTests tabulates each metric's strongest level, and returns the levels that reject, by facet and metric.
func (a *analysis) readTests(ctx context.Context) (map[int]map[string][]float64, error) {
	effect := "Hedges' g"
	if len(a.Groups) > 2 {
		effect = "η²"
	}
	fields := []field{
		nameField("Metric", "metric"), numberField("Level", "level", exact), numberField("Statistic", "statistic", rounded),
		numberField(effect, "effect", rounded), a.pField("p", "p"), a.pField("Adjusted p", "p_adjusted"),
	}
	t := a.newTable(table.Tests, "The strongest level of each metric, and the levels that reject", columnsOf(fields)...)
	t.Columns = append(t.Columns, doc.Column{Title: "Levels that reject", Style: doc.Prose})

	facets, marked := a.facets(), map[int]map[string][]float64{}
	var metrics names
	var tests []levelTests
	return marked, a.scan(ctx, table.Tests, func(_ int, row table.Row) {
		slot(&tests, metrics.number(row.Text("metric"))).add(row)
	}, func(point int) {
		rejected := map[string][]float64{}
		for i, l := range tests {
			a.addRow(t, point, append(cellsOf(fields, l.best), doc.Cell{Text: l.describeStretches()})...)
			rejected[metrics.list[i]] = l.rejected
		}
		if slices.Contains(facets, point) {
			marked[point] = rejected
		}
		metrics, tests = names{}, nil
	})
}
