package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report/internal/figure"
)

// moments gathers a mean and a standard deviation by Welford's method.
type moments struct {
	n, mean, squares float64
}

func (m *moments) add(x float64) {
	m.n++
	step := x - m.mean
	m.mean += step / m.n
	m.squares += step * (x - m.mean)
}

// distances is what the report keeps of the distances at one point of the sweep.
type distances struct {
	metrics, groups names
	moments         [][]moments // [metric]: between groups, then within each
	matrices        []*figure.Matrix
}

// roster numbers subjects in the order in which they are first seen.
type roster struct {
	rows  []figure.Row
	index map[figure.Row]int
}

func (r *roster) number(group, name string) int {
	i, ok := r.index[figure.Row{Group: group, Name: name}]
	if !ok {
		if r.index == nil {
			r.index = map[figure.Row]int{}
		}
		row := figure.Row{Group: strings.Clone(group), Name: strings.Clone(name)}
		i, r.index[row], r.rows = len(r.rows), len(r.rows), append(r.rows, row)
	}
	return i
}

func (r *roster) pair(row table.Row) (i, j int) {
	return r.number(row.Text("group_a"), row.Text("a")), r.number(row.Text("group_b"), row.Text("b"))
}

// rosters returns a roster for each facet, and nil for other points. A table of all pairs brings
// subjects up in order; where refused pairs are missing, they are put in order here beforehand.
func (a *analysis) rosters(ctx context.Context) ([]*roster, error) {
	rosters, skips := make([]*roster, len(a.in.Spec.Points)), false
	for _, point := range a.facets() {
		rosters[point], skips = new(roster), skips || a.at(point).Skip
	}
	if !skips {
		return rosters, nil
	}
	place := func(row figure.Row) int {
		return slices.IndexFunc(a.Groups, func(g results.GroupSize) bool { return g.Name == row.Group })
	}
	return rosters, a.scan(ctx, table.Distances, func(point int, row table.Row) {
		if rosters[point] != nil {
			rosters[point].pair(row)
		}
	}, func(point int) {
		if r := rosters[point]; r != nil {
			slices.SortStableFunc(r.rows, func(x, y figure.Row) int { return place(x) - place(y) })
			for i, row := range r.rows {
				r.index[row] = i
			}
		}
	})
}

// readDistances makes one pass over all pairs, for the mean distances and the heat maps.
func (a *analysis) readDistances(ctx context.Context) error {
	t := a.newTable(table.Distances, "Mean distances", nameColumn("Metric"), nameColumn("Pairs"), numberColumn("Count"), numberColumn("Mean"), numberColumn("SD"))
	t.Folded = a.ranking != nil
	rosters, err := a.rosters(ctx)
	if err != nil {
		return err
	}
	var means []observation
	var d distances
	err = a.scan(ctx, table.Distances, func(point int, row table.Row) {
		metric, value := d.metrics.number(row.Text("metric")), row.Number("distance")
		kind := 0
		if group := row.Text("group_a"); group == row.Text("group_b") {
			kind = 1 + d.groups.number(group)
		}
		slot(slot(&d.moments, metric), kind).add(value)
		if rosters[point] != nil {
			matrix := slot(&d.matrices, metric)
			if *matrix == nil {
				*matrix = figure.NewMatrix(len(a.at(point).Metrics))
			}
			i, j := rosters[point].pair(row)
			(*matrix).Add(i, j, value)
		}
	}, func(point int) {
		for metric, kinds := range d.moments {
			for kind, m := range kinds {
				if m.n == 0 {
					continue
				}
				name := "between groups"
				if kind > 0 {
					name = "within " + d.groups.list[kind-1]
				}
				mean, sd := m.mean, math.Sqrt(m.squares/(m.n-1))
				a.addRow(t, point, plain(d.metrics.list[metric], name, exact(m.n), rounded(mean), rounded(sd))...)
				means = append(means, observation{point: point, metric: d.metrics.list[metric], series: name, Estimate: plusOrMinus(mean, sd)})
			}
		}
		if rosters[point] != nil {
			a.drawHeatMaps(point, figure.HeatMaps{Rows: rosters[point].rows, Titles: d.metrics.list, Matrices: d.matrices})
		}
		d, rosters[point] = distances{}, nil
	})
	if a.ranking == nil {
		a.drawSweep("Mean distance", "with one standard deviation on each side", means, false)
	}
	return err
}

func (a *analysis) drawHeatMaps(point int, chart figure.HeatMaps) {
	chart.XLabel, chart.YLabel = "Distance (colour scale)", "Graphs, by group"
	caption := "Distances between all pairs of the " + count(len(chart.Rows), "graph") + "; columns are in the order of the rows. Grey cells have no value."
	if block := chart.Matrices[0].Block(); block > 1 {
		caption += fmt.Sprintf(" Each cell is the mean over %d by %d graphs.", block, block)
	}
	a.drawFacet("heatmap", point, chart, caption)
}
