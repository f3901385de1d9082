package results

import (
	"context"
	"math"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// Distances adds one point of a pairwise analysis.
func (w *Writer) Distances(ctx context.Context, p *spec.Point, a *spec.Analysis, m *Distances) error {
	state := w.begin(p, a, m.Groups)
	all, out := members(m.Groups), state.table(table.Distances)
	for k, metric := range a.Metrics {
		for i, first := range all {
			for j := i + 1; j < len(all); j++ {
				if d := m.Values[k][j*(j-1)/2+i]; !math.IsNaN(d) {
					out.row(p).Text(metric.Name).Text(first.groupName).Text(first.ID).Text(all[j].groupName).Text(all[j].ID).Number(d).End()
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return state.err
}
