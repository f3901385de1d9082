package report

import (
	"context"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/figure"
	"github.com/runexp/runexp/spec"
)

// summary is the mean profiles at one point of the sweep.
type summary struct {
	groups, metrics names
	curves          [][]figure.Curve // [metric][group]
}

func (s *summary) add(row table.Row) {
	group := s.groups.number(row.Text("group"))
	curve := slot(slot(&s.curves, s.metrics.number(row.Text("metric"))), group)
	curve.Series = group
	curve.X = append(curve.X, row.Number("level"))
	curve.Y = append(curve.Y, figure.Estimate{Value: row.Number("mean"), Low: row.Number("p05"), High: row.Number("p95")})
}

// chart gives each metric a panel, as metrics differ in scale. Once normalised they do not, and a
// few of them share a panel for each group.
func (s *summary) chart(a *spec.Analysis) figure.Curves {
	chart := figure.Curves{XLabel: levelLabel(a.Rewiring), YLabel: "Distance to the original", Series: s.groups.list}
	if a.Normalize {
		chart.YLabel, chart.SharedY = "Normalised distance", true
	}
	if !a.Normalize || len(s.metrics.list) > 4 || len(s.groups.list) > 12 {
		for metric, curves := range s.curves {
			chart.Panels = append(chart.Panels, figure.CurvePanel{Title: s.metrics.list[metric], Curves: curves})
		}
		return chart
	}
	chart.Series = s.metrics.list
	for metric, curves := range s.curves {
		for group, curve := range curves {
			panel := slot(&chart.Panels, group)
			curve.Series = metric
			panel.Title, panel.Curves = s.groups.list[group], append(panel.Curves, curve)
		}
	}
	return chart
}

func levelLabel(r *spec.Rewiring) string {
	if r.Fractions != nil {
		return "Rewiring steps as a fraction of the links (" + r.Method + ", " + r.Mode + ")"
	}
	return "Rewiring steps (" + r.Method + ", " + r.Mode + ")"
}

func profileCaption(chart figure.Curves) string {
	caption := "Distance from each graph to its rewired copies. Lines are means"
	if len(chart.Series) > figure.MaxBands {
		return caption + "; with so many groups the percentile bands are left out."
	}
	return caption + ", and bands run from the 5th to the 95th percentile of the curves."
}

func (a *analysis) readProfile(ctx context.Context) error {
	t := a.newTable(table.Summary, "How the mean distance grows with rewiring",
		nameColumn("Metric"), nameColumn("Group"),
		numberColumn("50% of peak at"), numberColumn("90% of peak at"),
		numberColumn("Last level"), numberColumn("Mean there"), numberColumn("5th to 95th pct."))
	facets := a.facets()
	var s summary
	var headlines []observation
	normalized := a.at(0).Normalize // then every curve ends near 1, and how fast it rises says more
	err := a.scan(ctx, table.Summary, func(_ int, row table.Row) { s.add(row) }, func(point int) {
		for metric, curves := range s.curves {
			for group, curve := range curves {
				if last := len(curve.X) - 1; last >= 0 {
					y := curve.Y[last]
					headline := observation{point: point, metric: s.metrics.list[metric], series: s.groups.list[group], Estimate: y}
					if normalized {
						headline.Estimate = alone(reaches(curve, 0.5))
					}
					headlines = append(headlines, headline)
					a.addRow(t, point, plain(s.metrics.list[metric], s.groups.list[group], exact(reaches(curve, 0.5)), exact(reaches(curve, 0.9)),
						exact(curve.X[last]), rounded(y.Value), span(y.Low, y.High, rounded))...)
				}
			}
		}
		if slices.Contains(facets, point) {
			chart := s.chart(a.at(point))
			a.drawFacet("profiles", point, chart, profileCaption(chart))
		}
		s = summary{}
	})
	if normalized {
		a.drawSweep("Level at half of the peak", "", headlines, false)
	} else {
		a.drawSweep("Mean at the last level", "with the 5th to 95th percentiles", headlines, false)
	}
	return err
}

// reaches returns the first level at which a curve's mean is a share of its peak, or NaN if it never rises.
func reaches(curve figure.Curve, share float64) float64 {
	peak := 0.0
	for _, y := range curve.Y {
		if y.Value > peak {
			peak = y.Value
		}
	}
	if peak == 0 {
		return math.NaN()
	}
	return curve.X[slices.IndexFunc(curve.Y, func(y figure.Estimate) bool { return y.Value >= share*peak })]
}
