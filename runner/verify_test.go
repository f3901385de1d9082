package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/runexp/runexp/runner/output"
)

const twoAnalyses = `seed: 1
generators:
  a: {model: erdos_renyi, nodes: 10, p: 0.3, count: 2}
  b: {model: erdos_renyi, nodes: 12, p: 0.3, count: 2}
analyses:
  first: {type: pairwise, groups: [a], metrics: hamming}
  second: {type: pairwise, groups: [b], metrics: hamming}
claims: [{text: Distances are positive, check: 'all(second.distances, .distance > 0)'}]
`

func verify(t *testing.T, dir string, only ...string) *Verification {
	t.Helper()
	r := newRunner(t, dir, twoAnalyses, optionsIn(dir, only...))
	recorded, err := output.ReadManifest(r.options.Out)
	if err != nil {
		t.Fatal(err)
	}
	v, err := r.Verify(t.Context(), recorded)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestVerifyCoversAFolderThatTwoRunsMade(t *testing.T) {
	dir := t.TempDir()
	runIn(t, dir, twoAnalyses)
	runIn(t, dir, twoAnalyses, "first")
	for only, tables := range map[string]int{"": 6, "first": 4, "second": 2, "second first": 4} {
		if v := verify(t, dir, strings.Fields(only)...); v.Tables != tables || len(v.Differences)+len(v.Drift) > 0 {
			t.Errorf("--only %q: %+v, want %d tables", only, v, tables)
		}
	}
	writeFiles(t, dir, map[string]string{"out/graphs.csv": "other\n", "out/second/distances.csv": "other\n"})
	if v := verify(t, dir); len(v.Differences) != 2 {
		t.Errorf("two changed tables give %q", v.Differences)
	}

	if err := os.RemoveAll(filepath.Join(dir, "out")); err != nil {
		t.Fatal(err)
	}
	runIn(t, dir, twoAnalyses)
	os.RemoveAll(filepath.Join(dir, "out", "second"))
	runIn(t, dir, twoAnalyses, "first")
	if v := verify(t, dir); len(v.Differences) > 0 {
		t.Errorf("the manifest still lists a deleted folder: %q", v.Differences)
	}
}

// notes keeps what a run says.
type notes struct {
	silent
	text string
}

func (n *notes) Note(text string) { n.text += text }

func TestOnlyNamesTheTablesThatItLeavesOutdated(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{"seed: 1", "seed: 2"}: "the tables of second stay from before a change (seed: 1 → 2); a run without --only renews them",
		{"[a], metrics: hamming", "[a, b], metrics: hamming, on_refusal: skip"}: "",
	} {
		dir, said := t.TempDir(), &notes{}
		runIn(t, dir, twoAnalyses)
		options := optionsIn(dir, "first")
		options.Progress = said
		if _, err := newRunner(t, dir, strings.Replace(twoAnalyses, edit[0], edit[1], 1), options).Run(t.Context()); err != nil || said.text != want {
			t.Errorf("%q: %q, %v", edit, said.text, err)
		}
	}
}
