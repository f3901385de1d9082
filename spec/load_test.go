package spec_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/runexp/runexp/spec"
)

const (
	graphs   = "generators:\n  g: {model: erdos_renyi, nodes: 10, p: 0.5, count: 3}\n"
	analyses = "analyses:\n  all: {type: pairwise, metrics: hamming}\n"
	minimal  = graphs + analyses
)

func load(t testing.TB, text string, set ...string) (*spec.Spec, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return spec.Load(path, set...)
}

func mustLoad(t *testing.T, text string, set ...string) *spec.Spec {
	t.Helper()
	s, err := load(t, text, set...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAllFaultsComeAtOnceWithTheirPlaces(t *testing.T) {
	_, err := load(t, `seed: 2.7
generators:
  ba: {model: barabasi_albert, nodse: 100, attach: 4}
metrics:
  gap: {expr: "norm(degre(a) - degree(b))"}
analyses:
  fig: {type: pairwise, groups: [ab.x], test: strict}
`)
	faults, _ := errors.AsType[spec.Diagnostics](err)
	for _, fault := range faults {
		fault.At.File = "s.yaml"
	}
	want := `s.yaml:1:7: ` + "`seed`" + ` must be a whole number, not 2.7
  1 | seed: 2.7
    |       ^
s.yaml:3:32: unknown key "nodse" in generator "ba"; did you mean "nodes"?
  3 |   ba: {model: barabasi_albert, nodse: 100, attach: 4}
    |                                ^
s.yaml:5:21: expr: unknown function "degre"; did you mean "degree"?
  5 |   gap: {expr: "norm(degre(a) - degree(b))"}
    |                     ^
s.yaml:7:34: no dataset, generator or group is named "ab"; choose from ba
  7 |   fig: {type: pairwise, groups: [ab.x], test: strict}
    |                                  ^
s.yaml:7:47: no test is named "strict"; there are none to choose from
  7 |   fig: {type: pairwise, groups: [ab.x], test: strict}
    |                                               ^`
	if got := faults.Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFaults(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x]\n"
	paramBomb := "params:\n  a: [x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c <= 'z'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat(fmt.Sprintf("*%c, ", c-1), 9))
		paramBomb += fmt.Sprintf("  %c: [%s]\n", c, strings.Repeat(fmt.Sprintf("$%c, ", c-1), 9))
	}
	schedule := func(keys string) string { return "rewiring:\n  r: {method: move, " + keys + "}\n" + minimal }
	for _, c := range []struct{ text, want string }{
		{"", "the spec is empty"},
		{"- a\n", ":1:1: a spec must be a mapping"},
		{graphs, "nothing to run"},
		{"version: 2\n" + minimal, ":1:10: version: this release reads version 1"},
		{"seed: 1\nseed: 2\n" + minimal, `:2:1: "seed" is given twice, first on line 1`},
		{"seed: 1e-3\n" + minimal, "must be a whole number, not 1e-3"},
		{`seed: "4"` + "\n" + minimal, `not the text "4"; remove the quotes`},
		{"name: ../up\n" + minimal, "becomes a folder"},
		{minimal + "---\nseed: 1\n", "second document"},
		{minimal + "tests:\n\tt: {}\n", ":6:1: not valid YAML (found character that cannot start any token); indent with spaces"},
		{minimal + "tests:\n  t: {alpha: 5}\n", ":6:14: alpha: must lie between 0 and 1"},
		{minimal + "tests:\n  t: {alpha: 0,05}\n", "write decimals with a point"},
		{minimal + "tests:\n  t: {alpha:0.05}\n", "put a space after the colon"},
		{minimal + "tests:\n  t: {alpha: .nan}\n", "must be a number"},
		{minimal + "tests:\n  t: {type: welch, correction: max}\n", "max needs `type: permutation`"},
		{minimal + "tests:\n  t: {correction: bonferoni}\n", `did you mean "bonferroni"?`},

		// YAML's own syntax inside values
		{minimal + "metrics:\n  m: {expr: norm(degree(a) - degree(b), 1)}\n", ":6:13: `expr` ends with a bracket open"},
		{minimal + "metrics:\n  m:\n    expr: links(a) > 1 ? 1 : 0\n", ":7:11: not valid YAML (mapping values are not allowed in this context); YAML takes part of this value for its own syntax, so put the value in quotes"},
		{minimal + "datasets:\n  d: {files: x.mat, variable: coh(:,:,4)}\n", "in quotes"},
		{minimal + "datasets:\n  d:\n    files: *.csv\n", ":7:12: not valid YAML"},
		{minimal + "params: {x: y}\ndatasets:\n  d: {files: ${x}/a.csv}\n", ":7:14: not valid YAML"},
		{minimal + "claims:\n  - text: t\n    check: all(all.distances, #.distance > 0)\n", "YAML cuts an unquoted value"},
		{minimal + "claims:\n  - text: t\n    check: !true\n", "as a tag; put the value in quotes"},
		{minimal + "metrics:\n  m:\n    expr: |\n      links(a) +\n        lnks(b)\n", `:9:9: expr: unknown function "lnks"`},

		// as pasted from a word processor or a page
		{minimal + "metrics:\n  m: {expr: “norm(degree(a) - degree(b), 1)”}\n", ":6:13: `expr` starts with a curly quote"},
		{minimal + "datasets:\n  d: {files: a.csv, subjects: {table: t.csv, group: g, labels: {1: ‘ill’}}}\n", "`labels` starts with a curly quote"},
		{minimal + "params: {x: y}\ndatasets:\n  d: {files: “${x}/a.csv”}\n", "only the straight quotes"},
		{minimal + "\u00a0\u00a0seed: 1\n", "no-break spaces"},
		{"seed:\u00a01\n" + minimal, "no-break spaces"},
		{"```yaml\n" + minimal + "```\n", "remove the ``` lines"},

		// shapes
		{"seed:1\n" + minimal, ":1:1: not valid YAML (mapping values are not allowed in this context); follow a key with a colon"},
		{minimal + "metrics:\n  hamming\n  m: {use: dk2}\n", ":6:3: not valid YAML"},
		{minimal + "  other: {type:pairwise}\n", "put a space after the colon"},
		{minimal + "  other: pairwise\n", "write {key: value} with type"},
		{minimal + "datasets:\n  d: {files: a.csv, threshold: 0.1}\n", "write {key: value} with method, "},
		{minimal + "metrics:\n  - hamming\n  m: {use: dk2}\n", "cannot be mixed"},
		{graphs + "metrics:\n  - m: {use: dk2}\nanalyses: {all: {type: pairwise}}\n", "make the spec's `metrics` a mapping"},
		{"params: {n: [1, 2]}\nseed: $n\n" + minimal, "list them under `sweep`"},

		// names
		{minimal + "  other: {type: pairwise, metrics: dk2, groups: ill}\ndatasets:\n  d: {files: a.csv, subjects: {table: t.csv, group: g}}\n", "written as in d.ill"},
		{minimal + "metrics: [eucledian]\n", `did you mean "euclidean"?`},
		{minimal + "metrics: {mine: {}}\n", "define it with `use`, `expr` or `command`"},
		{minimal + "metrics: {heat: {use: diffusion, time: 1}}\n", `unknown key "time"`},
		{minimal + "datasets:\n  g: {files: a.csv}\n", "both a dataset and a generator"},
		{minimal + "  other: {type: profile, metrics: hamming}\n", "needs `rewiring`"},
		{minimal + "  All: {type: pairwise, metrics: hamming}\n", "only in letter case"},
		{minimal + "  other: {type: pairwise, metrics: hamming, groups: g.patient}\n", `"g" is a single group`},
		{minimal + "  other: {type: pairwise, metrics: hamming, normalize: true}\n", `unknown key "normalize"`},
		{graphs + "  c: {model: configuration, degrees_from: c}\n" + analyses, "in a circle"},
		{graphs + "  h: {model: erdos_renyi, nodes: 5, p: 0.1, count: 0}\n" + analyses, "count: must be from 1"},

		// levels
		{schedule("realizations: 2"), "needs `steps` or `fractions`"},
		{schedule("steps: [0.1, 0.2]"), "for a share of the links, use `fractions`"},
		{schedule("steps: [3, 3]"), "lists 3 twice"},
		{schedule("fractions: [-0.1]"), "must be from 0"},
		{schedule("steps: {from: 1, to: 1e12}"), "the limit is 100000"},
		{schedule("steps: {from: 0, to: 9, count: 3, scale: log}"), "above 0 on a log scale"},

		// params and sweeps
		{"params: {degree: 3}\nseed: $degre\n" + minimal, `:2:7: unknown param "degre"; did you mean "degree"?`},
		{"params: {n: 2.5}\nseed: $n\n" + minimal, `:2:7: ` + "`seed`" + ` must be a whole number, not 2.5 (the value comes from param "n")`},
		{"params: {a: $b, b: $a}\nseed: $a\n" + minimal, "in terms of itself"},
		{"params: {data: }\ndescription: $data\n" + minimal, "give it one with --set data="},
		{"sweep: {metric: [1, 2]}\n" + minimal, `has a column "metric" already`},
		{"sweep: {x1: []}\n" + minimal, "swept over no values"},
		{"sweep: [{u: 1}, {v: 2}]\n" + minimal, "the same params as the first"},
		{"sweep: {u: {from: 1, to: 1000}, v: {from: 1, to: 1000}, w: {from: 1, to: 1000}}\n" + minimal, "more than 10000 points"},

		// limits
		{bomb, "aliases expand to more than"},
		{"a: &a [*a]\n", "nests deeper"},
		{"a: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000), "nests deeper"},
		{paramBomb + "description: $z\n" + minimal, "params expand to more than"},
		{"# " + strings.Repeat("x", 5<<20), "larger than 4 MiB"},
	} {
		_, err := load(t, c.text)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.300s\ngot %v\nwant %q", c.text, err, c.want)
		} else if faults, _ := errors.AsType[spec.Diagnostics](err); len(faults) > 1 && len(c.text) < 300 && !strings.Contains(c.text, "0,05") {
			t.Errorf("%s\none fault gave several errors:\n%v", c.text, err)
		}
	}
}

func TestSpecsAsEditorsSaveThem(t *testing.T) {
	text := "description: “Größe”\n" + minimal
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	want := mustLoad(t, text)
	for name, variant := range map[string]string{
		"CRLF": windows, "BOM": "\ufeff" + windows, "UTF-16": utf16, "markers": "---\n" + text + "\n\n...\n",
		"spelling": strings.NewReplacer("erdos_renyi", "Erdos-Renyi", "pairwise", "Pairwise", "nodes: 10", "nodes: 010", "count: 3", "count: 3.0").Replace(text),
		"merge":    "description: “Größe”\nparams: {base: &base {model: erdos_renyi, nodes: 10, p: 0.1}}\ngenerators:\n  g: {<<: *base, p: 0.5, count: 3}\n" + analyses,
	} {
		got := mustLoad(t, variant)
		if got.Description != want.Description || !slices.Equal(got.Points[0].Settings(), want.Points[0].Settings()) {
			t.Errorf("%s: resolved to %v", name, got.Points[0].Settings())
		}
	}
}

func TestParams(t *testing.T) {
	text := "params: {root: here, data: '${root}/d', n: 4}\nseed: '${n}0'\ndescription: '${data} costs $5, not $${n}'\n" + minimal
	if s := mustLoad(t, text); s.Description != "here/d costs $5, not ${n}" || s.Points[0].Seed != 40 {
		t.Errorf("description %q, seed %d", s.Description, s.Points[0].Seed)
	}
	odd := `a b: "c" #d $n ${n} [`
	if s := mustLoad(t, text, "root="+odd); !strings.HasPrefix(s.Description, odd+"/d") {
		t.Errorf("--set gave %q", s.Description)
	}
	for set, want := range map[string]string{"rot=x": `did you mean "root"?`, "root": "name=value", "seed=2": "`seed: $seed`"} {
		if _, err := load(t, text, set); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--set %s: %v", set, err)
		}
	}
}

func TestSweeps(t *testing.T) {
	for sweep, want := range map[string][][]string{
		"{u: [1, 2], v: [a, b]}":                        {{"1", "a"}, {"1", "b"}, {"2", "a"}, {"2", "b"}},
		"{u: {from: 0.1, to: 0.3, step: 0.1}}":          {{"0.1"}, {"0.2"}, {"0.3"}},
		"{u: {from: -0.3, to: 0, step: 0.1}}":           {{"-0.3"}, {"-0.2"}, {"-0.1"}, {"0"}},
		"{u: {from: 1, to: 100, count: 3, scale: log}}": {{"1"}, {"10"}, {"100"}},
		"[{u: 1, v: [2, 3]}, {v: x, u: 2}]":             {{"1", "[2, 3]"}, {"2", "x"}},
	} {
		var got [][]string
		for _, point := range mustLoad(t, "sweep: "+sweep+"\n"+minimal).Points {
			got = append(got, point.Sweep)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v", sweep, got)
		}
	}
}

func TestLevels(t *testing.T) {
	for keys, want := range map[string][]int{
		"steps: all":       {1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
		"steps: [5, 0, 2]": {0, 2, 5},
		"steps: {from: 1, to: 4, count: 7, scale: log}": {1, 2, 3, 4},
		"fractions: [0.04, 0.05, 0.35, 1.15]":           {0, 1, 4, 12},
	} {
		s := mustLoad(t, graphs+"rewiring:\n  r: {method: move, "+keys+"}\nanalyses:\n  p: {type: profile, metrics: hamming}\n")
		if _, steps := s.Points[0].Analyses[0].Rewiring.LevelsFor(10); !slices.Equal(steps, want) {
			t.Errorf("%s: %v", keys, steps)
		}
	}
}

func FuzzLoad(f *testing.F) {
	paths, _ := filepath.Glob(filepath.Join("..", "experiments", "*.yaml"))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := load(t, text)
		if err != nil {
			if _, placed := errors.AsType[spec.Diagnostics](err); !placed || err.Error() == "" {
				t.Errorf("an error without a place: %v", err)
			}
			return
		}
		for _, point := range s.Points {
			if len(point.Analyses) == 0 || len(point.Settings()) == 0 {
				t.Error("a point with nothing to run")
			}
		}
	})
}
