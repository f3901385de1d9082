package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/figure"
)

// maxScatterPoints bounds the points in one scaling figure, over all its panels.
const maxScatterPoints = 12000

func (a *analysis) readPairwise(ctx context.Context) error {
	scores := []field{
		numberField("Dispersion p", "p_dispersion", pValue), numberField("AUC", "auc", threePlaces),
		numberField("AUPR", "aupr", threePlaces), numberField("Balanced accuracy", "balanced_accuracy", threePlaces),
	}
	metric, test := nameField("Metric", "metric"), []field{numberField("Pseudo-F", "pseudo_f", rounded), a.pField("p", "p")}
	if a.wrote(table.Separation) {
		a.ranking = &ranking{quantity: "Separation (AUC)", noun: "separation", format: threePlaces,
			meaning: "the chance that two graphs of one group are closer than two of different groups"}
		err := a.copyTable(ctx, table.Separation, "Separation of the groups: PERMANOVA, within- against between-group distances, and nearest neighbours",
			slices.Concat([]field{metric}, test, scores), func(point int, row table.Row) {
				p := row.Number("p")
				a.ranking.add(point, row, plusOrMinus(row.Number("auc"), math.NaN()), p, p <= a.at(point).Test.Alpha)
			})
		if err != nil || a.gallery == nil {
			return err
		}
		a.drawSweep(a.ranking.quantity, "", a.ranking.observations, true)
	}
	if err := a.readDistances(ctx); err != nil || a.gallery == nil {
		return err
	}
	err := a.copyTable(ctx, table.Posthoc, "Separation of each pair of groups", slices.Concat(
		[]field{metric, nameField("Group", "group_a"), nameField("Against", "group_b")}, test, []field{a.pField("Adjusted p", "p_adjusted")}, scores), nil)
	if err != nil {
		return err
	}
	return a.drawEmbeddings(ctx)
}

// moments gathers a mean and a standard deviation by Welford's method.
type moments struct {
	n, mean, squares float64
}

func (m *moments) add(x float64) {
	if !math.IsNaN(x) {
		m.n++
		step := x - m.mean
		m.mean += step / m.n
		m.squares += step * (x - m.mean)
	}
}

func (m moments) meanAndSD() (mean, sd float64) {
	if m.n == 0 {
		return math.NaN(), math.NaN()
	}
	return m.mean, math.Sqrt(m.squares / (m.n - 1))
}

// distances is what the report keeps of the distances at one point of the sweep.
type distances struct {
	metrics, groups names
	moments         [][]moments // [metric]: between groups, then within each
	subjects        map[figure.Row]int
	heat            figure.HeatMaps
}

func (d *distances) subject(group, name string) int {
	i, ok := d.subjects[figure.Row{Group: group, Name: name}]
	if !ok {
		row := figure.Row{Group: strings.Clone(group), Name: strings.Clone(name)}
		i, d.subjects[row], d.heat.Rows = len(d.heat.Rows), len(d.heat.Rows), append(d.heat.Rows, row)
	}
	return i
}

// readDistances makes one pass over all pairs, for the mean distances and the heat maps.
func (a *analysis) readDistances(ctx context.Context) error {
	t := a.newTable(table.Distances, "Mean distances", nameColumn("Metric"), nameColumn("Pairs"), numberColumn("Count"), numberColumn("Mean"), numberColumn("SD"))
	t.Folded = a.ranking != nil
	facets, panels := a.facets(), len(a.at(0).Metrics)
	var means []observation
	d := &distances{subjects: map[figure.Row]int{}}
	err := a.scan(ctx, table.Distances, func(point int, row table.Row) {
		metric, value := d.metrics.number(row.Text("metric")), row.Number("distance")
		first, second := row.Text("group_a"), row.Text("group_b")
		kind := 0
		if first == second {
			kind = 1 + d.groups.number(first)
		}
		slot(slot(&d.moments, metric), kind).add(value)
		if slices.Contains(facets, point) {
			matrix := slot(&d.heat.Matrices, metric)
			if *matrix == nil {
				*matrix = figure.NewMatrix(panels)
			}
			(*matrix).Add(d.subject(first, row.Text("a")), d.subject(second, row.Text("b")), value)
		}
	}, func(point int) {
		for metric, kinds := range d.moments {
			for kind, m := range kinds {
				name := "between groups"
				if kind > 0 {
					name = "within " + d.groups.list[kind-1]
				} else if m.n == 0 {
					continue
				}
				mean, sd := m.meanAndSD()
				a.addRow(t, point, plain(d.metrics.list[metric], name, exact(m.n), rounded(mean), rounded(sd))...)
				means = append(means, observation{point: point, metric: d.metrics.list[metric], series: name, Estimate: plusOrMinus(mean, sd)})
			}
		}
		if d.heat.Matrices != nil {
			a.drawHeatMaps(point, d)
		}
		d = &distances{subjects: map[figure.Row]int{}}
	})
	if a.ranking == nil {
		a.drawSweep("Mean distance", "with one standard deviation on each side", means, false)
	}
	return err
}

func (a *analysis) drawHeatMaps(point int, d *distances) {
	d.heat.XLabel, d.heat.YLabel, d.heat.Titles = "Distance (colour scale)", "Graphs, by group", d.metrics.list
	caption := "Distances between all pairs of the " + count(len(d.heat.Rows), "graph") + "; columns are in the order of the rows. Grey cells have no value."
	if block := d.heat.Matrices[0].Block(); block > 1 {
		caption += fmt.Sprintf(" Each cell is the mean over %d by %d graphs.", block, block)
	}
	a.drawFacet("heatmap", point, d.heat, caption)
}

func (a *analysis) drawEmbeddings(ctx context.Context) error {
	facets := a.facets()
	var metrics, groups names
	var points [][][][2]float64
	rows := 0
	return a.scan(ctx, table.Embedding, func(point int, row table.Row) {
		if slices.Contains(facets, point) {
			cloud := slot(slot(&points, metrics.number(row.Text("metric"))), groups.number(row.Text("group")))
			*cloud = append(*cloud, [2]float64{row.Number("x"), row.Number("y")})
			rows++
		}
	}, func(point int) {
		if rows == 0 {
			return
		}
		caption := "Classical multidimensional scaling: each graph is a point, placed so that the distances between points approximate those between graphs."
		if stride := (rows-1)/maxScatterPoints + 1; stride > 1 {
			caption += fmt.Sprintf(" One graph in %d of each group is shown.", stride)
			for _, clouds := range points {
				for i, cloud := range clouds {
					clouds[i] = nil
					for chunk := range slices.Chunk(cloud, stride) {
						clouds[i] = append(clouds[i], chunk[0])
					}
				}
			}
		}
		a.drawFacet("mds", point, figure.Scatter{XLabel: "MDS axis 1", YLabel: "MDS axis 2", Series: groups.list, Titles: metrics.list, Points: points}, caption)
		metrics, groups, points, rows = names{}, names{}, nil, 0
	})
}
