package runner

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/runner/output"
	"github.com/runexp/runexp/spec"
)

// runSpec runs a spec in a folder of its own, and returns the rows of one table.
func runSpec(t *testing.T, text, name string) []table.Row {
	t.Helper()
	return readRows(t, filepath.Join(runIn(t, t.TempDir(), text).options.Out, name))
}

// runIn runs a spec, or only some of its analyses, with its cache and output in dir.
func runIn(t *testing.T, dir, text string, only ...string) *Runner {
	t.Helper()
	r := newRunner(t, dir, text, optionsIn(dir, only...))
	if _, err := r.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return r
}

func optionsIn(dir string, only ...string) Options {
	return Options{Out: filepath.Join(dir, "out"), Cache: filepath.Join(dir, "cache.db"), Only: only, AllowCommands: true}
}

func readRows(t *testing.T, path string) (rows []table.Row) {
	t.Helper()
	if err := table.Scan(path, func(row table.Row) error {
		row.Cells = slices.Clone(row.Cells)
		rows = append(rows, row)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return rows
}

// Adding k links is a Euclidean distance of √(2k), whichever they are.
func TestModesTakeTheStepsThatTheyPromise(t *testing.T) {
	for mode, total := range map[string]func(level float64) float64{
		spec.Independent: func(level float64) float64 { return level },
		spec.Nested:      func(level float64) float64 { return level },
		spec.Compound:    func(level float64) float64 { return level * (level + 1) / 2 },
	} {
		rows := runSpec(t, `
generators: {g: {model: grid, rows: 8, columns: 8, count: 2}}
rewiring: {r: {method: add, mode: `+mode+`, steps: {from: 0, to: 40}, realizations: 2}}
analyses: {p: {type: profile, metrics: euclidean}}`, "p/profiles.csv")
		if len(rows) != 2*41 {
			t.Fatalf("%s: %d rows", mode, len(rows))
		}
		for _, row := range rows {
			if want := math.Sqrt(2 * total(row.Number("level"))); math.Abs(row.Number("mean")-want) > 1e-7 {
				t.Errorf("%s: %v, want %v", mode, row.Cells, want)
			}
		}
	}
}

func TestGrowingAnExperimentChangesNoCurve(t *testing.T) {
	const template = `
generators: {g: {model: barabasi_albert, nodes: 20, attach: 2, count: %d}}
rewiring: {r: {method: move, mode: %s, steps: %s}}
analyses: {p: {type: profile, metrics: %s}}`
	for _, mode := range []string{spec.Independent, spec.Nested} {
		larger := runSpec(t, fmt.Sprintf(template, 3, mode, "{from: 1, to: 40}", "[hamming, schieber]"), "p/profiles.csv")
		for _, row := range runSpec(t, fmt.Sprintf(template, 2, mode, "[7, 35]", "schieber"), "p/profiles.csv") {
			if !slices.ContainsFunc(larger, func(other table.Row) bool { return slices.Equal(other.Cells, row.Cells) }) {
				t.Errorf("%s: the larger experiment lacks %v", mode, row.Cells)
			}
		}
	}
}

// counted is a metric that counts how often a graph is prepared for it.
type counted struct{ metrics.Hamming }

var (
	preparations atomic.Int64
	countedLinks = metrics.NewFeature(func(p *metrics.Prepared, links *int) error {
		preparations.Add(1)
		*links = p.Graph.Links()
		return nil
	})
)

func (*counted) Measure(a, b *metrics.Prepared, _ metrics.Reuse) (float64, error) {
	x, y, err := countedLinks.Pair(a, b)
	return math.Abs(float64(*x - *y)), err
}

func TestAMatrixPreparesEachGraphOnceAndPutsEachDistanceInItsPlace(t *testing.T) {
	dir := t.TempDir()
	r := newRunner(t, dir, `
generators:
  z: {model: erdos_renyi, nodes: 12, p: 0.3, count: 40}
  a: {model: erdos_renyi, nodes: 12, p: 0.7, count: 35}
tests: {t: {permutations: 99}}
analyses: {m: {type: pairwise, metrics: hamming, test: t}}`, Options{Out: dir, Cache: filepath.Join(dir, "cache.db"), Jobs: 4})
	r.spec.Points[0].Analyses[0].Metrics[0].Metric = &counted{}
	preparations.Store(0)
	if _, err := r.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := preparations.Load(); got != 75 {
		t.Errorf("%d preparations of 75 graphs", got)
	}
	links := map[string]float64{}
	for _, row := range readRows(t, filepath.Join(dir, "graphs.csv")) {
		links[row.Text("group")+row.Text("subject")] = row.Number("links")
	}
	rows := readRows(t, filepath.Join(dir, "m", "distances.csv"))
	for _, row := range rows {
		if want := math.Abs(links[row.Text("group_a")+row.Text("a")] - links[row.Text("group_b")+row.Text("b")]); row.Number("distance") != want {
			t.Fatalf("%v, want %v", row.Cells, want)
		}
	}
	if len(rows) != 75*74/2 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestContrastPairsShareDegreesWithinAndNothingBetween(t *testing.T) {
	for _, groups := range []string{"[mixed, hubs]", "[hubs, mixed]"} {
		seen, degreeSequences := map[string]bool{}, map[float64]bool{}
		rows := runSpec(t, `
generators:
  hubs: {model: barabasi_albert, nodes: 30, attach: 2}
  mixed: {model: configuration, degrees_from: hubs}
metrics:
  gap: {expr: norm(degree(a) - degree(b))}
  fingerprint: {expr: sum(sqrt(degree(a)))}
analyses: {c: {type: contrast, groups: `+groups+`, pairs: 25}}`, "c/pairs.csv")
		for _, row := range rows {
			seen[row.Text("a")], seen[row.Text("b")] = true, true
			if row.Text("metric") == "fingerprint" {
				degreeSequences[row.Number("distance")] = true
			} else if unrelated := groups == "[hubs, mixed]" && row.Text("group") == "hubs"; (row.Number("distance") > 0) != unrelated {
				t.Errorf("groups %s: %v", groups, row.Cells)
			}
		}
		if len(rows) != 100 || len(seen) != 100 || len(degreeSequences) != 50 {
			t.Errorf("groups %s: %d rows, %d graphs, %d degree sequences", groups, len(rows), len(seen), len(degreeSequences))
		}
	}
}

func TestCompoundLevelsOfEqualStepsAreAllTested(t *testing.T) {
	for mode, want := range map[string]float64{"compound": 3, "nested": 1} {
		rows := runSpec(t, `
generators:
  x: {model: erdos_renyi, nodes: 12, links: 20, count: 6}
  y: {model: erdos_renyi, nodes: 12, links: 20, count: 6}
rewiring: {r: {method: move, mode: `+mode+`, fractions: [0.01, 0.04, 0.05, 0.06]}} # 0, 1, 1 and 1 steps
analyses: {d: {type: discriminability, metrics: euclidean}}`, "d/discriminability.csv")
		if got := rows[0].Number("levels"); got != want {
			t.Errorf("%s: %v levels, want %v", mode, got, want)
		}
	}
}

func TestConfigurationKeepsEachSubjectsDegrees(t *testing.T) {
	for _, row := range runSpec(t, `
generators:
  hubs: {model: barabasi_albert, nodes: 60, attach: 2, count: 3}
  mixed: {model: configuration, degrees_from: hubs}
tests: {t: {alpha: 0.5}}
analyses: {m: {type: pairwise, metrics: degree_jsd, test: t}}`, "m/distances.csv") {
		if (row.Number("distance") == 0) != (row.Text("a") == row.Text("b")) {
			t.Errorf("%v", row.Cells)
		}
	}
}

func TestShardsOfThePapersProtocolAreEven(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("..", "experiments", "paper.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	r := newRunner(t, t.TempDir(), string(text), Options{Only: []string{"fig2"}})
	empty, _ := cache.OpenExisting(filepath.Join(t.TempDir(), "absent.db"))
	work := make([]float64, 64)
	plan, err := r.survey(t.Context(), empty, func(s *study, j *job, result int) error {
		work[shardOf(j, len(work))-1] += s.work(j, result).Seconds
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if ratio := slices.Max(work) / (plan.CPUSeconds / 64); ratio > 1.25 {
		t.Errorf("the largest shard has %.2f times the mean work", ratio)
	}
}

// What the first release stored must open, whole, in every later one. The files in
// testdata/format1 are never regenerated.
func TestStoredFormatsStillOpen(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, "s.yaml"))
	r := newRunner(t, dir, string(text), Options{Out: filepath.Join(dir, "tables"), Cache: filepath.Join(dir, "cache.db")})
	plan, err := r.Plan(t.Context())
	if err != nil || plan.Tasks == 0 || plan.Cached != plan.Tasks {
		t.Errorf("the stored cache gives the plan %+v, %v", plan, err)
	}
	manifest, err := output.ReadManifest(r.options.Out)
	if err != nil {
		t.Fatal(err)
	}
	v, err := r.Verify(t.Context(), manifest)
	if err != nil || v.Tables == 0 || len(v.Differences) > 0 || slices.ContainsFunc(v.Drift, func(line string) bool { return !strings.HasPrefix(line, "release") }) {
		t.Errorf("the stored tables verify as %+v, %v", v, err)
	}
}
