package stats

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/random"
)

// The values of Test's fields, as specs spell them.
const (
	Permutation, Welch, MannWhitney           = "permutation", "welch", "mann_whitney"
	Student, MeanDifference, MedianDifference = "t", "mean_difference", "median_difference"
	TwoSided, Less, Greater                   = "two_sided", "less", "greater"
	Max, Holm, Bonferroni, FDR, None          = "max", "holm", "bonferroni", "fdr", "none"
)

// Test says how to compare groups.
type Test struct {
	Type         string
	Statistic    string // of a permutation test
	Alternative  string
	Correction   string
	Permutations int
	Alpha        float64
	Raw          bool // count b/m of a sample of permutations, which is not a valid p-value
}

// Rejects reports whether an adjusted p-value is at most alpha, within rounding.
func (t Test) Rejects(adjusted float64) bool { return adjusted <= t.Alpha*(1+Rounding) }

// Tester is a test fitted to a design. It is safe for concurrent use.
type Tester struct {
	Test
	model    *model
	welch    *welchModel   // if the statistic allows each group its own variance
	shuffles *arrangements // for a permutation test
	ranks    *rankTest     // for a rank test
}

// NewTester refuses a test that is not defined on the design. Any permutations depend on the
// design and the stream alone.
func NewTester(test Test, design Design, stream random.Stream) (*Tester, error) {
	if test.Type != Permutation {
		test.Statistic, test.Raw = test.Type, false
	}
	if err := test.definedOn(design); err != nil {
		return nil, err
	}
	m, err := newModel(design)
	if err != nil {
		return nil, err
	}
	t := &Tester{Test: test, model: m}
	if test.Statistic == Welch && !design.Paired {
		if t.welch, err = newWelchModel(m); err != nil {
			return nil, err
		}
	}
	switch test.Type {
	case Permutation:
		t.shuffles = newArrangements(m.Design, test.Permutations, stream)
	case MannWhitney:
		t.ranks = newRankTest(design, test.Alternative)
	}
	return t, nil
}

func (t Test) definedOn(d Design) error {
	groups := len(d.Sizes)
	switch {
	case t.Type != Permutation && t.Correction == Max:
		return fmt.Errorf("correction: max needs permutations, which a %s test has none of; use holm, or type: permutation", t.Type)
	case t.Type != Permutation && (len(d.Covariates) > 0 || d.Blocks != nil && !d.Paired):
		return fmt.Errorf("a %s test cannot take strata or covariates; use type: permutation", t.Type)
	case groups > 2 && t.Alternative != TwoSided:
		return fmt.Errorf("alternative: %s needs two groups, and there are %d; leave it out", t.Alternative, groups)
	case groups > 2 && (t.Statistic == MeanDifference || t.Statistic == MedianDifference):
		return fmt.Errorf("statistic: %s needs two groups, and there are %d; use welch or t", t.Statistic, groups)
	case t.Statistic == MedianDifference && len(d.Covariates) > 0:
		return errors.New("statistic: median_difference cannot be adjusted for covariates; use welch, t or mean_difference")
	}
	return nil
}

// Level is the result of a test at one level.
type Level struct {
	Statistic, Effect, P float64
	Flat                 bool      // nothing varies, so P is 1 and the level joins no family
	Evidence             float64   // what a Family adjusts: P or, under the max correction, the level's score
	Resampled            []float64 // the evidence in each resample
}

// Result is the result of a test at each of some levels.
type Result struct {
	Levels []Level
	Null   Null // under the max correction
}

// Run tests each level of data, which is indexed by level and then by subject.
//
// shifts is nil, or holds for each group how far its mean moves in each resample (a row) at each
// level (a column). The result does not depend on jobs.
func (t *Tester) Run(ctx context.Context, data [][]float64, shifts []linalg.Matrix, jobs int) (*Result, error) {
	result := &Result{Levels: make([]Level, len(data))}
	err := parallel.Workers(ctx, jobs, len(data), func() func(int) error {
		w := t.newWorkspace()
		return func(l int) error {
			result.Levels[l] = t.observe(w, data[l], shifts, l)
			return nil
		}
	})
	if err == nil && t.Type == Permutation {
		err = t.permute(ctx, data, result, jobs)
	}
	return result, err
}

// workspace is one goroutine's scratch storage.
type workspace struct {
	residuals, shifted []float64
	means, variances   []float64
	order              []int
}

func (t *Tester) newWorkspace() *workspace {
	n, k := t.model.subjects, len(t.model.Sizes)
	return &workspace{make([]float64, n), make([]float64, n), make([]float64, k), make([]float64, k), make([]int, n)}
}

func (t *Tester) observe(w *workspace, y []float64, shifts []linalg.Matrix, l int) Level {
	level := t.measure(w, y)
	level.Effect = t.model.effectSize(y)
	if level.Flat || shifts == nil {
		return level
	}
	level.Resampled = make([]float64, shifts[0].Rows)
	for b := range level.Resampled {
		for g := range shifts {
			shift := shifts[g].Row(b)[l]
			for i := t.model.starts[g]; i < t.model.starts[g+1]; i++ {
				w.shifted[i] = y[i] + shift
			}
		}
		level.Resampled[b] = t.measure(w, w.shifted).Evidence
	}
	return level
}

// measure computes the statistic. The evidence is the p-value if that has a formula, and otherwise
// the score that a permutation must reach to count as at least as extreme.
func (t *Tester) measure(w *workspace, y []float64) Level {
	m, e := t.model, w.residuals
	total, largest := m.residualize(e, y)
	noise := float64(m.subjects) * (Rounding * largest) * (Rounding * largest)
	level := Level{P: 1, Flat: total <= noise}
	slack := 16 * epsilon * largest // what rounding in the data can add to a difference
	switch {
	case t.ranks != nil:
		level.Statistic, level.P = t.ranks.test(w, y, Rounding*largest)
		if level.Flat {
			level.P = 1
		}
		level.Evidence = level.P
	case level.Flat && t.Type == Permutation:
		level.Evidence = math.Inf(-1)
	case level.Flat:
		level.Evidence = 1
	case t.Statistic == MeanDifference || t.Statistic == MedianDifference:
		level.Statistic = t.difference(e)
		level.Evidence = t.orient(level.Statistic) - slack - scoreRounding*math.Sqrt(total/float64(m.subjects))
	default:
		var df float64
		level.Statistic, df = t.studentize(w, total, noise)
		if t.Type == Permutation {
			level.Evidence = t.orient(m.bounded(level.Statistic)) - slack/math.Sqrt(total/float64(m.subjects)) - scoreRounding
		} else {
			level.P = tailProbability(level.Statistic, len(m.Sizes), df, t.Alternative)
			level.Evidence = level.P
		}
	}
	return level
}

const (
	epsilon       = 0x1p-52
	scoreRounding = 1e-11 // covers the error of a scorer's sums, on a score of size 1
)

// orient makes a signed statistic grow with the evidence for the alternative.
func (t *Tester) orient(x float64) float64 {
	switch t.Alternative {
	case Less:
		return -x
	case Greater:
		return x
	}
	return math.Abs(x)
}

// difference returns the first group's mean or median less the second's. It reorders e.
func (t *Tester) difference(e []float64) float64 {
	if t.Statistic == MeanDifference {
		return dot(t.model.effects[0], e) / t.model.contrastNorm
	}
	first := t.model.Sizes[0]
	return Quantile(e[:first], 0.5) - Quantile(e[first:], 0.5)
}

// studentize returns t, or F for three or more groups, and the degrees of freedom of its error.
func (t *Tester) studentize(w *workspace, total, noise float64) (statistic, df float64) {
	m, e := t.model, w.residuals
	if t.welch != nil {
		for g := range w.means {
			w.means[g] = dot(t.welch.groups[g].mean, e)
		}
	}
	signed, explained := dot(m.effects[0], e), m.effects.remove(e)
	left, df := dot(e, e), float64(m.df)
	switch {
	case left <= noise && len(m.Sizes) == 2:
		return math.Copysign(math.Inf(1), signed), df
	case left <= noise:
		return math.Inf(1), df
	case t.welch != nil:
		for g := range w.variances {
			w.variances[g] = dot(m.group(e, g), m.group(e, g))
		}
		return t.welch.statistic(w.means, w.variances, total)
	case len(m.Sizes) == 2:
		return signed / math.Sqrt(left/df), df
	}
	return explained / float64(len(m.effects)) / (left / df), df
}

// Adjusted reports whether any covariate varies between the subjects that the test compares.
func (t *Tester) Adjusted() bool { return len(t.model.nuisance) > 0 }

// Arrangements returns how many permutations the test uses, and whether they are all there are.
func (t *Tester) Arrangements() (count int, exact bool) {
	if t.shuffles == nil {
		return 0, false
	}
	return t.shuffles.count, t.shuffles.exact
}
