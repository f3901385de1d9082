package stats

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// welchModel gives each group its own variance. With covariates, the means are those that the
// linear model adjusts, and the variances come from its residuals.
type welchModel struct {
	groups []welchGroup
}

type welchGroup struct {
	mean   []float64 // weights whose sum over the data is the group's adjusted mean
	weight float64   // turns the group's variance into its part of the squared standard error
	df     float64
	// The group's residual sum of squares is that of its data, less their squared products with
	// own, plus those with misfit: a fit to the group alone, and what the common fit loses to it.
	own, misfit [][]float64
}

func newWelchModel(m *model) (*welchModel, error) {
	w := &welchModel{make([]welchGroup, len(m.Sizes))}
	for g := range w.groups {
		group := &w.groups[g]
		var full, own basis
		for other := range m.Sizes {
			if other != g {
				full.extend(m.indicator(other))
			}
		}
		for _, covariate := range m.nuisance {
			full.extend(slices.Clone(covariate))
		}
		norm := full.extend(m.indicator(g))
		group.mean = slices.Clone(full[len(full)-1])
		scale(group.mean, 1/norm)
		group.weight, group.df = 1/(norm*norm), float64(m.Sizes[g])
		for _, u := range full {
			group.df -= dot(m.group(u, g), m.group(u, g))
		}
		if group.df < 1e-6 {
			return nil, fmt.Errorf("a group of %d is too small to have a variance of its own, which welch uses; %w, or statistic: t", m.Sizes[g], ErrTooFewSubjects)
		}
		own.extend(m.indicator(g))
		for _, covariate := range m.nuisance {
			v := make([]float64, m.subjects)
			copy(m.group(v, g), m.group(covariate, g))
			if own.extend(v) > 0 {
				misfit := slices.Clone(v)
				full.remove(misfit)
				group.misfit = append(group.misfit, misfit)
			}
		}
		group.own = own
	}
	if len(w.groups) == 2 { // adjusted means are correlated, so take the variance of their difference
		for g := range w.groups {
			w.groups[g].weight = 0
			for i := m.starts[g]; i < m.starts[g+1]; i++ {
				contrast := w.groups[0].mean[i] - w.groups[1].mean[i]
				w.groups[g].weight += contrast * contrast
			}
		}
	}
	return w, nil
}

// statistic returns Welch's t or F and the degrees of freedom of its error, from the groups' means
// and their residual sums of squares, which it overwrites. total is the sum of squares of all.
func (w *welchModel) statistic(means, squares []float64, total float64) (statistic, df float64) {
	const leastShare = 1e-14 // a group without variance gets the statistic's limit, rather than 0/0
	variances := squares
	for g := range w.groups {
		variances[g] = max(squares[g], leastShare*total) * w.groups[g].weight / w.groups[g].df
	}
	if len(w.groups) == 2 {
		a, b := variances[0], variances[1]
		return (means[0] - means[1]) / math.Sqrt(a+b), (a + b) * (a + b) / (a*a/w.groups[0].df + b*b/w.groups[1].df)
	}
	var precision, centre, between, unevenness float64
	for g, v := range variances {
		variances[g] = 1 / v
		precision += variances[g]
		centre += means[g] * variances[g]
	}
	centre /= precision
	for g, weight := range variances {
		between += weight * (means[g] - centre) * (means[g] - centre)
		rest := 1 - weight/precision
		unevenness += rest * rest / w.groups[g].df
	}
	k := float64(len(w.groups))
	return between / (k - 1) / (1 + 2*(k-2)*unevenness/(k*k-1)), (k*k - 1) / (3 * unevenness)
}

// tailProbability returns the p-value of t, or of F for three or more groups.
func tailProbability(statistic float64, groups int, df float64, alternative string) float64 {
	between := float64(groups - 1)
	f := statistic
	if groups == 2 {
		f *= statistic
	}
	p := mathext.RegIncBeta(df/2, between/2, df/(df+between*f))
	switch {
	case alternative == TwoSided:
		return p
	case statistic > 0 == (alternative == Greater):
		return p / 2
	}
	return 1 - p/2
}
