package stats

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/random"
)

const batchSize = 128 // changing it changes which permutations a seed draws

// arrangements are the ways in which a test deals the design's rows to the subjects: in each,
// subject i takes the group and covariates of subject row[i]. They are made a batch at a time, so
// their number costs no memory.
type arrangements struct {
	design   Design
	stream   random.Stream
	blocks   [][]int
	first    []int32 // the observed one; rows that are alike all go by the first of them
	distinct float64 // how many there are
	count    int     // how many are used
	exact    bool
	resumeAt func() [][]int32 // if exact, the first of each batch
}

func newArrangements(d Design, limit int, stream random.Stream) *arrangements {
	a := &arrangements{design: d, stream: stream, blocks: d.Blocks, distinct: 1, count: limit}
	labels := d.labels()
	everyone := make([]int, len(labels))
	for i, g := range labels {
		everyone[i] = i
		if i > 0 && g == labels[i-1] && len(d.Covariates) == 0 {
			a.first = append(a.first, a.first[i-1])
		} else {
			a.first = append(a.first, int32(i))
		}
	}
	if a.blocks == nil {
		a.blocks = [][]int{everyone}
	}
	for _, block := range a.blocks {
		run := 0
		for k, i := range block {
			if run++; k > 0 && a.first[i] != a.first[block[k-1]] {
				run = 1
			}
			a.distinct = math.Round(a.distinct * float64(k+1) / float64(run))
		}
	}
	if a.distinct <= float64(limit) {
		a.count, a.exact, a.resumeAt = int(a.distinct), true, sync.OnceValue(a.batchStarts)
	}
	return a
}

// identity is equal for two tests exactly when they use the same arrangements.
func (a *arrangements) identity() [sha256.Size]byte {
	if a.exact {
		return sha256.Sum256(fmt.Append(nil, a.first, a.blocks))
	}
	return sha256.Sum256(fmt.Append(nil, a.first, a.blocks, a.count, a.stream))
}

func (a *arrangements) batches() int { return (a.count + batchSize - 1) / batchSize }

// batch returns the arrangements of one batch, end to end, in the storage of rows.
func (a *arrangements) batch(index int, rows []int32) []int32 {
	n := len(a.first)
	rows = buffer.Sized(rows, n*min(batchSize, a.count-index*batchSize))
	if a.exact {
		previous := rows[:copy(rows, a.resumeAt()[index])]
		for row := range slices.Chunk(rows[n:], n) {
			copy(row, previous)
			a.advance(row)
			previous = row
		}
		return rows
	}
	rng := a.stream.Child(index).Rand()
	for row := range slices.Chunk(rows, n) {
		copy(row, a.first)
		for _, block := range a.blocks {
			for k := len(block) - 1; k > 0; k-- {
				i, j := block[k], block[rng.IntN(k+1)]
				row[i], row[j] = row[j], row[i]
			}
		}
	}
	return rows
}

func (a *arrangements) batchStarts() (starts [][]int32) {
	row := slices.Clone(a.first)
	for i := range a.count {
		if i%batchSize == 0 {
			starts = append(starts, slices.Clone(row))
		}
		a.advance(row)
	}
	return starts
}

// advance steps to the next arrangement like an odometer, whose wheels are the blocks, each
// turning through its orders lexicographically.
func (a *arrangements) advance(row []int32) {
	for _, block := range a.blocks {
		k := len(block) - 2
		for k >= 0 && row[block[k]] >= row[block[k+1]] {
			k--
		}
		if k >= 0 {
			next := len(block) - 1
			for row[block[next]] <= row[block[k]] {
				next--
			}
			row[block[k]], row[block[next]] = row[block[next]], row[block[k]]
		}
		for i, j := k+1, len(block)-1; i < j; i, j = i+1, j-1 {
			row[block[i]], row[block[j]] = row[block[j]], row[block[i]]
		}
		if k >= 0 {
			return
		}
	}
}
