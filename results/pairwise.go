package results

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// Distances adds one point of a pairwise analysis.
func (w *Writer) Distances(ctx context.Context, p *spec.Point, a *spec.Analysis, m *Distances) error {
	state, all := w.begin(p, a, m.Groups), members(m.Groups)
	posthoc := &tested{}
	if len(m.Groups) > 1 {
		posthoc = state.beginDistanceTests(p, a, m.Groups)
	}
	for k, metric := range a.Metrics {
		state.warnAboutValues(p, metric.Name, m.Values[k])
		c := &pairwise{analysis: state, point: p, test: a.Test, metric: metric.Name, values: m.Values[k], jobs: w.jobs}
		distances := state.table(table.Distances)
		err := together(ctx, w.jobs,
			func(ctx context.Context) error { return c.writeDistances(ctx, distances, all) },
			func(ctx context.Context) error { return c.writeSummaries(ctx, all, posthoc) })
		if err != nil {
			return err
		}
	}
	if posthoc.Groups != nil {
		w.correct(state, p, a, posthoc)
	}
	return state.err
}

// beginDistanceTests describes the tests of one point, and returns the holder of its posthoc ones.
func (a *analysis) beginDistanceTests(p *spec.Point, of *spec.Analysis, groups []Group) *tested {
	all := members(groups)
	t := &tested{Test: settings(of.Test).ForDistances()}
	family := ""
	if of.Posthoc {
		family = "Each pair of groups was then compared in the same way. " + describeFamily(of.Test, t.Test.Correction, "pairs of groups")
		for g, first := range groups {
			for _, second := range groups[g+1:] {
				t.Groups = append(t.Groups, [2]string{first.Name, second.Name})
			}
		}
	}
	tester, err := all.distanceTester(of.Test, p.Seed)
	if err != nil {
		t.Method = a.method(p, "No test was possible on so few subjects.", "")
		return t
	}
	t.Method = a.method(p, describeDistanceTest(of.Test, tester, all), family)
	a.warnAboutTest(p, of, tester.Tester, all)
	if err := tester.CanReject(1); err != nil {
		a.warn(p, "", "With so few subjects %v.", err)
	}
	if across(of.Test, "metrics") || across(of.Test, "sweep") {
		a.warn(nil, "", "The p-values of the separation table are not corrected; across applies to the posthoc table alone.")
	}
	return t
}

// pairwise reduces one metric's distances.
type pairwise struct {
	*analysis
	point  *spec.Point
	test   *spec.Test
	metric string
	values []float64
	jobs   int
}

func (c *pairwise) distance(a, b member) float64 {
	i, j := min(a.index, b.index), max(a.index, b.index)
	if i == j {
		return 0
	}
	return c.values[j*(j-1)/2+i]
}

func (c *pairwise) writeDistances(ctx context.Context, out *sheet, all cohort) error {
	for i, a := range all {
		for _, b := range all[i+1:] {
			if d := c.distance(a, b); !math.IsNaN(d) {
				out.row(c.point.Sweep).Text(c.metric).Text(a.groupName).Text(a.ID).Text(b.groupName).Text(b.ID).Number(d).End()
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// complete leaves out subjects, those with the most refused pairs first, until no pair is refused.
// It also returns how many refused pairs each subject had, by its index in the measurements.
func (c *pairwise) complete(all cohort) (kept cohort, refused []int) {
	refused = make([]int, all[len(all)-1].index+1)
	for i, a := range all {
		for _, b := range all[:i] {
			if math.IsNaN(c.distance(a, b)) {
				refused[a.index]++
				refused[b.index]++
			}
		}
	}
	const dropped = -1
	left := slices.Clone(refused)
	for most := slices.Max(left); most > 0; most = slices.Max(left) {
		worst := member{index: slices.Index(left, most)}
		for _, other := range all {
			if left[other.index] > 0 && math.IsNaN(c.distance(worst, other)) {
				left[other.index]--
			}
		}
		left[worst.index] = dropped
	}
	return all.without(c.test, func(who member) bool { return left[who.index] == dropped }), refused
}

func (c *pairwise) matrix(subjects cohort) *linalg.Matrix {
	var distances linalg.Matrix
	distances.Reset(len(subjects), len(subjects))
	for i, a := range subjects {
		for j, b := range subjects[:i] {
			distances.Row(i)[j] = c.distance(a, b)
			distances.Row(j)[i] = distances.Row(i)[j]
		}
	}
	return &distances
}

func (c *pairwise) writeSummaries(ctx context.Context, all cohort, posthoc *tested) error {
	kept, refused := c.complete(all)
	if len(kept) < len(all) {
		c.warn(c.point, c.metric, "Tests, scores and the embedding need every distance, so those of %s use %d of the %d subjects.", c.metric, len(kept), len(all))
	}
	distances := c.matrix(kept)
	if err := c.writeEmbedding(ctx, all, kept, distances, refused); err != nil || len(all.sizes()) < 2 {
		return err
	}
	overall, err := c.separate(ctx, kept, distances)
	if err != nil {
		return err
	}
	if overall.P <= c.test.Alpha && overall.Dispersion <= c.test.Alpha {
		c.warn(c.point, c.metric, "Under %s the groups also differ in dispersion, so PERMANOVA may respond to their spread rather than to their location.", c.metric)
	}
	out := c.table(table.Separation)
	overall.writeScores(out.row(c.point.Sweep).Text(c.metric).Number(overall.PseudoF).Number(overall.P))
	out.end(sum(refused) / 2)
	return c.testPairsOfGroups(ctx, all, posthoc)
}

func (c *pairwise) writeEmbedding(ctx context.Context, all, kept cohort, distances *linalg.Matrix, refused []int) error {
	axes, err := stats.Embed(ctx, distances)
	if err != nil {
		return err
	}
	out, next := c.table(table.Embedding), 0
	for _, who := range all {
		x, y := math.NaN(), math.NaN()
		if next < len(kept) && kept[next].index == who.index {
			x, y = axes[0][next], axes[1][next]
			next++
		}
		out.row(c.point.Sweep).Text(c.metric).Text(who.groupName).Text(who.ID).Number(x).Number(y)
		out.end(refused[who.index])
	}
	return nil
}

// separation says how well a metric tells some groups apart. Its fields are exported for gob.
type separation struct {
	PseudoF, P, Dispersion, AUC, AUPR, Accuracy float64
}

func (s separation) writeScores(row *table.Writer) {
	row.Number(s.Dispersion).Number(s.AUC).Number(s.AUPR).Number(s.Accuracy)
}

func (c *pairwise) separate(ctx context.Context, subjects cohort, distances *linalg.Matrix) (separation, error) {
	undefined, sizes := math.NaN(), subjects.sizes()
	s := separation{undefined, undefined, undefined, undefined, undefined, undefined}
	if len(sizes) > 1 && len(sizes) < len(subjects) {
		s.AUC, s.AUPR = stats.Ranking(distances, sizes)
		s.Accuracy = stats.BalancedAccuracy(distances, sizes)
	}
	tester, err := subjects.distanceTester(c.test, c.point.Seed)
	if err != nil {
		c.warn(c.point, c.metric, "A test of %s is left empty, in separation.csv or posthoc.csv: %v.", c.metric, err)
		return s, nil
	}
	pseudoF, p, err := tester.Permanova(ctx, distances, c.jobs)
	dispersion, fault := tester.Dispersion(ctx, distances, c.jobs)
	s.PseudoF, s.P, s.Dispersion = finite(pseudoF), p, dispersion
	return s, errors.Join(err, fault)
}

func (c *pairwise) testPairsOfGroups(ctx context.Context, all cohort, t *tested) error {
	out := testedMetric{Name: c.metric}
	for _, names := range t.Groups {
		kept, refused := c.complete(all.without(nil, func(who member) bool { return !slices.Contains(names[:], who.groupName) }))
		s, err := c.separate(ctx, kept, c.matrix(kept))
		if err != nil {
			return err
		}
		out.Result.Levels = append(out.Result.Levels, stats.Level{P: s.P, Evidence: s.P, Flat: math.IsNaN(s.P)})
		out.Scores, out.Skipped = append(out.Scores, s), append(out.Skipped, sum(refused)/2)
	}
	t.Metrics = append(t.Metrics, out)
	return nil
}

func (a *analysis) writePosthoc(t *tested, metric *testedMetric, family *stats.Family) {
	out := a.table(table.Posthoc)
	for i, s := range metric.Scores {
		s.writeScores(out.row(t.Sweep).Text(metric.Name).Text(t.Groups[i][0]).Text(t.Groups[i][1]).
			Number(s.PseudoF).Number(s.P).Number(family.AdjustLevel(&metric.Result, metric.Result.Levels[i])))
		out.end(metric.Skipped[i])
	}
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
