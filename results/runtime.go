package results

import (
	"context"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// Timings adds one point of a runtime analysis.
func (w *Writer) Timings(_ context.Context, p *spec.Point, a *spec.Analysis, m *Timings) error {
	state := w.begin(p, a, m.Groups)
	summary, samples := state.table(table.Runtime), state.table(table.Samples)
	for k, metric := range a.Metrics {
		state.warnAboutValues(p, metric.Name, m.Scratch[k])
		for i, all := range [][]float64{m.Scratch[k], m.Prepared[k]} {
			prepared, seconds := i == 1, present(nil, all)
			for _, s := range seconds {
				samples.row(p.Sweep).Text(metric.Name).Bool(prepared).Number(s).End()
			}
			row := summary.row(p.Sweep).Text(metric.Name).Bool(prepared).Int(len(seconds)).Number(stats.Mean(seconds))
			for _, q := range []float64{0.5, 0.05, 0.95} {
				row.Number(stats.Quantile(seconds, q))
			}
			summary.end(len(all) - len(seconds))
		}
	}
	return state.err
}
