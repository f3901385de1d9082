package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/linalg"
)

// newScorers prepares the levels once, and returns what makes a scorer for each worker. Every
// statistic but the median is built from weighted sums of the data, so a batch of permutations is
// a matrix product.
func (t *Tester) newScorers(columns [][]float64) func() scorer {
	m := t.model
	var data linalg.Matrix // a row for each subject
	data.Reset(m.subjects, len(columns))
	e := make([]float64, m.subjects)
	for l, y := range columns {
		total, _ := m.residualize(e, y)
		if t.Statistic == Welch || t.Statistic == Student {
			scale(e, 1/math.Sqrt(total))
		}
		for i, x := range e {
			data.Row(i)[l] = x
		}
	}
	plainPair := len(m.Sizes) == 2 && len(m.nuisance) == 0
	switch {
	case t.Statistic == MedianDifference:
		return medianScorers(m, &data)
	case t.Statistic == MeanDifference:
		contrast := slices.Clone(m.effects[0])
		scale(contrast, 1/m.contrastNorm)
		return func() scorer {
			var dealt linalg.Matrix
			return func(scores *linalg.Matrix, batch []int32) { linalg.Mul(scores, deal(&dealt, batch, contrast), &data) }
		}
	case t.welch == nil && m.manyPlainGroups():
		return groupSumScorers(m, &data)
	case t.welch == nil, plainPair && m.Sizes[0] == m.Sizes[1]: // for equal groups, Welch's t is Student's
		return pooledScorers(m, &data)
	case plainPair:
		return welchPairScorers(m, &data)
	}
	return welchScorers(m, t.welch, &data)
}

// deal fills dealt with each of the design's vectors in turn, as each arrangement in turn orders it.
func deal(dealt *linalg.Matrix, batch []int32, vectors ...[]float64) *linalg.Matrix {
	n := len(vectors[0])
	dealt.Reset(len(batch)/n*len(vectors), n)
	for r := range dealt.Rows {
		row, from, vector := dealt.Row(r), batch[r/len(vectors)*n:][:n], vectors[r%len(vectors)]
		for i := range row {
			row[i] = vector[from[i]]
		}
	}
	return dealt
}

func squared(data *linalg.Matrix) *linalg.Matrix {
	squares := *data
	squares.Data = make([]float64, len(data.Data))
	addSquares(squares.Data, 1, data.Data)
	return &squares
}

func addSquares(sums []float64, weight float64, values []float64) {
	for l, x := range values[:len(sums)] {
		sums[l] += weight * x * x
	}
}

// pooledScorers score t and F as the share of variance that the groups explain.
func pooledScorers(m *model, data *linalg.Matrix) func() scorer {
	vectors := slices.Concat(m.effects, m.nuisance)
	return func() scorer {
		var dealt, sums linalg.Matrix
		explainedByNull := make([]float64, data.Cols)
		return func(scores *linalg.Matrix, batch []int32) {
			linalg.Mul(&sums, deal(&dealt, batch, vectors...), data)
			scores.Reset(sums.Rows/len(vectors), data.Cols)
			for r := range scores.Rows {
				row, at := scores.Row(r), r*len(vectors)
				for l, x := range sums.Row(at)[:len(row)] {
					row[l] = x * math.Abs(x)
				}
				if len(m.effects) > 1 {
					clear(row)
					for v := range m.effects {
						addSquares(row, 1, sums.Row(at+v))
					}
				}
				if len(m.nuisance) > 0 {
					clear(explainedByNull)
					for v := len(m.effects); v < len(vectors); v++ {
						addSquares(explainedByNull, 1, sums.Row(at+v))
					}
					for l := range row {
						row[l] /= max(1-explainedByNull[l], Rounding)
					}
				}
			}
		}
	}
}

// manyPlainGroups reports whether adding up each group beats a matrix product, whose cost grows
// with their number. With covariates only the product will do.
func (m *model) manyPlainGroups() bool { return len(m.Sizes) > 4 && len(m.nuisance) == 0 }

// groupSumScorers give the scores of pooledScorers from each group's sum.
func groupSumScorers(m *model, data *linalg.Matrix) func() scorer {
	n, labels := m.subjects, m.labels()
	return func() scorer {
		var sums linalg.Matrix
		return func(scores *linalg.Matrix, batch []int32) {
			scores.Reset(len(batch)/n, data.Cols)
			for r := range scores.Rows {
				sums.Reset(len(m.Sizes), data.Cols)
				for i, from := range batch[r*n:][:n] {
					sum := sums.Row(labels[from])
					for l, x := range data.Row(i) {
						sum[l] += x
					}
				}
				for g, size := range m.Sizes {
					addSquares(scores.Row(r), 1/float64(size), sums.Row(g))
				}
			}
		}
	}
}

// welchPairScorers score Welch's t from the first group's sum and sum of squares, which fix the
// second's, since the data sum to 0 and their squares to 1.
func welchPairScorers(m *model, data *linalg.Matrix) func() scorer {
	squares, first := squared(data), m.indicator(0)
	a, b, df := float64(m.Sizes[0]), float64(m.Sizes[1]), float64(m.df)
	gap := (1/a + 1/b) * (1/a + 1/b) // the squared difference of the means, for a sum of 1
	errorA, errorB := df/(a*(a-1)*gap), df/(b*(b-1)*gap)
	perSum, perSquare := 1-errorA/a-errorB/b, errorA-errorB
	return func() scorer {
		var dealt, squareSums linalg.Matrix
		return func(scores *linalg.Matrix, batch []int32) {
			linalg.Mul(scores, deal(&dealt, batch, first), data)
			linalg.Mul(&squareSums, &dealt, squares)
			for r := range scores.Rows {
				row := scores.Row(r)
				for l, q := range squareSums.Row(r)[:len(row)] {
					s := row[l]
					row[l] = s * math.Abs(s) / (perSum*s*s + perSquare*q + errorB)
				}
			}
		}
	}
}

// welchScorers score Welch's statistic for any number of groups and covariates.
func welchScorers(m *model, w *welchModel, data *linalg.Matrix) func() scorer {
	squares, k := squared(data), len(m.Sizes)
	var indicators, vectors [][]float64
	for g, group := range w.groups {
		indicators, vectors = append(indicators, m.indicator(g)), append(vectors, group.mean)
	}
	for _, group := range w.groups {
		vectors = slices.Concat(vectors, group.own, group.misfit)
	}
	return func() scorer {
		var dealt, sums, residual linalg.Matrix
		means, left := make([]float64, k), make([]float64, k)
		return func(scores *linalg.Matrix, batch []int32) {
			linalg.Mul(&sums, deal(&dealt, batch, vectors...), data)
			linalg.Mul(&residual, deal(&dealt, batch, indicators...), squares)
			scores.Reset(residual.Rows/k, data.Cols)
			for r := range scores.Rows {
				at := r*len(vectors) + k
				for g, group := range w.groups {
					for v := range len(group.own) + len(group.misfit) {
						addSquares(residual.Row(r*k+g), float64(2*one(v >= len(group.own))-1), sums.Row(at))
						at++
					}
				}
				row, meanRows, leftRows := scores.Row(r), sums.Data[r*len(vectors)*sums.Stride:], residual.Data[r*k*residual.Stride:]
				for l := range row {
					for g := range k {
						means[g], left[g] = meanRows[g*sums.Stride+l], leftRows[g*residual.Stride+l]
					}
					statistic, _ := w.statistic(means, left, 1)
					row[l] = m.bounded(statistic)
				}
			}
		}
	}
}

// medianScorers sort each level once, and then find both medians by counting along that order.
// Pairs are centred, to ±d/2, so there the difference of medians is the median of the differences.
func medianScorers(m *model, data *linalg.Matrix) func() scorer {
	n := m.subjects
	orders, sorted := make([][]int, data.Cols), make([][]float64, data.Cols)
	for l := range orders {
		for i := range n {
			orders[l] = append(orders[l], i)
		}
		slices.SortFunc(orders[l], func(i, j int) int { return cmp.Compare(data.Row(i)[l], data.Row(j)[l]) })
		for _, i := range orders[l] {
			sorted[l] = append(sorted[l], data.Row(i)[l])
		}
	}
	median := func(values []float64, places []int32, size int) float64 {
		return (values[places[(size-1)/2]] + values[places[size/2]]) / 2
	}
	a, b := m.Sizes[0], m.Sizes[1]
	return func() scorer {
		first, second := make([]int32, n+1), make([]int32, n+1) // the places of each group's members
		return func(scores *linalg.Matrix, batch []int32) {
			scores.Reset(len(batch)/n, data.Cols)
			for r := range scores.Rows {
				from := batch[r*n:][:n]
				for l, order := range orders {
					seen := 0 // of the first group
					for place, i := range order {
						first[seen], second[place-seen] = int32(place), int32(place)
						seen += one(int(from[i]) < a)
						if place&7 == 7 && seen > a/2 && place-seen >= b/2 {
							break
						}
					}
					scores.Row(r)[l] = median(sorted[l], first, a) - median(sorted[l], second, b)
				}
			}
		}
	}
}
