package stats

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/kernel"
)

// Design describes the subjects, which are numbered through the groups in order.
type Design struct {
	Sizes      []int       // of two or more groups, none of them empty
	Blocks     [][]int     // a partition of the subjects, each part ascending, that permutations keep; or nil
	Paired     bool        // each block holds one subject of every group
	Covariates [][]float64 // [covariate][subject]
}

// labels returns each subject's group.
func (d Design) labels() []int {
	var labels []int
	for g, size := range d.Sizes {
		labels = append(labels, slices.Repeat([]int{g}, size)...)
	}
	return labels
}

// model is the linear model of a design: the measurement on the covariates and the groups, with a
// mean for each pair or else one for all.
type model struct {
	Design
	subjects     int
	starts       []int   // group g is the subjects from starts[g] up to starts[g+1]
	nuisance     basis   // the covariates
	effects      basis   // what the groups add to them; the first vector points to the first group
	contrastNorm float64 // the length of that vector before it was scaled
	df           int     // of the error
}

func newModel(d Design) (*model, error) {
	m := &model{Design: d, starts: []int{0}}
	for _, size := range d.Sizes {
		m.subjects += size
		m.starts = append(m.starts, m.subjects)
	}
	for _, covariate := range d.Covariates {
		m.nuisance.extend(m.centred(covariate))
	}
	m.Covariates = m.nuisance // without those that are constant, or that follow from others
	all := slices.Clone(m.nuisance)
	for g := range len(d.Sizes) - 1 {
		norm := all.extend(m.centred(m.indicator(g)))
		if norm == 0 {
			return nil, errors.New("the covariates determine the groups, so no difference is left to test; leave out the one that does")
		}
		if g == 0 {
			m.contrastNorm = norm
		}
	}
	m.effects, m.df = all[len(m.nuisance):], m.subjects-len(all)-1
	if d.Paired {
		m.df -= len(d.Blocks) - 1
	}
	if m.df < 1 {
		return nil, fmt.Errorf("%d subjects leave nothing from which to estimate the variation within groups; %w", m.subjects, ErrTooFewSubjects)
	}
	return m, nil
}

func (m *model) group(values []float64, g int) []float64 { return values[m.starts[g]:m.starts[g+1]] }

func (m *model) indicator(g int) []float64 {
	v := make([]float64, m.subjects)
	for i := range m.Sizes[g] {
		m.group(v, g)[i] = 1
	}
	return v
}

// centre sets e to y less the mean of its pair, or of all. Differences come first, so that equal
// values give exactly 0.
func (m *model) centre(e, y []float64) {
	if !m.Paired {
		sum := 0.0
		for i, x := range y {
			e[i] = x - y[0]
			sum += e[i]
		}
		for i, mean := 0, sum/float64(len(e)); i < len(e); i++ {
			e[i] -= mean
		}
		return
	}
	for _, block := range m.Blocks {
		sum := 0.0
		for _, i := range block {
			e[i] = y[i] - y[block[0]]
			sum += e[i]
		}
		for _, i := range block {
			e[i] -= sum / float64(len(block))
		}
	}
}

func (m *model) centred(y []float64) []float64 {
	e := make([]float64, len(y))
	m.centre(e, y)
	return e
}

// residualize sets e to what the null model leaves of y, which is what Freedman and Lane (1983)
// permute. It returns the sum of e's squares, and y's largest magnitude.
func (m *model) residualize(e, y []float64) (total, largest float64) {
	m.centre(e, y)
	m.nuisance.remove(e)
	for _, x := range y {
		if math.Abs(x) > largest {
			largest = math.Abs(x)
		}
	}
	return dot(e, e), largest
}

// bounded maps t or F into [-1, 1], keeping its order and sign. For the pooled statistics that is
// the share of variance explained, which has no cancelling sum in its denominator.
func (m *model) bounded(statistic float64) float64 {
	x := statistic * float64(len(m.effects))
	if len(m.Sizes) == 2 {
		x *= math.Abs(statistic)
	}
	if math.IsInf(x, 0) {
		return math.Copysign(1, x)
	}
	return x / (math.Abs(x) + float64(m.df))
}

// effectSize returns Hedges' g, or η² for three or more groups, of the values as they were measured.
func (m *model) effectSize(y []float64) float64 {
	_, total := moments(y)
	if total == 0 {
		return 0
	}
	within, means := 0.0, make([]float64, len(m.Sizes))
	for g := range means {
		mean, squares := moments(m.group(y, g))
		means[g], within = mean, within+squares
	}
	if len(means) > 2 {
		return max(0, 1-within/total)
	}
	df := float64(m.subjects - 2)
	return (1 - 3/(4*df-1)) * (means[0] - means[1]) / math.Sqrt(within/df)
}

// basis is a list of orthonormal vectors.
type basis [][]float64

// remove subtracts v's projection from it, and returns the projection's squared length.
func (b basis) remove(v []float64) (removed float64) {
	for _, u := range b {
		along := dot(u, v)
		kernel.Axpy(-along, u, v)
		removed += along * along
	}
	return removed
}

// extend takes over v, and adds the direction that is new in it. It returns the length of that
// part, which is 0 if there is none.
func (b *basis) extend(v []float64) float64 {
	const dependent = 1e-9
	before := math.Sqrt(dot(v, v))
	b.remove(v)
	b.remove(v) // one pass leaves an error that grows as v nears the basis
	norm := math.Sqrt(dot(v, v))
	if norm <= dependent*before {
		return 0
	}
	scale(v, 1/norm)
	*b = append(*b, v)
	return norm
}

func dot(x, y []float64) float64 { return kernel.Dot(x, y) }

func scale(v []float64, factor float64) {
	for i := range v {
		v[i] *= factor
	}
}
