package stats

import (
	"context"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/parallel"
)

// Null is the distribution of the greatest score of some levels, over a test's permutations.
type Null struct {
	Identity     [32]byte // equal where the permutations are the same
	Permutations int
	Observed     int // 1 if the observed arrangement is counted beside the permutations
	Maxima       []float64
}

func (t *Tester) null() Null {
	null := Null{Permutations: t.shuffles.count}
	if !t.shuffles.exact && !t.Raw {
		null.Observed = 1
	}
	return null
}

// p turns a count of permutations that are at least as extreme into a p-value.
func (n Null) p(extreme int) float64 {
	return float64(extreme+n.Observed) / float64(n.Permutations+n.Observed)
}

// permute turns the scores that measure left as evidence into p-values.
func (t *Tester) permute(ctx context.Context, data [][]float64, result *Result, jobs int) error {
	var varying []*Level
	var columns [][]float64
	for l := range result.Levels {
		if level := &result.Levels[l]; !level.Flat {
			varying, columns = append(varying, level), append(columns, data[l])
		}
	}
	if len(varying) == 0 {
		return nil
	}
	null, err := t.count(ctx, t.newScorers(columns), varying, jobs)
	if t.Correction == Max {
		result.Null = null
	}
	return err
}

// A scorer fills scores with a row for each arrangement of a batch and a column for each level.
// A score grows with the statistic, in the same way at every level.
type scorer func(scores *linalg.Matrix, batch []int32)

// count compares each level with every arrangement, and sets its p-value and final evidence.
func (t *Tester) count(ctx context.Context, newScorer func() scorer, levels []*Level, jobs int) (Null, error) {
	null := t.null()
	null.Identity, null.Maxima = t.shuffles.identity(), make([]float64, null.Permutations)
	bars := make([]float64, len(levels))
	var ladders []ladder
	for l, level := range levels {
		bars[l] = level.Evidence
		if t.Correction != Max && level.Resampled != nil {
			ladders = append(ladders, newLadder(level.Resampled, int(t.Alpha*float64(null.Permutations+1))+1))
		}
	}
	var tallies []*tally
	err := parallel.Workers(ctx, jobs, t.shuffles.batches(), func() func(int) error {
		sum, score := newTally(bars, ladders), newScorer()
		tallies = append(tallies, sum)
		var batch []int32
		var scores linalg.Matrix
		return func(index int) error {
			batch = t.shuffles.batch(index, batch)
			score(&scores, batch)
			for r := range scores.Rows {
				null.Maxima[index*batchSize+r] = sum.add(scores.Row(r), t.Alternative)
			}
			return nil
		}
	})
	if err != nil {
		return Null{}, err
	}
	sum := tallies[0]
	for _, other := range tallies[1:] {
		sum.merge(other)
	}
	for l, level := range levels {
		level.P = null.p(sum.extreme[l])
		if t.Correction != Max {
			level.Evidence = level.P
		}
		if ladders != nil {
			sum.ladders[l].replaceWithP(level.Resampled, null)
		}
	}
	return null, nil
}

// tally is one worker's counts. They are whole numbers, so the order of merging changes nothing.
type tally struct {
	bars    []float64
	extreme []int
	ladders []ladder
}

func newTally(bars []float64, ladders []ladder) *tally {
	t := &tally{bars, make([]int, len(bars)), slices.Clone(ladders)}
	for l := range t.ladders {
		t.ladders[l].between = make([]int32, len(ladders[l].rungs))
	}
	return t
}

// add counts one arrangement's scores, which it orients in place, and returns the greatest.
func (t *tally) add(scores []float64, alternative string) float64 {
	keep, flip := ^uint64(0), uint64(0) // the bits that orient keeps and flips
	switch alternative {
	case TwoSided:
		keep >>= 1
	case Less:
		flip = 1 << 63
	}
	greatest, bars, extreme := math.Inf(-1), t.bars[:len(scores)], t.extreme[:len(scores)]
	for l, score := range scores {
		score = math.Float64frombits(math.Float64bits(score)&keep ^ flip)
		scores[l] = score
		extreme[l] += one(score >= bars[l])
		if score > greatest {
			greatest = score
		}
	}
	for l := range t.ladders {
		if scores[l] >= t.ladders[l].floor {
			t.ladders[l].add(scores[l])
		}
	}
	return greatest
}

func (t *tally) merge(other *tally) {
	for l, n := range other.extreme {
		t.extreme[l] += n
	}
	for l := range t.ladders {
		t.ladders[l].merge(&other.ladders[l])
	}
}

// one compiles to a flag, where a branch would be mispredicted half the time.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ladder counts the permutations that reach each of a level's resampled scores. A rung that too
// many have reached can no longer be significant and is dropped, so most permutations cost one
// comparison.
type ladder struct {
	rungs   []float64 // ascending
	between []int32   // the scores from each rung up to the next
	lowest  int       // the first rung that is still counted
	floor   float64   // its height
	reached int       // the scores at or above it
	limit   int
}

func newLadder(scores []float64, limit int) ladder {
	rungs := slices.Sorted(slices.Values(scores))
	return ladder{rungs: rungs, floor: rungs[0], limit: limit}
}

func (l *ladder) add(score float64) {
	rung := l.lowest
	for n := len(l.rungs) - rung; n > 1; n -= n / 2 {
		rung += n / 2 * one(l.rungs[rung+n/2] <= score)
	}
	l.between[rung]++
	for l.reached++; l.reached > l.limit; {
		l.reached -= int(l.between[l.lowest])
		if l.lowest++; l.lowest < len(l.rungs) {
			l.floor = l.rungs[l.lowest]
		} else {
			l.floor = math.Inf(1)
		}
	}
}

func (l *ladder) merge(other *ladder) {
	l.lowest = max(l.lowest, other.lowest)
	for rung, n := range other.between {
		l.between[rung] += n
	}
}

// replaceWithP replaces the resampled scores with their p-values, or with 1 past the limit.
func (l *ladder) replaceWithP(scores []float64, null Null) {
	for rung := len(l.rungs) - 2; rung >= 0; rung-- {
		l.between[rung] += l.between[rung+1]
	}
	for i, score := range scores {
		scores[i] = 1
		if rung, _ := slices.BinarySearch(l.rungs, score); rung >= l.lowest && int(l.between[rung]) <= l.limit {
			scores[i] = null.p(int(l.between[rung]))
		}
	}
}
