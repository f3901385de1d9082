package report_test

import (
	"context"
	"errors"
	"html"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report"
	"github.com/runexp/runexp/spec"
)

// write returns what the report adds to the tables, by path, with the headlines as "stdout".
func write(t *testing.T, in report.Input) map[string]string {
	t.Helper()
	var stdout strings.Builder
	must(t, report.Write(t.Context(), in))
	must(t, report.Headlines(&stdout, in))
	files := map[string]string{"stdout": stdout.String()}
	must(t, fs.WalkDir(os.DirFS(in.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, ".csv") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(in.Dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}

// wantInOrder fails unless the file holds each text after the one before.
func wantInOrder(t *testing.T, files map[string]string, path string, texts ...string) {
	t.Helper()
	rest := files[path]
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Errorf("%s lacks %q, or has it out of order", path, text)
			return
		}
	}
}

func TestReportStartsWithTheVerdict(t *testing.T) {
	e := small()
	e.claims = []spec.Claim{
		{Text: "Blunt is slow", Check: `find(runtime.runtime, .metric == "blunt" && .prepared).median_s > 1`},
		{Text: "Out of reach"},
	}
	in := e.tables(t)
	must(t, os.Remove(filepath.Join(in.Dir, "profile/profiles.csv"))) // the largest table is never needed
	must(t, os.Remove(filepath.Join(in.Dir, "discriminability/profiles.csv")))
	files := write(t, in)
	wantInOrder(t, files, "report.md", "## Verdict", "| fails | Blunt is slow", "| not checked | Out of reach",
		"| 1 | sharp |", "µs |", "| 2 | fair |", "| 3 | blunt |", "(runtime/ranking-discriminability.svg)",
		"## profile", "## discriminability", "## runtime", "## pairwise", "## contrast", "## Methods", "199", "## Provenance", "v1.2.3", "2018")
	wantInOrder(t, files, "stdout", "discriminability:", "sharp", "fails", "Blunt is slow")
	want := []string{"contrast/contrast.svg", "discriminability/profiles.svg", "pairwise/heatmap.svg", "pairwise/mds.svg", "profile/profiles.svg",
		"report.html", "report.md", "runtime/ranking-contrast.svg", "runtime/ranking-discriminability.svg", "runtime/ranking-pairwise.svg", "runtime/runtime.svg", "stdout"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("wrote %q, want %q", got, want)
	}
	if got := strings.Count(files["report.html"], "<svg "); got != 9 {
		t.Errorf("the page holds %d figures, want 9", got)
	}
	for _, reference := range regexp.MustCompile(`(?:src|href)="([^"#]+)"|url\(|@import|<script`).FindAllStringSubmatch(files["report.html"], -1) {
		if _, err := os.Stat(filepath.Join(in.Dir, reference[1])); reference[1] == "" || err != nil && !strings.HasPrefix(reference[1], "data:") {
			t.Errorf("the page refers to %s", reference[0])
		}
	}
}

func TestSameTablesGiveSameBytes(t *testing.T) {
	e := small().swept(3)
	e.formats = []string{"tex", "pdf"}
	first, second := e.tables(t), e.tables(t)
	first.Jobs, second.Jobs = 1, 4
	if !maps.Equal(write(t, first), write(t, second)) {
		t.Error("two reports of the same tables differ")
	}
}

func TestNamesStayText(t *testing.T) {
	e := small()
	e.metrics, e.groups = []string{"<b>&_%", "=1+1"}, []string{`$x^2$ \ { } ~ # |`, "\x1b[31mred"}
	e.sweep, e.points = []table.Column{{Name: "label"}}, [][]string{{"=2+2"}, {"<i>"}}
	e.claims, e.formats = []spec.Claim{{Text: "<b>bold\x07"}}, []string{"tex"}
	files := write(t, e.tables(t))
	for path, content := range files {
		raw := path != "stdout" && (strings.Contains(content, "<b>") || strings.Contains(content, "<i>"))
		if raw || strings.ContainsAny(content, "\x1b\x07") || strings.Contains(content, "'=1+1") {
			t.Errorf("%s does not show a name as plain text", path)
		}
	}
	for _, path := range []string{"report.html", "contrast/contrast-1.svg", "stdout"} {
		for _, name := range []string{"<b>&_%", "=1+1", `$x^2$ \ { } ~ # |`, `\x1b[31mred`, "=2+2"} {
			if !strings.Contains(html.UnescapeString(files[path]), name) {
				t.Errorf("%s lacks %s", path, name)
			}
		}
	}
}

func TestCaveatsGoWithEveryResult(t *testing.T) {
	e := small()
	e.raw, e.synthetic, e.formats = true, true, []string{"tex"}
	e.claims = []spec.Claim{{Text: "Some differ", Check: "any(discriminability.tests, .significant)"}, {Text: "Distances are positive", Check: "all(contrast.contrast, .mean > 0)"}}
	files := write(t, e.tables(t))
	for path, content := range files {
		tested := !strings.Contains(path, "contrast") && !strings.HasPrefix(path, "profile/") && !strings.HasPrefix(path, "runtime/runtime")
		if lower := strings.ToLower(content); strings.Contains(lower, "not valid") != tested || !strings.Contains(lower, "synthetic data") {
			t.Errorf("%s has the wrong caveats", path)
		}
	}
	wantInOrder(t, files, "stdout", "Some differ (the test is not valid; synthetic data)", "Distances are positive (synthetic data)")
}

func TestWarningsThatDifferOnlyInTheMetricAreMerged(t *testing.T) {
	in := small().tables(t)
	in.Outcome.Analyses[0].Warnings = []string{"Under blunt it rains.", "It is late.", "Under fair it rains.", "Under fair it snows.", "Under sharp it rains."}
	files := write(t, in)
	for _, path := range []string{"report.html", "stdout"} {
		wantInOrder(t, files, path, "Under blunt it rains. The same goes for fair and sharp.", "It is late.", "Under fair it snows.")
	}
}

func TestScoresThatLookEqualRankByCost(t *testing.T) {
	in := small().tables(t)
	const separation = "metric,pseudo_f,p,p_dispersion,auc,aupr,balanced_accuracy\nblunt,1,0.5,1,,1,1\nfair,1,0.01,1,0.9961,1,1\nsharp,1,0.01,1,0.9964,1,1\n"
	must(t, os.WriteFile(filepath.Join(in.Dir, "pairwise/separation.csv"), []byte(separation), 0o666))
	wantInOrder(t, write(t, in), "report.md", "2 of 3 metrics. First place is shared by fair and sharp", "| 1 | fair | 0.996 |", "| 1 | sharp | 0.996 |", "| – | blunt | – |")
}

func TestStrongestLevelAndThoseThatReject(t *testing.T) {
	in := small().tables(t)
	const tests = `metric,level,statistic,effect,p,p_adjusted,significant
fair,1,,,,,false
fair,2,3,1,0.002,0.02,true
fair,3,-4,-1.5,0.001,0.01,true
fair,4,1,0.2,0.4,0.9,false
fair,5,3,1,0.003,0.03,true
`
	must(t, os.WriteFile(filepath.Join(in.Dir, "discriminability/tests.csv"), []byte(tests), 0o666))
	wantInOrder(t, write(t, in), "report.md", "| fair | 3 | -4.00 | -1.50 | 0.001 | 0.01 | 2–3, 5 |")
}

func TestDegenerateData(t *testing.T) {
	refuse := func(refused func(metric, subject int) bool) func(*experiment) {
		return func(e *experiment) {
			e.skip, e.distort = true, func(metric, subject int, x float64) float64 {
				if refused(metric, subject) {
					return math.NaN()
				}
				return x
			}
		}
	}
	for name, change := range map[string]func(*experiment){
		"zeros":           func(e *experiment) { e.distort = func(int, int, float64) float64 { return 0 } },
		"constant":        func(e *experiment) { e.distort = func(int, int, float64) float64 { return 2.5 } },
		"one level":       func(e *experiment) { e.levels = 1 },
		"one graph":       func(e *experiment) { e.groups, e.subjects = e.groups[:1], 1 },
		"many groups":     func(e *experiment) { e.groups, e.subjects = strings.Split("abcdefghijkl", ""), 3 },
		"a group refused": refuse(func(metric, subject int) bool { return metric == 0 && subject < 8 }),
		"metric refuses":  refuse(func(metric, _ int) bool { return metric == 1 }),
		"all refused":     refuse(func(int, int) bool { return true }),
	} {
		for _, e := range []experiment{small(), small().swept(3)} {
			change(&e)
			for path, content := range write(t, e.tables(t)) {
				if text := regexp.MustCompile(`base64,[^"]*`).ReplaceAllString(content, ""); strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
					t.Errorf("%s: %s shows a value that is not defined", name, path)
				}
			}
		}
	}
}

func TestMeanDistances(t *testing.T) {
	e := small()
	e.metrics, e.groups, e.subjects = []string{"m"}, []string{"g"}, 3
	e.distort = func(_, first int, _ float64) float64 { return float64(1 + 3*first) } // the pairs are at 1, 1 and 4
	wantInOrder(t, write(t, e.tables(t)), "report.md", "| m | within g | 3 | 2.00 | 1.73 |")
}

func TestLongSweepIsCappedAndSaysSo(t *testing.T) {
	files := write(t, small().swept(25).tables(t))
	var facets int
	for path := range files {
		if strings.HasPrefix(path, "pairwise/heatmap-") {
			facets++
		}
	}
	if facets != 12 || files["pairwise/heatmap-1.svg"] == "" || files["pairwise/heatmap-25.svg"] == "" {
		t.Errorf("drew %d heat maps, want 12 from the first point to the last", facets)
	}
	wantInOrder(t, files, "report.md", "mean over the sweep's 25 points", "(profile/sweep.svg)", "12 of the sweep's 25 points", "The first 100 of 150 rows; all are in [profile/summary.csv]")
	wantInOrder(t, files, "discriminability/sweep.svg", ">degree<")
}

func TestProvenanceHasNoAbsolutePaths(t *testing.T) {
	in := small().tables(t)
	in.Spec.Set = []string{"data=/home/ada/my scans/rs/", "files=[/home/ada/a.csv, /home/ada/b.csv]", "ratio=1/3", "url=https://example.org/a/b.mat"}
	in.Inputs = []dataset.Input{{Path: "RS/01.csv", SHA256: "0a1b"}}
	files := write(t, in)
	wantInOrder(t, files, "report.md", "study.yaml", "data=…/rs/", "…/a.csv, …/b.csv", "ratio=1/3", "https://example.org/a/b.mat", "| RS/01.csv | 0a1b |")
	if strings.Contains(files["report.html"], "/home") || strings.Contains(files["report.html"], in.Dir) {
		t.Error("the page has an absolute path")
	}
}

func TestWriteStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := report.Write(ctx, small().tables(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	paper, catalogue, cohort := small(), small(), small()
	paper.subjects, paper.levels = 23, 222
	catalogue.metrics = strings.Split("abcdefghijklmnopqrstuvwx", "")
	cohort.metrics, cohort.groups, cohort.subjects = []string{"m"}, []string{"g"}, 2000
	for i, e := range []experiment{paper, catalogue, cohort, small().swept(100)} {
		b.Run([]string{"222 levels", "24 metrics", "2000 graphs", "100 points"}[i], func(b *testing.B) {
			in := e.tables(b)
			for b.Loop() {
				must(b, errors.Join(report.Write(b.Context(), in), report.Headlines(io.Discard, in)))
			}
		})
	}
}
