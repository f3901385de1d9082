package results

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// Profiles adds one point of a profile or discriminability analysis.
func (w *Writer) Profiles(ctx context.Context, p *spec.Point, a *spec.Analysis, m *Profiles) error {
	state := w.begin(p, a, m.Groups)
	for i, metric := range a.Metrics {
		state.warnAboutValues(p, metric.Name, m.Values[i]...)
	}
	if a.Normalize && a.Type == spec.Profile {
		m = m.normalized()
	}
	profiles, summary := state.table(table.Profiles), state.table(table.Summary)
	err := together(ctx, w.jobs,
		func(ctx context.Context) error { return writeProfiles(ctx, profiles, p, a, m) },
		func(ctx context.Context) error { return writeSummary(ctx, summary, p, a, m) },
		func(ctx context.Context) error {
			if a.Type != spec.Discriminability {
				return nil
			}
			return w.testLevels(ctx, state, p, a, m)
		})
	return cmp.Or(err, state.err)
}

// normalized returns a copy in which each curve is divided by its maximum, if that is above zero.
func (m *Profiles) normalized() *Profiles {
	scaled := *m
	scaled.Values = make([][][]float64, len(m.Values))
	for metric, subjects := range m.Values {
		for _, values := range subjects {
			values = slices.Clone(values)
			for curve := range slices.Chunk(values, max(1, len(m.Levels))) {
				peak := 0.0
				for _, x := range curve {
					if x > peak {
						peak = x
					}
				}
				if peak > 0 {
					for i := range curve {
						curve[i] /= peak
					}
				}
			}
			scaled.Values[metric] = append(scaled.Values[metric], values)
		}
	}
	return &scaled
}

// atLevel appends to kept a subject's distances at one level, but for the refused ones.
func (m *Profiles) atLevel(kept []float64, metric, subject, level int) []float64 {
	values := m.Values[metric][subject]
	for i := level; i < len(values); i += len(m.Levels) {
		if !math.IsNaN(values[i]) {
			kept = append(kept, values[i])
		}
	}
	return kept
}

func writeProfiles(ctx context.Context, out *sheet, p *spec.Point, a *spec.Analysis, m *Profiles) error {
	var values []float64
	for i, who := range members(m.Groups) {
		for k, metric := range a.Metrics {
			for l, level := range m.Levels {
				values = m.atLevel(values[:0], k, i, l)
				mean, sd := stats.MeanSD(values)
				out.row(p.Sweep).Text(who.groupName).Text(who.ID).Text(metric.Name).Number(level).Int(m.Steps[i][l]).Number(mean).Number(sd)
				out.end(m.Realizations - len(values))
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func writeSummary(ctx context.Context, out *sheet, p *spec.Point, a *spec.Analysis, m *Profiles) error {
	var values []float64
	first := 0
	for _, group := range m.Groups {
		for k, metric := range a.Metrics {
			for l, level := range m.Levels {
				values = values[:0]
				for i := range group.Subjects {
					values = m.atLevel(values, k, first+i, l)
				}
				out.row(p.Sweep).Text(group.Name).Text(metric.Name).Number(level).Number(stats.Mean(values)).
					Number(stats.Quantile(values, 0.05)).Number(stats.Quantile(values, 0.95))
				out.end(len(group.Subjects)*m.Realizations - len(values))
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		first += len(group.Subjects)
	}
	return nil
}
