package results

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/spec"
)

// Three against three, apart at one level and interleaved at the next, between a level of no steps,
// a repeated one and a flat one.
func TestDiscriminabilityByHand(t *testing.T) {
	levels := [][]float64{{0, 0, 0, 0, 0, 0}, {1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}, {1, 4, 7, 2, 4, 6}, {7, 7, 7, 7, 7, 7}}
	m := profilesOf(groupsOf(3, 3), 1, 5, 2, func(_, i, l, _ int) float64 { return levels[l][i] })
	m.Levels, m.Steps = []float64{.001, .01, .011, .1, 1}, slices.Repeat([][]int{{0, 1, 1, 9, 90}}, 6)
	a := analysisOf(spec.Discriminability, "m")
	a.Test.Correction, a.Test.Alpha = "bonferroni", 0.2
	out := write(t, specOf(1, a), 2, m)
	out.expect(t, "x/tests", "metric,level,statistic,effect,p,p_adjusted,significant",
		"m,0.01,-3.674234614,-2.4,0.1,0.2,true", "m,0.1,0,0,1,1,false", "m,1,0,0,1,1,false")
	out.expect(t, "x/discriminability", "metric,levels,significant,percent,percent_low,percent_high,p_global",
		"m,3,1,33.33333333,33.33333333,33.33333333,0.2")
	out.expectWords(t, "Welch's t, two-sided", "All 20 distinct permutations", "Bonferroni's method across the levels of each metric (a family of 2 tests)",
		"2 of the 5 levels round to no further steps", "no variation to test at 1 of 3 levels")
	if want := []string{"profiles", "summary", "tests", "discriminability"}; !slices.Equal(out.Analyses[0].Tables, want) {
		t.Errorf("tables %v", out.Analyses[0].Tables)
	}
}

func TestFamiliesSpanMetricsAndSweep(t *testing.T) {
	groups := groupsOf(10, 12)
	first, second := noisy(1, groups, 2, 4, 3, 1), noisy(2, groups, 2, 4, 3, 1)
	// The same sixteen tests, as the levels of one metric at one point.
	joined := profilesOf(groups, 1, 16, 3, func(_, i, l, r int) float64 {
		return []*Profiles{first, second}[l/8].Values[l/4%2][i][r*4+l%4]
	})
	for _, correction := range []string{"max", "holm", "bonferroni", "fdr"} {
		wide, single := analysisOf(spec.Discriminability, "m", "n"), analysisOf(spec.Discriminability, "m")
		wide.Test.Correction, single.Test.Correction = correction, correction
		wide.Test.Across = []string{"levels", "metrics", "sweep"}
		out := write(t, specOf(2, wide), 2, first, second)
		out.expectColumn(t, "x/tests", "p_adjusted", write(t, specOf(1, single), 1, joined).column(t, "x/tests", "p_adjusted")...)
		out.expectColumn(t, "x/discriminability", "k", 1, 1, 2, 2)
		out.expectWords(t, "all metrics together, over the whole sweep (a family of 16 tests)")
		if files, _ := os.ReadDir(filepath.Join(out.dir, "x")); len(files) != 4 {
			t.Errorf("the folder holds %v", files)
		}
	}
}

func TestMaxOverDifferentGroupsFallsBackOnBonferroni(t *testing.T) {
	first, second := noisy(1, groupsOf(10, 10), 1, 3, 2, 2), noisy(2, groupsOf(12, 12), 1, 3, 2, 2)
	a := analysisOf(spec.Discriminability, "m")
	want := write(t, specOf(2, a), 1, first, second).column(t, "x/tests", "p_adjusted")
	for i := range want {
		want[i] = min(1, 2*want[i])
	}
	a.Test.Across = []string{"sweep"}
	out := write(t, specOf(2, a), 1, first, second)
	out.expectColumn(t, "x/tests", "p_adjusted", want...)
	out.expectWords(t, "2 different sets of permutations")
}

func TestTablesDoNotDependOnJobs(t *testing.T) {
	m := noisy(3, groupsOf(9, 9, 9), 2, 11, 4, 1)
	for _, change := range []func(*spec.Test){
		func(*spec.Test) {},
		func(test *spec.Test) { test.Correction, test.Paired = "fdr", "family" },
		func(test *spec.Test) { test.Strata, test.Covariates = "sex", []string{"age", "sex"} },
		func(test *spec.Test) { test.Type, test.Correction = "mann_whitney", "holm" },
	} {
		a := analysisOf(spec.Discriminability, "m", "n")
		change(a.Test)
		one, many := write(t, specOf(1, a), 1, m), write(t, specOf(1, a), 5, m)
		for _, name := range one.Analyses[0].Tables {
			if one.text(t, "x/"+name) != many.text(t, "x/"+name) {
				t.Errorf("%+v: %s differs", a.Test, name)
			}
		}
	}
}

// The subjects stay as they are, and each run draws new realizations.
func TestIntervalIsAsWideAsTheSpreadBetweenRuns(t *testing.T) {
	const runs, levels, realizations = 60, 30, 8
	groups := groupsOf(15, 15)
	for _, correction := range []string{"max", "holm"} {
		a := analysisOf(spec.Discriminability, "m")
		a.Test.Correction, a.Test.Permutations = correction, 1999
		var percents, widths []float64
		for run := range uint64(runs) {
			wander := noisy(run, groups, 1, 1, realizations, 0) // a realization is high or low throughout
			m := profilesOf(groups, 1, levels, realizations, func(_, i, l, r int) float64 {
				return 0.3*math.Sin(float64(i*i)) + wander.Values[0][i][r] + float64(i/15*l)/levels
			})
			out := write(t, specOf(1, a), 1, m)
			cell := func(column string) float64 { return out.column(t, "x/discriminability", column)[0] }
			percents, widths = append(percents, cell("percent")), append(widths, cell("percent_high")-cell("percent_low"))
		}
		spread := stats.Quantile(percents, 0.95) - stats.Quantile(percents, 0.05)
		t.Logf("%s: runs spread over %.1f points, and the interval is %.1f wide", correction, spread, stats.Mean(widths))
		if ratio := stats.Mean(widths) / spread; ratio < 2.0/3 || ratio > 1.5 {
			t.Fail()
		}
	}
}

func TestOneRealizationHasNoInterval(t *testing.T) {
	a := analysisOf(spec.Discriminability, "m")
	a.Test.PValue, a.Test.Permutations = "raw", 500
	out := write(t, specOf(1, a), 1, noisy(1, groupsOf(20, 20), 1, 1, 1, 9))
	out.expect(t, "x/discriminability", "metric,levels,significant,percent,percent_low,percent_high,p_global", "m,1,1,100,,,0")
	out.expectWords(t, "no interval", "not valid")
	if !out.Analyses[0].Invalid {
		t.Error("a raw p-value passes as valid")
	}
}

func TestRefusalsLeaveOutSubjectsAndLevels(t *testing.T) {
	m := profilesOf(groupsOf(4, 3), 2, 2, 2, func(metric, i, l, _ int) float64 {
		if i == 0 || i == 1 && l == 1 || metric == 1 && i >= 4 {
			return nan
		}
		return float64(i)
	})
	a := analysisOf(spec.Discriminability, "m", "n")
	a.Skip, a.Test.Alpha = true, 0.1
	out := write(t, specOf(1, a), 1, m)
	out.expect(t, "x/tests", "metric,level,statistic,effect,p,p_adjusted,significant,skipped",
		"m,1,-3.674234614,-2.4,0.1,0.1,true,2", "m,2,,,,,false,4", "n,1,,,,,false,8", "n,2,,,,,false,10")
	out.expect(t, "x/discriminability", "metric,levels,significant,percent,percent_low,percent_high,p_global,skipped",
		"m,2,1,50,50,50,0.1,6", "n,2,0,,,,,18")
	out.expectWords(t, "m is tested on 6 of 7 subjects", "m is not tested at 1 of 2 levels", "n is not tested.")
}

func TestPairsFollowTheirColumn(t *testing.T) {
	groups, a := groupsOf(6, 6), analysisOf(spec.Discriminability, "m")
	slices.Reverse(groups[1].Subjects)
	a.Test.Paired, a.Test.Statistic = "family", "median_difference"
	values := []float64{0, 10, 20, 30, 40, 50, 56, 45, 34, 23, 12, 1}
	out := write(t, specOf(1, a), 1, profilesOf(groups, 1, 1, 1, func(_, i, _, _ int) float64 { return values[i] }))
	out.expectColumn(t, "x/tests", "statistic", -3.5)
	out.expectWords(t, "All 64 distinct permutations", "matched across groups by family")
}
