package report_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report"
	"github.com/runexp/runexp/spec"
)

// experiment describes a run of all five analyses on made-up distances. Each metric separates the
// groups more than the one before, and takes three times as long.
type experiment struct {
	metrics, groups  []string
	subjects, levels int
	sweep            []table.Column
	points           [][]string
	claims           []spec.Claim
	formats          []string
	synthetic, raw   bool
	skip             bool
	distort          func(metric, subject int, distance float64) float64
}

func small() experiment {
	return experiment{metrics: []string{"blunt", "fair", "sharp"}, groups: []string{"control", "patient"}, subjects: 8, levels: 12, points: [][]string{nil}}
}

func (e experiment) swept(points int) experiment {
	e.sweep, e.points = []table.Column{{Name: "degree", Kind: table.Number}}, nil
	for i := range points {
		e.points = append(e.points, []string{fmt.Sprint(i + 1)})
	}
	return e
}

func (e experiment) spec() *spec.Spec {
	s := &spec.Spec{Path: "/home/ada/study/study.yaml", Name: "study", Sweep: e.sweep, Claims: e.claims, Report: spec.Report{Formats: e.formats}}
	test := &spec.Test{Type: "permutation", Statistic: "welch", Permutations: 199, Correction: "max", Across: []string{"levels"}, Alternative: "two_sided", Alpha: 0.05, PValue: "valid"}
	if e.raw {
		test.PValue, test.Correction = "raw", "bonferroni"
	}
	rewiring := &spec.Rewiring{Method: "swap", Mode: spec.Nested, Steps: &spec.Levels{All: true}, Connected: true, Realizations: 3}
	for _, cells := range e.points {
		point := &spec.Point{Sweep: cells, Seed: 2018, Sources: []*spec.Source{{Name: "cohort", Dataset: &dataset.Dataset{}}}}
		for _, kind := range []string{spec.Profile, spec.Discriminability, spec.Runtime, spec.Pairwise, spec.Contrast} {
			a := &spec.Analysis{Name: kind, Type: kind, Groups: []spec.GroupRef{{Name: "cohort"}}, Rewiring: rewiring, Test: test,
				Normalize: kind == spec.Profile, Posthoc: len(e.groups) > 2, Pairs: e.subjects, Skip: e.skip}
			for _, name := range e.metrics {
				metric, _ := metrics.Builtins.New("euclidean")
				a.Metrics = append(a.Metrics, spec.Metric{Name: name, Metric: metric})
			}
			if kind != spec.Discriminability || len(e.groups) > 1 {
				point.Analyses = append(point.Analyses, a)
			}
		}
		s.Points = append(s.Points, point)
	}
	return s
}

// tables writes the experiment's tables to a new folder.
func (e experiment) tables(t testing.TB) report.Input {
	t.Helper()
	in := report.Input{Dir: t.TempDir(), Spec: e.spec(), Release: "v1.2.3", Jobs: 2}
	w := results.NewWriter(in.Dir, in.Spec, 1)
	rng := rand.New(rand.NewPCG(1, 2))
	for i, point := range in.Spec.Points {
		profiles, distances, contrast, timings := e.measure(rng, 1+math.Log1p(float64(i)))
		for _, a := range point.Analyses {
			switch a.Type {
			case spec.Runtime:
				must(t, w.Timings(t.Context(), point, a, timings))
			case spec.Pairwise:
				must(t, w.Distances(t.Context(), point, a, distances))
			case spec.Contrast:
				must(t, w.Contrast(t.Context(), point, a, contrast))
			default:
				must(t, w.Profiles(t.Context(), point, a, profiles))
			}
		}
	}
	var err error
	in.Outcome, err = w.Finish(t.Context())
	must(t, err)
	return in
}

func (e experiment) measure(rng *rand.Rand, size float64) (*results.Profiles, *results.Distances, *results.Contrast, *results.Timings) {
	var groups []results.Group
	contrast := &results.Contrast{}
	for _, name := range e.groups {
		group := results.Group{Name: name, Synthetic: e.synthetic}
		var pairs [][2]string
		for i := range e.subjects {
			group.Subjects = append(group.Subjects, results.Subject{ID: fmt.Sprint(name, i), Nodes: 20, Links: e.levels, Components: 1})
			pairs = append(pairs, [2]string{"null", group.Subjects[i].ID})
		}
		groups, contrast.Pairs = append(groups, group), append(contrast.Pairs, pairs)
	}
	contrast.Groups = groups
	profiles, distances, timings := &results.Profiles{Groups: groups, Realizations: 3}, &results.Distances{Groups: groups}, &results.Timings{Groups: groups}
	var steps []int
	for level := 1; level <= e.levels; level++ {
		steps, profiles.Levels = append(steps, level), append(profiles.Levels, float64(level))
	}
	for range len(groups) * e.subjects {
		profiles.Steps = append(profiles.Steps, steps)
	}
	for m := range e.metrics {
		noisy := func(subject int, value float64) float64 {
			value *= size * math.Exp(0.15*rng.NormFloat64())
			if e.distort != nil {
				return e.distort(m, subject, value)
			}
			return value
		}
		shift := func(subject int) float64 { return 0.4 * float64(m*(subject/e.subjects)) / float64(len(e.metrics)) }
		var curves, boxes [][]float64
		var pairs, scratch, prepared []float64
		for j := range profiles.Steps {
			curves = append(curves, nil)
			for i := range 3 * e.levels {
				curves[j] = append(curves[j], noisy(j, (1+shift(j))*math.Sqrt(float64(1+i%e.levels))))
			}
			for i := range j {
				pairs = append(pairs, noisy(i, 1+shift(j)-shift(i)))
			}
			if j%e.subjects == 0 {
				boxes = append(boxes, nil)
			}
			boxes[len(boxes)-1] = append(boxes[len(boxes)-1], noisy(j, 1+shift(j)))
			scratch, prepared = append(scratch, noisy(j, 2e-6*math.Pow(3, float64(m%9)))), append(prepared, noisy(j, 1e-6*math.Pow(3, float64(m%9))))
		}
		profiles.Values, distances.Values, contrast.Values = append(profiles.Values, curves), append(distances.Values, pairs), append(contrast.Values, boxes)
		timings.Scratch, timings.Prepared = append(timings.Scratch, scratch), append(timings.Prepared, prepared)
	}
	return profiles, distances, contrast, timings
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
