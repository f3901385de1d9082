package runner

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/spec"
)

const everyField = `version: 1
name: keys
description: text
seed: 1
params: {unused: 1}
datasets:
  d:
    files: m*.csv
    missing: zero
    symmetrize: mean
    negative: abs
    threshold: {method: mst, links: 6}
    binary: false
    transform: max
    subjects: {table: subjects.tsv, id: id, group: kind, labels: {x: first}, where: 'age > 0'}
generators:
  g: {model: erdos_renyi, nodes: 30, p: 0.1, count: 4, shuffle: false, connected: false}
groups: {pool: [g]}
metrics: {euclidean: {}, heat: {use: diffusion, t: 1}}
rewiring:
  r: {method: move, mode: independent, connected: true, steps: [1, 2], realizations: 2}
tests:
  t: {type: permutation, statistic: welch, permutations: 999, correction: none, across: [levels], alternative: two_sided, alpha: 0.9, p_value: valid}
analyses:
  real: {type: discriminability, groups: [d], test: t}
  drawn: {type: profile, groups: [pool], normalize: false, on_refusal: error}
  matrix: {type: pairwise, groups: [d], metrics: [euclidean, heat], test: t, posthoc: false}
  null_model: {type: contrast, groups: [g], pairs: 8}
claims:
  - {text: claim, check: 'all(matrix.distances, .distance >= 0)'}
report: {formats: [tex]}
`

// writeCohort writes four asymmetric matrices, each with a gap and a strong negative weight.
func writeCohort(t *testing.T, dir string) {
	files := map[string]string{"subjects.tsv": "id\talso\tkind\tsort\tage\tpair\nm1\tm1\tx\tu\t1\tp\nm2\tm2\tx\tv\t2\tq\nm3\tm3\ty\tv\t4\tp\nm4\tm4\ty\tu\t7\tq\n"}
	for k := 1; k <= 4; k++ {
		files[fmt.Sprintf("m%d.csv", k)] = fmt.Sprintf(
			"0,%d,8,7,1,NaN\n60,0,9,6,0.5,0.1\n7,8,0,-20,0.4,0.2\n5,4,-22,0,0.3,0.25\n2,0.6,0.5,0.2,0,0.15\n0.9,0.3,0.1,0.35,0.1,0\n", 40+k)
	}
	writeFiles(t, dir, files)
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func newRunner(t testing.TB, dir, text string, options Options) *Runner {
	t.Helper()
	path := filepath.Join(dir, "s.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := spec.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// keysOf returns the keys of a spec's results, by analysis and by the metric's place in it.
func keysOf(t *testing.T, dir, text string) map[string]map[cache.Key]bool {
	t.Helper()
	r := newRunner(t, dir, text, Options{})
	keys := map[string]map[cache.Key]bool{}
	for point := range r.points() {
		for _, a := range point.Analyses {
			s, err := r.study(t.Context(), point, a)
			if err != nil {
				t.Fatal(err)
			}
			for j := range s.design.jobs() {
				for result := range j.results() {
					_, metric := j.split(result)
					name := fmt.Sprint(a.Name, "/", metric)
					if keys[name] == nil {
						keys[name] = map[cache.Key]bool{}
					}
					keys[name][j.key(result)] = true
				}
			}
		}
	}
	return keys
}

func TestEachFieldChangesExactlyTheKeysThatDependOnIt(t *testing.T) {
	const (
		none     = ""
		read     = "matrix/0 matrix/1 real/0 real/1"
		drawn    = "drawn/0 drawn/1 null_model/0 null_model/1"
		profiles = "drawn/0 drawn/1 real/0 real/1"
	)
	// Each edit says which results get new keys, and in which the old keys all stay in use.
	edits := []struct {
		field, old, new, changed string
		extends                  bool
	}{
		{"version", "version: 1\n", "", none, false},
		{"name", "name: keys", "name: other", none, false},
		{"description", "description: text", "description: other # a comment", none, false},
		{"seed", "seed: 1", "seed: 2", drawn + " real/0 real/1", false},
		{"params", "unused: 1", "unused: 2", none, false},
		{"sweep", "seed: 1", "seed: $s\nsweep: {s: [1, 2]}", drawn + " real/0 real/1", true},
		{"files", "m*.csv", "[m4.csv, m1.csv, m2.csv, m3.csv]", none, false},
		{"format", "missing: zero", "missing: zero\n    format: matrix", none, false},
		{"symmetrize", "symmetrize: mean", "symmetrize: max", read, false},
		{"negative", "negative: abs", "negative: drop", read, false},
		{"threshold method", "method: mst", "method: strongest", read, false},
		{"links", "links: 6", "links: 7", read, false},
		{"mean_degree", "links: 6", "mean_degree: 2", none, false},
		{"density", "links: 6", "density: 0.6", read, false},
		{"value", "method: mst, links: 6", "method: cutoff, value: 6", read, false},
		{"binary", "binary: false\n    transform: max", "binary: true", read, false},
		{"transform", "transform: max", "transform: rank", read, false},
		{"subjects table id", "id: id", "id: also", none, false},
		{"group", "group: kind, labels: {x: first}", "group: sort", none, false},
		{"labels", "x: first", "x: zlast", none, false},
		{"where", "age > 0", "age > -1", none, false},
		{"model", "erdos_renyi, nodes: 30, p: 0.1", "barabasi_albert, nodes: 30, attach: 2", drawn, false},
		{"generators", "p: 0.1", "p: 0.2", drawn, false},
		{"count", "count: 4", "count: 5", "drawn/0 drawn/1", true},
		{"shuffle", "shuffle: false", "shuffle: true", drawn, false},
		{"connected", "connected: false", "connected: true", drawn, false},
		{"groups", "pool: [g]", "pool: [g, d]", "drawn/0 drawn/1", true},
		{"metrics", "t: 1}", "t: 2}", "drawn/1 matrix/1 null_model/1 real/1", false},
		{"metrics", "heat", "renamed", none, false},
		{"method", "method: move", "method: swap", profiles, false},
		{"mode", "mode: independent", "mode: nested", profiles, false},
		{"mode", "mode: independent, connected: true, ", "", none, false},
		{"connected", "connected: true", "connected: false", profiles, false},
		{"steps", "steps: [1, 2]", "steps: [1, 3]", profiles, false},
		{"fractions", "steps: [1, 2]", "fractions: [0.17, 0.34]", "drawn/0 drawn/1", false},
		{"realizations", "realizations: 2", "realizations: 3", profiles, true},
		{"rewiring", "  r: {", "  renamed: {", none, false},
		{"tests statistic permutations correction across alternative alpha p_value",
			"statistic: welch, permutations: 999, correction: none, across: [levels], alternative: two_sided, alpha: 0.9, p_value: valid",
			"permutations: 99, correction: max, across: [metrics], alpha: 0.8, p_value: raw", none, false},
		{"type paired", "type: permutation,", "paired: pair,", none, false},
		{"strata", "type: permutation,", "strata: pair,", none, false},
		{"analyses normalize on_refusal", "normalize: false, on_refusal: error", "normalize: true, on_refusal: skip", none, false},
		{"posthoc", "groups: [d], metrics: [euclidean, heat], test: t, posthoc: false", "groups: [d.y, d.first], posthoc: true, test: t", none, false},
		{"pairs", "pairs: 8", "pairs: 12", "null_model/0 null_model/1", true},
		{"claims text check", "text: claim, check: 'all(", "text: other, check: 'any(", none, false},
		{"report formats", "[tex]", "[png]", none, false},
	}
	dir := t.TempDir()
	writeCohort(t, dir)
	before := keysOf(t, dir, everyField)
	// These only choose which graph is read, or who is compared; the graph's hash is what enters a key.
	walked := strings.Fields("url sha256 variable weight header decimal parallel nodes missing covariates")
	for _, edit := range edits {
		walked = append(walked, strings.Fields(edit.field)...)
		if !strings.Contains(everyField, edit.old) {
			t.Fatalf("%s: the spec has no %q", edit.field, edit.old)
		}
		var changed []string
		for name, keys := range keysOf(t, dir, strings.ReplaceAll(everyField, edit.old, edit.new)) {
			if !maps.Equal(keys, before[name]) {
				changed = append(changed, name)
			}
			for key := range before[name] {
				if edit.extends && !keys[key] {
					t.Errorf("%s: %s lost a key", edit.field, name)
					break
				}
			}
		}
		if slices.Sort(changed); strings.Join(changed, " ") != edit.changed {
			t.Errorf("%s: changed %q, want %q", edit.field, changed, edit.changed)
		}
	}
	for _, section := range []any{dataset.Dataset{}, dataset.Subjects{}, threshold.Rule{}, spec.Generator{}, spec.Rewiring{}, spec.Test{}, spec.Claim{}, spec.Report{}} {
		for _, field := range param.Fields(reflect.TypeOf(section)) {
			if !slices.Contains(walked, field.Key) {
				t.Errorf("no edit covers %T's %s", section, field.Key)
			}
		}
	}
}

func TestEveryParameterOfAMetricOrModelEntersItsSettings(t *testing.T) {
	var constructors []func() any
	for _, entry := range metrics.Builtins.Entries() {
		constructors = append(constructors, func() any { return entry.New() })
	}
	for _, entry := range generate.Models.Entries() {
		constructors = append(constructors, func() any { return entry.New() })
	}
	for _, construct := range constructors {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(construct()).Elem()) {
			if edited := construct(); field.IsExported() && !field.Anonymous {
				nudge(reflect.ValueOf(edited).Elem().FieldByIndex(field.Index))
				if newIngredient("", param.Settings(edited)).hash == newIngredient("", param.Settings(construct())).hash {
					t.Errorf("%T.%s is in no key", edited, field.Name)
				}
			}
		}
	}
}

func nudge(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		nudge(value.Elem())
	case reflect.Struct:
		nudge(value.Field(0))
	case reflect.Array:
		nudge(value.Index(0))
	case reflect.Slice:
		value.Set(reflect.Append(value, reflect.Zero(value.Type().Elem())))
	case reflect.String:
		value.SetString(value.String() + "x")
	case reflect.Bool:
		value.SetBool(!value.Bool())
	case reflect.Int:
		value.SetInt(value.Int() + 1)
	default:
		value.SetFloat(value.Float() + 1e-12)
	}
}
