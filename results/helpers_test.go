package results

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

var nan = math.NaN()

// groupsOf makes groups a, b ... whose subjects a1, a2 ... have some columns to test with.
func groupsOf(sizes ...int) []Group {
	var groups []Group
	for g, size := range sizes {
		group := Group{Name: string(rune('a' + g))}
		for i := range size {
			group.Subjects = append(group.Subjects, Subject{
				ID: fmt.Sprint(group.Name, i+1), Nodes: 10, Links: 20, Components: 1, WeightSum: 20,
				Columns: map[string]string{"family": fmt.Sprint(i), "age": fmt.Sprint(20 + (i*7+g*3)%11), "sex": "FM"[i%2 : i%2+1], "arm": group.Name},
			})
		}
		groups = append(groups, group)
	}
	return groups
}

func analysisOf(kind string, metrics ...string) *spec.Analysis {
	a := &spec.Analysis{Name: "x", Type: kind, Test: &spec.Test{
		Type: "permutation", Statistic: "welch", Permutations: 9999, Correction: "max",
		Across: []string{"levels"}, Alternative: "two_sided", Alpha: 0.05, PValue: "valid",
	}}
	for _, name := range metrics {
		a.Metrics = append(a.Metrics, spec.Metric{Name: name})
	}
	return a
}

// specOf sweeps k over 1 ... points, unless there is one point.
func specOf(points int, analyses ...*spec.Analysis) *spec.Spec {
	s := &spec.Spec{}
	for k := range points {
		s.Points = append(s.Points, &spec.Point{Analyses: analyses})
		if points > 1 {
			s.Sweep, s.Points[k].Sweep = []table.Column{{Name: "k", Kind: table.Number}}, []string{fmt.Sprint(k + 1)}
		}
	}
	return s
}

// profilesOf has levels of 1, 2 ... steps.
func profilesOf(groups []Group, metrics, levels, realizations int, value func(metric, subject, level, realization int) float64) *Profiles {
	m := &Profiles{Groups: groups, Realizations: realizations, Values: make([][][]float64, metrics)}
	var steps []int
	for l := range levels {
		m.Levels, steps = append(m.Levels, float64(l+1)), append(steps, l+1)
	}
	for i := range members(groups) {
		m.Steps = append(m.Steps, steps)
		for k := range metrics {
			values := make([]float64, realizations*levels)
			for at := range values {
				values[at] = value(k, i, at%levels, at/levels)
			}
			m.Values[k] = append(m.Values[k], values)
		}
	}
	return m
}

// noisy is noise alone, but for a first group that rises from 0 to effect over the levels.
func noisy(seed uint64, groups []Group, metrics, levels, realizations int, effect float64) *Profiles {
	rng := rand.New(rand.NewPCG(seed, 0))
	return profilesOf(groups, metrics, levels, realizations, func(_, subject, level, _ int) float64 {
		if subject < len(groups[0].Subjects) {
			return 10 + rng.NormFloat64() + effect*float64(level+1)/float64(levels)
		}
		return 10 + rng.NormFloat64()
	})
}

// onALine measures the distances between points; those to a NaN are refused.
func onALine(groups []Group, points ...float64) *Distances {
	var values []float64
	for j, y := range points {
		for _, x := range points[:j] {
			values = append(values, math.Abs(x-y))
		}
	}
	return &Distances{groups, [][]float64{values}}
}

type output struct {
	*Outcome
	dir string
	err error
}

// write gives each point's first analysis its measurement.
func write(t testing.TB, s *spec.Spec, jobs int, measurements ...any) output {
	t.Helper()
	ctx, dir := context.Background(), t.TempDir()
	w := NewWriter(dir, s, jobs)
	defer w.Close()
	for i, p := range s.Points {
		var err error
		switch m := measurements[i].(type) {
		case *Profiles:
			err = w.Profiles(ctx, p, p.Analyses[0], m)
		case *Distances:
			err = w.Distances(ctx, p, p.Analyses[0], m)
		case *Contrast:
			err = w.Contrast(ctx, p, p.Analyses[0], m)
		case *Timings:
			err = w.Timings(ctx, p, p.Analyses[0], m)
		case []Group:
			err = w.Graphs(p, m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	outcome, err := w.Finish(ctx)
	if outcome == nil {
		t.Fatal(err)
	}
	return output{outcome, dir, err}
}

func (o output) text(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(o.dir, name+".csv"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (o output) expect(t *testing.T, name string, lines ...string) {
	t.Helper()
	if got, want := o.text(t, name), strings.Join(lines, "\n")+"\n"; got != want {
		t.Errorf("%s.csv is\n%swant\n%s", name, got, want)
	}
}

func (o output) column(t *testing.T, name, column string) (cells []float64) {
	t.Helper()
	err := table.Scan(filepath.Join(o.dir, name+".csv"), func(row table.Row) error {
		cells = append(cells, row.Number(column))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

func (o output) expectColumn(t *testing.T, name, column string, want ...float64) {
	t.Helper()
	same := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) || math.IsNaN(a) && math.IsNaN(b) }
	if got := o.column(t, name, column); !slices.EqualFunc(got, want, same) {
		t.Errorf("%s of %s.csv is %v, want %v", column, name, got, want)
	}
}

// expectWords looks in the first analysis's warnings and description of its test.
func (o output) expectWords(t *testing.T, parts ...string) {
	t.Helper()
	text := o.Analyses[0].Test + "\n" + strings.Join(o.Analyses[0].Warnings, "\n")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}
