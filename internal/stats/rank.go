package stats

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"
)

// The limits up to which rank tests are exact. They are SciPy's, so that results can be compared.
const (
	exactSmallerGroup = 8  // Mann-Whitney, without ties
	exactPairs        = 50 // Wilcoxon, without ties or zeros
	exactTiedPairs    = 13 // Wilcoxon, with them
)

// rankTest is the test of Mann and Whitney or, as the design calls for, that of Kruskal and Wallis,
// Wilcoxon's signed ranks, or Friedman's.
type rankTest struct {
	Design
	alternative string
	labels      []int
	untied      func() []float64 // the exact distribution function, where nothing ties
}

func newRankTest(d Design, alternative string) *rankTest {
	return &rankTest{d, alternative, d.labels(), sync.OnceValue(func() []float64 {
		if !d.Paired {
			return rankSumDistribution(slices.Min(d.Sizes), slices.Max(d.Sizes))
		}
		ranks := make([]float64, len(d.Blocks))
		for i := range ranks {
			ranks[i] = float64(i + 1)
		}
		return signedRankDistribution(ranks)
	})}
}

// test returns the statistic and its p-value. Values within tolerance of each other tie.
func (r *rankTest) test(w *workspace, y []float64, tolerance float64) (statistic, p float64) {
	switch {
	case r.Paired && len(r.Sizes) == 2:
		return r.wilcoxon(w, y, tolerance)
	case r.Paired:
		return r.friedman(w, y, tolerance)
	}
	ranks := w.residuals
	copy(ranks, y)
	ties := rank(ranks, w.order, tolerance)
	sums, n := w.means, float64(len(y))
	clear(sums)
	for i, g := range r.labels {
		sums[g] += ranks[i]
	}
	spread := (n*n*n - n - ties) / (12 * (n - 1)) // n times the variance of a rank
	if len(sums) > 2 {
		for g, size := range r.Sizes {
			excess := sums[g] - float64(size)*(n+1)/2
			statistic += excess * excess / float64(size)
		}
		return chiSquared(statistic, spread, len(sums)-1)
	}
	a, b := float64(r.Sizes[0]), float64(r.Sizes[1])
	u := sums[0] - a*(a+1)/2
	if ties == 0 && min(a, b) <= exactSmallerGroup {
		return u, r.sided(r.untied()[int(u)], r.untied()[int(a*b-u)])
	}
	return u, r.normal(u-a*b/2, 0.5, a*b*spread/n)
}

// wilcoxon returns the sum of the ranks of the positive differences. Zeros are left out.
func (r *rankTest) wilcoxon(w *workspace, y []float64, tolerance float64) (positive, p float64) {
	ranks := w.residuals[:0]
	for _, pair := range r.Blocks {
		if d := math.Abs(y[pair[0]] - y[pair[1]]); d > tolerance {
			ranks = append(ranks, d)
		}
	}
	ties, next := rank(ranks, w.order, tolerance), 0
	for _, pair := range r.Blocks {
		if d := y[pair[0]] - y[pair[1]]; math.Abs(d) > tolerance {
			positive += ranks[next] * float64(one(d > 0))
			next++
		}
	}
	n := float64(len(ranks))
	total := n * (n + 1) / 2
	var below []float64
	switch {
	case ties == 0 && len(ranks) == len(r.Blocks) && n <= exactPairs:
		below = r.untied()
	case len(r.Blocks) <= exactTiedPairs:
		below = signedRankDistribution(ranks)
	default:
		return positive, r.normal(positive-total/2, 0, (total*(2*n+1)-ties/4)/12)
	}
	return positive, r.sided(below[int(2*positive)], below[int(2*(total-positive))])
}

func (r *rankTest) friedman(w *workspace, y []float64, tolerance float64) (statistic, p float64) {
	k, ranks, excess := float64(len(r.Sizes)), w.variances, w.means
	clear(excess)
	spread := 0.0
	for _, block := range r.Blocks {
		for g, i := range block {
			ranks[g] = y[i]
		}
		spread += (k*k*k - k - rank(ranks, w.order, tolerance)) / (12 * (k - 1))
		for g := range excess {
			excess[g] += ranks[g] - (k+1)/2
		}
	}
	return chiSquared(dot(excess, excess), spread, len(excess)-1)
}

// leastP is the p-value of groups that neither overlap nor tie.
func (r *rankTest) leastP(w *workspace) float64 {
	y := make([]float64, len(r.labels))
	for i, g := range r.labels {
		y[i] = float64(g*len(y) + i)
	}
	for pair, block := range r.Blocks {
		for g, i := range block {
			y[i] = float64(g * (pair + 1))
		}
	}
	if r.alternative == Greater {
		scale(y, -1)
	}
	_, p := r.test(w, y, 0)
	return p
}

// sided chooses between the chances of a statistic at most and at least as great.
func (r *rankTest) sided(atMost, atLeast float64) float64 {
	switch r.alternative {
	case Less:
		return min(1, atMost)
	case Greater:
		return min(1, atLeast)
	}
	return min(1, 2*min(atMost, atLeast))
}

func (r *rankTest) normal(excess, continuity, variance float64) float64 {
	if variance <= 0 {
		return 1
	}
	width := math.Sqrt(2 * variance)
	return r.sided(math.Erfc((-excess-continuity)/width)/2, math.Erfc((excess-continuity)/width)/2)
}

func chiSquared(squares, variance float64, df int) (statistic, p float64) {
	if variance <= 0 {
		return 0, 1
	}
	return squares / variance, mathext.GammaIncRegComp(float64(df)/2, squares/variance/2)
}

// rank replaces values with their ranks from 1, giving ties their mean, and returns Σ(t³-t) over
// the runs of t ties.
func rank(values []float64, order []int, tolerance float64) (ties float64) {
	order = order[:len(values)]
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && values[order[end]]-values[order[start]] <= tolerance {
			end++
		}
		for _, i := range order[start:end] {
			values[i] = float64(start+end+1) / 2
		}
		t := float64(end - start)
		ties += t*t*t - t
	}
	return ties
}

// rankSumDistribution returns P(U ≤ u) for each u. The counts are the coefficients of the Gaussian
// binomial, Π (1 - q^(large+i)) / (1 - q^i).
func rankSumDistribution(small, large int) []float64 {
	counts := make([]float64, small*large+1)
	counts[0] = 1
	for i := 1; i <= small; i++ {
		for u := len(counts) - 1; u >= large+i; u-- {
			counts[u] -= counts[u-large-i]
		}
		for u := i; u < len(counts); u++ {
			counts[u] += counts[u-i]
		}
	}
	return cumulative(counts)
}

// signedRankDistribution returns P(T ≤ t) at index 2t, where T sums a random half of the ranks.
func signedRankDistribution(ranks []float64) []float64 {
	counts := make([]float64, len(ranks)*(len(ranks)+1)+1)
	counts[0] = 1
	for _, r := range ranks {
		for t := len(counts) - 1; t >= int(2*r); t-- {
			counts[t] += counts[t-int(2*r)]
		}
	}
	return cumulative(counts)
}

func cumulative(counts []float64) []float64 {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
	scale(counts, 1/counts[len(counts)-1])
	return counts
}
