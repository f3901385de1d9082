package stats

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/random"
)

func permutationTest(statistic, correction string, permutations int) Test {
	return Test{Type: Permutation, Statistic: statistic, Alternative: TwoSided, Correction: correction, Permutations: permutations, Alpha: 0.05}
}

func formulaTest(kind, correction string) Test {
	return Test{Type: kind, Alternative: TwoSided, Correction: correction, Alpha: 0.05}
}

func groups(sizes ...int) Design { return Design{Sizes: sizes} }

func paired(pairs, groups int) Design {
	d := Design{Sizes: slices.Repeat([]int{pairs}, groups), Blocks: make([][]int, pairs), Paired: true}
	for i := range pairs * groups {
		d.Blocks[i%pairs] = append(d.Blocks[i%pairs], i)
	}
	return d
}

func run(test Test, design Design, levels ...[]float64) *Result {
	return must(must(NewTester(test, design, random.Named(0))).Run(context.Background(), levels, nil, 1))
}

func noise(rng *rand.Rand, rows, columns int) [][]float64 {
	data := make([][]float64, rows)
	for i := range data {
		for range columns {
			data[i] = append(data[i], rng.NormFloat64())
		}
	}
	return data
}

func TestSampledPIsNeverZero(t *testing.T) {
	y := make([]float64, 46)
	for i := range 23 {
		y[i], y[23+i] = float64(1+i), float64(101+i)
	}
	test := permutationTest(Welch, Max, 500)
	near(t, "p", run(test, groups(23, 23), y).Levels[0].P, 1.0/501)
	test.Raw = true
	near(t, "raw p", run(test, groups(23, 23), y).Levels[0].P, 0)
}

func TestTiesSurviveRounding(t *testing.T) {
	for _, offset := range []float64{0, 0.1, 1e3 / 3, 1e9} {
		for _, unit := range []float64{1, 0.1, math.Sqrt2, 1e6} {
			y := []float64{1, 2, 3, 4, 10}
			for i := range y {
				y[i] = offset + unit*y[i]
			}
			near(t, "p", run(permutationTest(MeanDifference, Max, 9999), groups(2, 3), y).Levels[0].P, 0.3)
			near(t, "p of t", run(permutationTest(Student, Max, 9999), groups(2, 3), y).Levels[0].P, 0.3)
		}
	}
	// 0.1+0.2 ties with 0.3, so the first group has ranks 1 and 2.5.
	near(t, "U", run(formulaTest(MannWhitney, Holm), groups(2, 2), []float64{0, math.Nextafter(0.3, 1), 0.3, 1}).Levels[0].Statistic, 0.5)
}

func TestAlternatives(t *testing.T) {
	for alternative, want := range map[string]float64{TwoSided: 0.1, Less: 0.05, Greater: 1} {
		for _, statistic := range []string{Welch, Student, MeanDifference} {
			test := permutationTest(statistic, Max, 20)
			test.Alternative = alternative
			near(t, statistic+" "+alternative, run(test, groups(3, 3), []float64{1, 2, 3, 4, 5, 6}).Levels[0].P, want)
		}
	}
}

func TestFlatLevelChangesNothing(t *testing.T) {
	data := noise(random.Named(1).Rand(), 3, 12)
	for i := range 6 {
		data[0][i] += 3
	}
	flat := slices.Repeat([]float64{math.Sqrt(8)}, 12)
	flat[0] = math.Nextafter(flat[0], 9)
	for _, test := range []Test{
		permutationTest(Welch, Max, 500), permutationTest(MedianDifference, Max, 500), permutationTest(Student, Bonferroni, 500),
		formulaTest(Welch, Holm), formulaTest(MannWhitney, FDR),
	} {
		for _, design := range []Design{groups(6, 6), paired(6, 2)} {
			want := append(adjust(test.Correction, run(test, design, data...)), 1)
			if got := adjust(test.Correction, run(test, design, append(data, flat)...)); !slices.Equal(got, want) {
				t.Errorf("%+v: adjusted %v, want %v", test, got, want)
			}
		}
	}
}

func TestGroupsWithoutVariance(t *testing.T) {
	for _, c := range []struct {
		design Design
		y      []float64
		p      float64
	}{
		{groups(3, 3), []float64{.1, .1, .1, .7, .7, .7}, 2.0 / 20},
		{groups(2, 4), []float64{.1, .1, .7, .7, .7, .7}, 1.0 / 15},
		{groups(2, 2, 2), []float64{.1, .1, .3, .3, .7, .7}, 6.0 / 90},
		{paired(3, 2), []float64{1, 2, 3, 1.1, 2.1, 3.1}, 2.0 / 8},
	} {
		level := run(permutationTest(Welch, Max, 9999), c.design, c.y).Levels[0]
		near(t, "p", level.P, c.p)
		if !math.IsInf(level.Statistic, 0) {
			t.Errorf("%v: statistic %v", c.y, level.Statistic)
		}
		near(t, "p by formula", run(formulaTest(Welch, Holm), c.design, c.y).Levels[0].P, 0)
	}
}

func TestShufflesAreUniformWithinBlocks(t *testing.T) {
	design := Design{Sizes: []int{4, 4}, Blocks: [][]int{{0, 1, 4}, {2, 3, 5, 6, 7}}}
	const kinds, batches = 3 * 10, 300
	a := newArrangements(design, 0, random.Named(2))
	a.count = batches * batchSize
	seen := map[[8]int32]float64{}
	for b := range batches {
		for row := range slices.Chunk(a.batch(b, nil), 8) {
			seen[[8]int32(row)]++
		}
	}
	chi, expected := 0.0, float64(a.count)/kinds
	for _, n := range seen {
		chi += (n - expected) * (n - expected) / expected
	}
	if len(seen) != kinds || a.distinct != kinds || chi > 58.3 { // the 99.9th percentile of χ² on 29 df
		t.Errorf("%d of %v arrangements, χ² = %.1f", len(seen), a.distinct, chi)
	}
}

// Each scorer is a shortcut to the statistic that measure computes directly.
func TestScorersAgreeWithTheStatistic(t *testing.T) {
	rng := random.Named(3).Rand()
	for _, sizes := range [][]int{{9, 9}, {6, 30}, {17, 4}, {5, 8, 6}, {4, 5, 4, 6, 4}} {
		n := len(groups(sizes...).labels())
		for _, statistic := range []string{Welch, Student, MeanDifference, MedianDifference} {
			for _, covariates := range []int{0, 2} {
				tester, err := NewTester(permutationTest(statistic, Max, 20), Design{Sizes: sizes, Covariates: noise(rng, covariates, n)}, random.Named(0))
				if err != nil {
					continue // not defined
				}
				y, e, moved := noise(rng, 1, n)[0], make([]float64, n), make([]float64, n)
				tester.model.residualize(e, y)
				var scores linalg.Matrix
				batch := tester.shuffles.batch(0, nil)
				tester.newScorers([][]float64{y})()(&scores, batch)
				for r := range scores.Rows {
					taken := make([]int, n)
					for i, row := range batch[r*n:][:n] {
						moved[int(row)+taken[row]] = e[i]
						taken[row]++
					}
					want := tester.measure(tester.newWorkspace(), moved).Statistic
					if statistic == Welch || statistic == Student {
						want = tester.model.bounded(want)
					}
					near(t, statistic, scores.Row(r)[0], want)
				}
			}
		}
	}
}

func shiftsOf(rng *rand.Rand, groups, levels int) []linalg.Matrix {
	var shifts []linalg.Matrix
	for range groups {
		shifts = append(shifts, *matrixOf(noise(rng, Resamples, levels)))
		scale(shifts[len(shifts)-1].Data, 0.4)
	}
	return shifts
}

func TestResultsDoNotDependOnJobs(t *testing.T) {
	rng := random.Named(4).Rand()
	data, shifts := noise(rng, 9, 25), shiftsOf(rng, 2, 9)
	for _, correction := range []string{Max, FDR} {
		tester := must(NewTester(permutationTest(Welch, correction, 3000), groups(10, 15), random.Named(0)))
		if !reflect.DeepEqual(must(tester.Run(t.Context(), data, shifts, 1)), must(tester.Run(t.Context(), data, shifts, 7))) {
			t.Errorf("%s: 1 and 7 jobs differ", correction)
		}
	}
}

// With one level, the distribution of the maximum is that level's own, and checks the ladder.
func TestResampledPValues(t *testing.T) {
	rng := random.Named(5).Rand()
	data, shifts := noise(rng, 1, 25), shiftsOf(rng, 2, 1)
	var results []*Result
	for _, correction := range []string{Max, None} {
		results = append(results, must(must(NewTester(permutationTest(Welch, correction, 3000), groups(10, 15), random.Named(0))).Run(t.Context(), data, shifts, 3)))
	}
	family, small := NewFamily(Max), 0
	family.Add(results[0])
	for b, got := range results[1].Levels[0].Resampled {
		if want := family.Adjust(results[0], results[0].Levels[0].Resampled[b]); min(got, want) <= 0.05 {
			near(t, "resampled p", got, want)
			small++
		}
	}
	if small < 10 {
		t.Errorf("only %d resamples were compared", small)
	}
}

func TestMeanShiftsHaveTheVarianceOfAMean(t *testing.T) {
	const subjects, realizations, levels = 8, 3, 300
	rng := random.Named(6).Rand()
	shifts := must(MeanShifts(t.Context(), []int{subjects}, func(_ int, curves *linalg.Matrix) {
		columns := noise(rng, levels, realizations)
		curves.Reset(realizations, levels)
		for l, column := range columns {
			for r, x := range column {
				curves.Row(r)[l] = x - Mean(column)
			}
		}
	}, random.Named(0), 1))
	if ratio := dot(shifts[0].Data, shifts[0].Data) / (Resamples * levels) * subjects * realizations; math.Abs(ratio-1) > 0.1 {
		t.Errorf("the variance is %.2f times that of a mean", ratio)
	}
}

func TestCanReject(t *testing.T) {
	raw, oneSided := permutationTest(Welch, Bonferroni, 500), permutationTest(Welch, Max, 9999)
	raw.Raw, oneSided.Alternative = true, Less
	for _, c := range []struct {
		test   Test
		design Design
		want   string
	}{
		{permutationTest(Welch, Bonferroni, 500), groups(23, 23), "at least 4439 permutations"},
		{permutationTest(Welch, Holm, 4438), groups(23, 23), "at least 4439 permutations"},
		{permutationTest(Welch, Bonferroni, 4439), groups(23, 23), ""},
		{permutationTest(Welch, Max, 18), groups(23, 23), "at least 19 permutations"},
		{permutationTest(Welch, Max, 19), groups(23, 23), ""},
		{permutationTest(Welch, FDR, 19), groups(2000, 2000), ""},
		{raw, groups(23, 23), ""},
		{permutationTest(Welch, Max, 9999), groups(3, 3), "groups of 3 and 3 gives a p below 0.1;"},
		{oneSided, groups(3, 3), ""},
		{permutationTest(Welch, Max, 9999), groups(3, 4), ""},
		{permutationTest(Welch, Max, 9999), groups(2, 2, 2), "below 0.0667"},
		{permutationTest(Welch, Max, 9999), paired(5, 2), "below 0.0625"},
		{permutationTest(Welch, Max, 9999), paired(6, 2), ""},
		{permutationTest(Welch, Holm, 500), groups(6, 6), "more subjects"},
		{formulaTest(MannWhitney, Holm), groups(6, 6), "more subjects"},
		{formulaTest(MannWhitney, None), paired(5, 2), "below 0.0625"},
		{formulaTest(MannWhitney, Holm), groups(23, 23), ""},
		{formulaTest(Welch, Holm), groups(2, 2), ""},
	} {
		err := must(NewTester(c.test, c.design, random.Named(0))).CanReject(222)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v on %v: got %v, want %q", c.test, c.design.Sizes, err, c.want)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	tester := must(NewTester(permutationTest(Welch, Max, 1e6), groups(30, 30), random.Named(0)))
	if _, err := tester.Run(ctx, noise(random.Named(0).Rand(), 5, 60), nil, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
