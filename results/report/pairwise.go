package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/figure"
)

// maxScatterPoints bounds the points in one scaling figure, over all its panels.
const maxScatterPoints = 12000

func (a *analysis) readPairwise(ctx context.Context) error {
	scores := []field{
		a.pField("Dispersion p", "p_dispersion"), numberField("AUC", "auc", threePlaces),
		numberField("AUPR", "aupr", threePlaces), numberField("Balanced accuracy", "balanced_accuracy", threePlaces),
	}
	metric, test := nameField("Metric", "metric"), []field{numberField("Pseudo-F", "pseudo_f", rounded), a.pField("p", "p")}
	if a.wrote(table.Separation) {
		a.ranking = &ranking{quantity: "Separation (AUC)", noun: "separation", format: threePlaces, anchors: []float64{0.5, 1},
			meaning: "the chance that two graphs of one group are closer than two of different groups"}
		err := a.copyTable(ctx, table.Separation, "Separation of the groups",
			slices.Concat([]field{metric}, test, scores), func(point int, row table.Row) {
				p := row.Number("p")
				a.ranking.add(point, row, alone(row.Number("auc")), p, p <= a.at(point).Test.Alpha)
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

func (a *analysis) drawEmbeddings(ctx context.Context) error {
	facets := a.facets()
	var metrics, groups names
	var points [][][][2]float64
	rows := 0
	return a.scan(ctx, table.Embedding, func(point int, row table.Row) {
		if slices.Contains(facets, point) {
			cloud := slot(slot(&points, metrics.number(row.Text("metric"))), groups.number(row.Text("group")))
			*cloud = append(*cloud, [2]float64{row.Number("mds_1"), row.Number("mds_2")})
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
