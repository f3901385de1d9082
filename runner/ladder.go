package runner

import (
	"encoding/binary"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/spec"
)

// ladder is a schedule's levels on graphs of one size. Levels that come to the same graph, as
// close fractions do, share a rung and are computed once.
type ladder struct {
	levels []float64
	steps  []int // for each level
	rungs  []int // the level at which each rung starts, and then the number of levels
	blocks []block
}

func newLadder(schedule *spec.Rewiring, size metrics.Size) *ladder {
	l := &ladder{}
	l.levels, l.steps = schedule.LevelsFor(size.Links)
	compound := schedule.Mode == spec.Compound
	for level, steps := range l.steps {
		if level == 0 || compound || steps != l.steps[level-1] {
			l.rungs = append(l.rungs, level)
		}
	}
	count, perBlock := len(l.rungs), rungsPerBlock(size)
	l.rungs = append(l.rungs, len(l.levels))

	var history digest // a compound level depends on all the levels before it
	for first := 0; first < count; first += perBlock {
		b := block{first: first, count: min(perBlock, count-first)}
		var steps []byte
		for rung := first; rung < first+b.count; rung++ {
			steps = binary.AppendUvarint(steps, uint64(l.stepsAt(rung)))
		}
		if b.hash = hashOf(history[:], steps); compound {
			history = b.hash
		}
		l.blocks = append(l.blocks, b)
	}
	return l
}

// rungsPerBlock makes blocks large enough to repay their place in the cache, and small enough to
// share among cores and to lose in a kill. It shapes keys, so it may depend on the subject alone.
func rungsPerBlock(size metrics.Size) int {
	switch {
	case size.Nodes <= 300 && size.Links <= 10_000:
		return 32
	case size.Nodes <= 1500:
		return 8
	}
	return 1
}

func (l *ladder) stepsAt(rung int) int { return l.steps[l.rungs[rung]] }

// spread copies the values of consecutive rungs to their levels.
func (l *ladder) spread(curve []float64, firstRung int, values []float64) {
	for i, value := range values {
		for level := l.rungs[firstRung+i]; level < l.rungs[firstRung+i+1]; level++ {
			curve[level] = value
		}
	}
}
