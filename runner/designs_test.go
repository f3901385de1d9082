package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFormulaTakesEachPairAsTheTableShowsIt(t *testing.T) {
	dir := t.TempDir()
	links := map[string]float64{"z": 50, "a": 10}
	for _, count := range []int{2, 40} { // a large matrix has several pairs to a result
		for _, groups := range []string{"[z, a]", "[a, z]"} {
			r := runIn(t, dir, fmt.Sprintf(`
generators:
  z: {model: erdos_renyi, nodes: 20, links: 50, count: %d}
  a: {model: erdos_renyi, nodes: 20, links: 10, count: %[1]d}
metrics: {ratio: {expr: links(a) / links(b)}}
tests: {t: {permutations: 99}}
analyses: {m: {type: pairwise, groups: %s, test: t}}`, count, groups))
			for _, row := range readRows(t, filepath.Join(r.options.Out, "m", "distances.csv")) {
				if want := links[row.Text("group_a")] / links[row.Text("group_b")]; row.Number("distance") != want {
					t.Fatalf("groups %s: %v, want %v", groups, row.Cells, want)
				}
			}
		}
	}
}

func TestAPoolOfGeneratorsDrawsEachGraphOfAContrast(t *testing.T) {
	seen, distances := map[string]bool{}, map[string]map[float64]int{"both": {}, "middle": {}}
	for _, row := range runSpec(t, `
generators:
  sparse: {model: erdos_renyi, nodes: 12, links: 10}
  middle: {model: erdos_renyi, nodes: 12, links: 20}
  dense: {model: erdos_renyi, nodes: 12, links: 40}
groups: {both: [sparse, dense]}
metrics: {gap: {expr: abs(links(a) - links(b))}}
analyses: {c: {type: contrast, groups: [both, middle], pairs: 100}}`, "c/pairs.csv") {
		seen[row.Text("a")], seen[row.Text("b")] = true, true
		distances[row.Text("group")][row.Number("distance")]++
	}
	if len(seen) != 400 {
		t.Errorf("200 pairs of %d graphs", len(seen))
	}
	if min(distances["both"][0], distances["both"][30], distances["middle"][10], distances["middle"][20]) < 30 {
		t.Errorf("the pool's models are not drawn alike: %v", distances)
	}
}

func TestANullModelTakesTheDegreesOfTheSubjectThatItFaces(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"subjects.csv": "id,kind\n"}
	for i, links := range []string{"0 1\n1 2\n2 3\n3 4\n", "0 1\n0 2\n0 3\n0 4\n", "0 1\n1 2\n2 3\n3 4\n4 0\n", "0 1\n0 2\n0 3\n3 4\n"} {
		files[fmt.Sprintf("s%d.txt", i)] = links
		files["subjects.csv"] += fmt.Sprintf("s%d,%c\n", i, "xy"[i%2])
	}
	writeFiles(t, dir, files)
	r := runIn(t, dir, `
datasets: {d: {files: s*.txt, subjects: {table: subjects.csv, id: id, group: kind}}}
generators: {rewired: {model: configuration, degrees_from: d}}
analyses: {c: {type: contrast, groups: [rewired, d], metrics: degree_jsd, pairs: 6}}`)
	rows := readRows(t, filepath.Join(r.options.Out, "c", "pairs.csv"))
	for _, row := range rows {
		if row.Number("distance") != 0 {
			t.Errorf("%v differ in their degrees", row.Cells)
		}
	}
	if len(rows) != 18 {
		t.Errorf("%d pairs", len(rows))
	}
}

func TestASweepComesBackToACommand(t *testing.T) {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip("no shell")
	}
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"seven.sh": "while read pair; do echo 7; done\n"})
	r := runIn(t, dir, `
sweep: {size: [10, 12], chosen: [seven, hamming]}
generators: {g: {model: erdos_renyi, nodes: $size, p: 0.3, count: 2}}
metrics: {seven: {command: [/bin/sh, seven.sh]}}
analyses: {m: {type: pairwise, metrics: $chosen}}`)
	if text, _ := os.ReadFile(filepath.Join(r.options.Out, "m", "distances.csv")); strings.Count(string(text), ",7\n") != 2 {
		t.Errorf("the table is\n%s", text)
	}
}

func TestAContrastThatCannotFitIsRefusedBeforeItsGraphsAreDrawn(t *testing.T) {
	dir := t.TempDir()
	_, err := newRunner(t, dir, `
generators: {g: {model: erdos_renyi, nodes: 2000000, links: 4000000}}
analyses: {c: {type: contrast, metrics: diffusion, pairs: 100000}}`, optionsIn(dir)).Plan(t.Context())
	if err == nil || !strings.Contains(err.Error(), "comparing 200000 graphs of up to 2000000 nodes needs about") {
		t.Errorf("got %v", err)
	}
}

func TestMethodsDescribeASourceThatOnlyLendsItsDegrees(t *testing.T) {
	r := runIn(t, t.TempDir(), `
generators:
  hubs: {model: barabasi_albert, nodes: 20, attach: 2, count: 2}
  mixed: {model: configuration, degrees_from: hubs}
metrics: {ratio: {expr: links(a)/links(b)/2}}
analyses: {m: {type: pairwise, groups: mixed}}`)
	text, _ := os.ReadFile(filepath.Join(r.options.Out, "report.md"))
	for _, want := range []string{"The synthetic graphs of hubs were drawn", "links(a) / links(b) / 2"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the report lacks %q:\n%s", want, text)
		}
	}
}
