package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/figure"
	"github.com/runexp/runexp/spec"
)

// Limits on a figure of a whole sweep.
const (
	maxSweepRows   = 40
	maxSweepPanels = 12
	maxSweepSeries = 2 * figure.Colours
)

// observation is an analysis's headline quantity at one point of the sweep.
type observation struct {
	point  int
	metric string
	series string // what tells apart the observations of one metric at one point, if there are several
	figure.Estimate
}

func plusOrMinus(value, deviation float64) figure.Estimate {
	return figure.Estimate{Value: value, Low: value - deviation, High: value + deviation}
}

// alone returns a value with no interval.
func alone(value float64) figure.Estimate { return plusOrMinus(value, math.NaN()) }

// describePoint gives the swept values at a point, but for the column omitted.
func describePoint(s *spec.Spec, point, omitted int) string {
	var settings []string
	for i, column := range s.Sweep {
		if i != omitted {
			settings = append(settings, column.Name+" = "+withoutFolders(s.Points[point].Sweep[i]))
		}
	}
	return strings.Join(settings, ", ")
}

// sweptValues returns the distinct values of a column of the sweep.
func sweptValues(s *spec.Spec, column int) []string {
	var values names
	for _, p := range s.Points {
		values.number(p.Sweep[column])
	}
	return values.list
}

// sweepAxis returns the numeric column with the most values, if it has enough for a curve, or else -1.
func sweepAxis(s *spec.Spec) (column, values int) {
	column, values = -1, 2
	for i, swept := range s.Sweep {
		if n := len(sweptValues(s, i)); swept.Kind == table.Number && n > values {
			column, values = i, n
		}
	}
	return column, values
}

// drawSweep adds a figure of a quantity over the whole sweep. If the quantity is comparable between
// metrics, a few of them share a panel; otherwise each has its own.
func (a *analysis) drawSweep(quantity, interval string, observations []observation, comparable bool) {
	if a.gallery == nil || len(a.in.Spec.Points) < 2 || len(observations) == 0 {
		return
	}
	var metrics names
	for _, o := range observations {
		metrics.number(o.metric)
	}
	if comparable && len(metrics.list) <= figure.Colours {
		observations = slices.Clone(observations)
		for i, o := range observations {
			observations[i].metric, observations[i].series = "", o.metric
		}
	}
	caption := quantity + " across the sweep"
	if interval != "" {
		caption += ", " + interval
	}
	caption += "."
	var chart figure.Chart
	if curves, ok := sweepCurves(a.in.Spec, observations); ok {
		curves.YLabel, curves.SharedY = quantity, comparable
		if len(curves.Series) > figure.MaxBands {
			caption = quantity + " across the sweep."
		}
		chart = curves
	} else {
		dots := sweepDots(a.in.Spec, observations)
		dots.XLabel = quantity
		if len(a.in.Spec.Points) > maxSweepRows {
			caption += fmt.Sprintf(" The first %d points are shown.", maxSweepRows)
		}
		chart = dots
	}
	a.overview = append(a.overview, a.gallery.add(a.file("sweep"), a.figure(chart), caption))
}

// sweepCurves plots against a swept number. The other swept values split the panels, if metrics
// do not, or else the series. It fails if there is no such number, or too many curves.
func sweepCurves(s *spec.Spec, observations []observation) (chart figure.Curves, ok bool) {
	column, values := sweepAxis(s)
	if column < 0 {
		return chart, false
	}
	x := func(o observation) float64 {
		value, _ := strconv.ParseFloat(s.Points[o.point].Sweep[column], 64)
		return value
	}
	var panels, series names
	place := func(o observation) (panel, curve int) {
		if values < len(s.Points) { // otherwise the other values follow from this one
			if rest := describePoint(s, o.point, column); o.metric == "" {
				o.metric = rest
			} else {
				o.series = strings.TrimPrefix(o.series+", "+rest, ", ")
			}
		}
		return panels.number(o.metric), series.number(o.series)
	}
	for _, o := range observations {
		place(o) // in the sweep's order
	}
	for _, o := range slices.SortedStableFunc(slices.Values(observations), func(a, b observation) int { return cmp.Compare(x(a), x(b)) }) {
		i, j := place(o)
		panel := slot(&chart.Panels, i)
		curve := slot(&panel.Curves, j)
		panel.Title, curve.Series, curve.X, curve.Y = panels.list[i], j, append(curve.X, x(o)), append(curve.Y, o.Estimate)
	}
	chart.XLabel, chart.Series = s.Sweep[column].Name, named(series.list)
	return chart, len(series.list) <= maxSweepSeries && (observations[0].metric != "" || len(panels.list) <= maxSweepPanels)
}

// sweepDots gives each point of the sweep a row.
func sweepDots(s *spec.Spec, observations []observation) figure.Dots {
	var chart figure.Dots
	for point := range min(len(s.Points), maxSweepRows) {
		chart.Rows = append(chart.Rows, describePoint(s, point, -1))
	}
	var panels, series names
	for _, o := range observations {
		if o.point < maxSweepRows {
			row, j := slot(slot(&chart.Values, panels.number(o.metric)), o.point), series.number(o.series)
			for len(*row) <= j {
				*row = append(*row, alone(math.NaN()))
			}
			(*row)[j] = o.Estimate
		}
	}
	chart.Titles, chart.Series = panels.list, named(series.list)
	return chart
}

// named returns the series, unless there is only one and it has no name.
func named(series []string) []string {
	if slices.Equal(series, []string{""}) {
		return nil
	}
	return series
}
