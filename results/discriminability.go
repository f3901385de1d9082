package results

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/random"
	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// TestedLevels lists the levels that are tested: those that take some subject further from its
// original than the level before.
func (m *Profiles) TestedLevels() (levels []int) {
	for l := range m.Levels {
		further := func(steps []int) bool { return steps[l] > 0 && (l == 0 || m.Compound || steps[l] != steps[l-1]) }
		if slices.ContainsFunc(m.Steps, further) {
			levels = append(levels, l)
		}
	}
	return levels
}

// testLevels compares the groups at each level, with each metric.
func (w *Writer) testLevels(ctx context.Context, state *analysis, p *spec.Point, a *spec.Analysis, m *Profiles) error {
	all, levels := members(m.Groups), m.TestedLevels()
	tester, err := all.tester(a.Test, p.Seed)
	if err != nil {
		return err
	}
	t := &tested{Test: tester.Test, Resampled: m.Realizations > 1}
	t.Method = state.method(p, describeLevelTest(a.Test, tester, all), describeFamily(a.Test, a.Test.Correction, "levels"))
	for _, l := range levels {
		t.Levels = append(t.Levels, m.Levels[l])
	}
	for k, metric := range a.Metrics {
		c := &comparison{Profiles: m, metric: k, cohort: all, tester: tester}
		result, err := c.run(ctx, state, p, a, levels, w.jobs)
		if err != nil {
			return err
		}
		t.Metrics = append(t.Metrics, result)
		if flat := count(result.Result.Levels, func(l stats.Level) bool { return l.Flat && l.P == 1 }); flat > 0 {
			state.warn(p, metric.Name, "%s leaves no variation to test at %d of %d levels. Those have p = 1, and do not enlarge the corrected family.", metric.Name, flat, len(levels))
		}
	}
	state.warnAboutTest(p, a, tester, all)
	state.warnAboutLevels(p, a, m, len(levels))
	w.correct(state, p, a, t)
	return nil
}

// comparison tests one metric's profiles.
type comparison struct {
	*Profiles
	metric int
	cohort cohort
	tester *stats.Tester
	levels []int       // those at which the whole cohort has values
	means  [][]float64 // [level of those][member], over realizations
}

func (c *comparison) run(ctx context.Context, state *analysis, p *spec.Point, a *spec.Analysis, levels []int, jobs int) (testedMetric, error) {
	name, undefined := a.Metrics[c.metric].Name, math.NaN()
	out := testedMetric{Name: name, Skipped: make([]int, len(levels))}
	out.Result.Levels = slices.Repeat([]stats.Level{{Statistic: undefined, Effect: undefined, P: undefined, Flat: true}}, len(levels))
	means := c.average(levels, out.Skipped)
	kept := c.cohort.without(a.Test, func(who member) bool {
		return !slices.ContainsFunc(means, func(level []float64) bool { return !math.IsNaN(level[who.index]) })
	})
	if len(kept) < len(c.cohort) {
		var err error
		if c.tester, err = kept.tester(a.Test, p.Seed); len(kept.sizes()) < len(c.Groups) {
			err = errors.New("a group has no subjects left")
		}
		if err != nil {
			state.warn(p, name, "%s is not tested. Without the subjects that it refuses, %v.", name, err)
			return out, nil
		}
		state.warn(p, name, "%s is tested on %d of %d subjects, since it refuses the others, or their partners, throughout.", name, len(kept), len(c.cohort))
		c.cohort = kept
	}
	var places []int
	for place, level := range means {
		for i, who := range c.cohort {
			level[i] = level[who.index]
		}
		if level = level[:len(c.cohort)]; !slices.ContainsFunc(level, math.IsNaN) {
			places, c.levels, c.means = append(places, place), append(c.levels, levels[place]), append(c.means, level)
		}
	}
	if len(places) < len(levels) {
		state.warn(p, name, "%s is not tested at %d of %d levels, where it refuses every realization of some subject. They count as not significant.", name, len(levels)-len(places), len(levels))
	}
	result, err := c.test(ctx, p.Seed, jobs)
	if err != nil {
		return out, fmt.Errorf("testing %s: %w", name, err)
	}
	out.Result.Null = result.Null
	for i, place := range places {
		out.Result.Levels[place] = result.Levels[i]
	}
	return out, nil
}

// average returns each subject's mean at each level, and counts the refused pairs there.
func (c *comparison) average(levels, skipped []int) [][]float64 {
	means := make([][]float64, len(levels))
	for place := range means {
		means[place] = make([]float64, len(c.cohort))
	}
	var values []float64
	for i := range c.cohort {
		for place, l := range levels {
			values = c.atLevel(values[:0], c.metric, i, l)
			means[place][i] = stats.Mean(values)
			skipped[place] += c.Realizations - len(values)
		}
	}
	return means
}

func (c *comparison) test(ctx context.Context, seed, jobs int) (*stats.Result, error) {
	var shifts []linalg.Matrix
	if c.Realizations > 1 && len(c.levels) > 0 {
		var err error
		if shifts, err = stats.MeanShifts(ctx, c.cohort.sizes(), c.deviations, random.Named(seed, "resampling"), jobs); err != nil {
			return nil, err
		}
	}
	return c.tester.Run(ctx, c.means, shifts, jobs)
}

// deviations fills curves with a member's realizations less their mean; a refused pair gives 0.
func (c *comparison) deviations(i int, curves *linalg.Matrix) {
	curves.Reset(c.Realizations, len(c.levels))
	for r := range c.Realizations {
		values, row := c.Values[c.metric][c.cohort[i].index][r*len(c.Levels):], curves.Row(r)
		for place, l := range c.levels {
			if !math.IsNaN(values[l]) {
				row[place] = values[l] - c.means[place][i]
			}
		}
	}
}

func (a *analysis) writeDiscriminability(t *tested, metric *testedMetric, family *stats.Family) {
	tests, summary := a.table(table.Tests), a.table(table.Discriminability)
	significant, skipped, global := 0, 0, math.NaN()
	var resampled []float64 // the number of significant levels in each resample
	for l, level := range metric.Result.Levels {
		adjusted := family.AdjustLevel(&metric.Result, level)
		if adjusted < global || math.IsNaN(global) {
			global = adjusted
		}
		rejects := !level.Flat && t.Test.Rejects(adjusted)
		if rejects {
			significant++
		}
		if resampled == nil && level.Resampled != nil {
			resampled = make([]float64, len(level.Resampled))
		}
		for b, evidence := range level.Resampled {
			if t.Test.Rejects(family.Adjust(&metric.Result, evidence)) {
				resampled[b]++
			}
		}
		tests.row(t.Sweep).Text(metric.Name).Number(t.Levels[l]).Number(finite(level.Statistic)).Number(finite(level.Effect)).
			Number(level.P).Number(adjusted).Bool(rejects)
		tests.end(metric.Skipped[l])
		skipped += metric.Skipped[l]
	}
	found, levels := float64(significant), float64(len(t.Levels))
	if math.IsNaN(global) {
		found = math.NaN()
	}
	if resampled == nil && t.Resampled {
		resampled = []float64{found} // nothing varies, so every resample is the same
	}
	low, high := min(found, stats.Quantile(resampled, 0.05)), max(found, stats.Quantile(resampled, 0.95))
	summary.row(t.Sweep).Text(metric.Name).Int(len(t.Levels)).Int(significant).
		Number(100 * found / levels).Number(100 * low / levels).Number(100 * high / levels).Number(global)
	summary.end(skipped)
}

// finite leaves the cell of a ratio empty where nothing varies within the groups.
func finite(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.NaN()
	}
	return x
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
