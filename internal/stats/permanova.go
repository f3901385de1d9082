package stats

import (
	"context"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/random"
)

// DistanceTester compares groups by the distances between their subjects.
type DistanceTester struct {
	*Tester
}

// ForDistances returns the test as it applies to distances. Tests of different groups share no
// permutations, so Holm's correction stands in for max.
func (t Test) ForDistances() Test {
	t.Type, t.Statistic, t.Alternative = Permutation, Student, TwoSided
	if t.Correction == Max {
		t.Correction = Holm
	}
	return t
}

// NewDistanceTester fits a test to a design, in which pairs only restrict the permutations.
func NewDistanceTester(test Test, design Design, stream random.Stream) (*DistanceTester, error) {
	design.Paired = false
	tester, err := NewTester(test.ForDistances(), design, stream)
	if err != nil {
		return nil, err
	}
	return &DistanceTester{tester}, nil
}

// Permanova returns Anderson's (2001) pseudo-F and its p-value. Covariates are removed first, as in
// McArdle and Anderson (2001), and the residuals are permuted.
func (t *DistanceTester) Permanova(ctx context.Context, distances *linalg.Matrix, jobs int) (pseudoF, p float64, err error) {
	m := t.model
	products, raw := innerProducts(distances, m.nuisance)
	total, between := 0.0, 0.0
	for i := range m.subjects {
		total += products.Row(i)[i]
		for _, u := range m.effects {
			between += u[i] * dot(u, products.Row(i))
		}
	}
	if total <= Rounding*raw {
		return 0, 1, nil
	}
	scale(products.Data, 1/total)
	share := between / total
	level := Level{Evidence: share - scoreRounding}
	scorers := quadraticScorers
	if m.manyPlainGroups() {
		scorers = withinGroupScorers
	}
	oneSided := *t.Tester // the share falls below 0 where distances are far from Euclidean
	oneSided.Alternative = Greater
	_, err = oneSided.count(ctx, scorers(m, products), []*Level{&level}, jobs)
	if math.Abs(1-share) <= Rounding {
		return math.Inf(1), level.P, err
	}
	if math.Abs(share) <= Rounding {
		return 0, level.P, err
	}
	return share / float64(len(m.effects)) / ((1 - share) / float64(m.df)), level.P, err
}

// innerProducts returns Gower's matrix, the products of points about their centre that would lie at
// these distances, with some directions removed. It also returns its trace before their removal.
func innerProducts(distances *linalg.Matrix, without basis) (products *linalg.Matrix, trace float64) {
	n := distances.Rows
	products = squared(distances)
	scale(products.Data, -0.5)
	along := make([]float64, n)
	for v, u := range slices.Concat(basis{slices.Repeat([]float64{1 / math.Sqrt(float64(n))}, n)}, without) {
		for i := range along {
			along[i] = dot(u, products.Row(i))
		}
		kernel.Axpy(-dot(u, along)/2, u, along)
		for i := range along {
			kernel.Axpy(-u[i], along, products.Row(i))
			kernel.Axpy(-along[i], u, products.Row(i))
			if v == 0 {
				trace += products.Row(i)[i]
			}
		}
	}
	return products, trace
}

// quadraticScorers score the share of variance that the groups explain, from the forms uᵀGu. G is
// symmetric, so only the panels on and above its diagonal are multiplied.
func quadraticScorers(m *model, products *linalg.Matrix) func() scorer {
	const width = 128
	vectors := slices.Concat(m.effects, m.nuisance)
	var panels []linalg.Matrix
	for start := 0; start < m.subjects; start += width {
		end := min(start+width, m.subjects)
		var panel linalg.Matrix
		panel.Reset(end, end-start)
		for i := range end {
			kernel.Axpy(float64(1+one(i < start)), products.Row(i)[start:end], panel.Row(i))
		}
		panels = append(panels, panel)
	}
	return func() scorer {
		var dealt, partial linalg.Matrix
		forms := make([]float64, batchSize*len(vectors))
		return func(scores *linalg.Matrix, batch []int32) {
			deal(&dealt, batch, vectors...)
			clear(forms)
			for p := range panels {
				leading := dealt
				leading.Cols = panels[p].Rows
				linalg.Mul(&partial, &leading, &panels[p])
				for r := range dealt.Rows {
					forms[r] += dot(partial.Row(r), leading.Row(r)[p*width:])
				}
			}
			scores.Reset(dealt.Rows/len(vectors), 1)
			for r := range scores.Rows {
				between, total := 0.0, 1.0
				for v, form := range forms[r*len(vectors):][:len(vectors)] {
					if v < len(m.effects) {
						between += form
					} else {
						total -= form
					}
				}
				scores.Row(r)[0] = between / max(total, Rounding)
			}
		}
	}
}

// withinGroupScorers give the same score by adding up each group's products. Each row of the
// matrix serves the whole batch while it is in the cache.
func withinGroupScorers(m *model, products *linalg.Matrix) func() scorer {
	n, k, labels := m.subjects, len(m.Sizes), m.labels()
	return func() scorer {
		members, ends := make([]int32, batchSize*n), make([]int, batchSize*k)
		return func(scores *linalg.Matrix, batch []int32) {
			scores.Reset(len(batch)/n, 1)
			for r := range scores.Rows {
				copy(ends[r*k:], m.starts[:k])
			}
			for i := range n {
				row := products.Row(i)
				for r := range scores.Rows {
					g, dealt := labels[batch[r*n+i]], members[r*n:][:n]
					end := &ends[r*k+g]
					scores.Row(r)[0] += (2*sumAt(row, dealt[m.starts[g]:*end]) + row[i]) / float64(m.Sizes[g])
					dealt[*end] = int32(i)
					*end++
				}
			}
		}
	}
}

func sumAt(values []float64, indices []int32) float64 {
	var a, b, c, d float64 // separate sums, so that the additions overlap
	for ; len(indices) >= 4; indices = indices[4:] {
		a, b, c, d = a+values[indices[0]], b+values[indices[1]], c+values[indices[2]], d+values[indices[3]]
	}
	for _, i := range indices {
		a += values[i]
	}
	return a + b + c + d
}

// Dispersion returns the p-value of Anderson's (2006) test that the groups are equally spread: an F
// test, by permutation, on each subject's distance from its group's centroid. It is NaN if a group
// has fewer than three subjects, whose distances from their centroid cannot differ.
func (t *DistanceTester) Dispersion(ctx context.Context, distances *linalg.Matrix, jobs int) (float64, error) {
	if slices.Min(t.model.Sizes) < 3 {
		return math.NaN(), nil
	}
	result, err := t.Run(ctx, [][]float64{t.model.spreads(distances)}, nil, jobs)
	return result.Levels[0].P, err
}

// spreads returns each subject's distance from its group's centroid, with two corrections for a
// centroid that comes from the same n subjects. They lie too close to it, by √((n-1)/n), and their
// distances are too alike, by up to (n-2)/(n-1); left so, small groups differ far too often.
func (m *model) spreads(distances *linalg.Matrix) []float64 {
	spreads := make([]float64, m.subjects)
	for g, size := range m.Sizes {
		n, own, mean := float64(size), m.group(spreads, g), 0.0
		for i := range own {
			row := m.group(distances.Row(m.starts[g]+i), g)
			own[i] = dot(row, row) / n
			mean += own[i] / n
		}
		for i := range own {
			own[i] = math.Sqrt(max(0, own[i]-mean/2) * n / (n - 1))
		}
		mean = Mean(own)
		for i := range own {
			own[i] = mean + (own[i]-mean)*(n-1)/(n-2)
		}
	}
	return spreads
}
