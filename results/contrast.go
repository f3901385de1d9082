package results

import (
	"context"
	"math"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// Contrast adds one point of a contrast analysis.
func (w *Writer) Contrast(_ context.Context, p *spec.Point, a *spec.Analysis, m *Contrast) error {
	state := w.begin(p, a, m.Groups)
	summary, pairs := state.table(table.Contrast), state.table(table.Pairs)
	for g, group := range m.Groups {
		if n := len(m.Pairs[g]); n < a.Pairs {
			state.warn(p, group.Name, "%s has only %d distinct pairs with the null model, of the %d asked for.", group.Name, n, a.Pairs)
		}
	}
	for k, metric := range a.Metrics {
		state.warnAboutValues(p, metric.Name, m.Values[k]...)
		nullMean, nullSD := stats.MeanSD(present(nil, m.Values[k][0]))
		if !(nullSD > 0) {
			nullSD = math.NaN()
			state.warn(p, metric.Name, "%s does not vary within the null model, %s, or has too few values there, so its z is not defined.", metric.Name, m.Groups[0].Name)
		}
		for g, group := range m.Groups {
			all := m.Values[k][g]
			for i, distance := range all {
				if !math.IsNaN(distance) {
					pairs.row(p.Sweep).Text(metric.Name).Text(group.Name).Int(i + 1).Text(m.Pairs[g][i][0]).Text(m.Pairs[g][i][1]).Number(distance).End()
				}
			}
			distances := present(nil, all)
			mean, sd := stats.MeanSD(distances)
			summary.row(p.Sweep).Text(metric.Name).Text(group.Name).Int(len(distances)).Number(mean).Number(sd).Number((mean - nullMean) / nullSD)
			summary.end(len(all) - len(distances))
		}
	}
	return state.err
}
