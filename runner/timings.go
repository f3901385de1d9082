package runner

import (
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/results"
)

// timings times single comparisons on a sample of a profile's pairs. It has no jobs: times belong
// to the machine and the moment, so they are measured anew by each run, with nothing else going on.
type timings struct {
	*profiles
}

func (t *timings) jobs() iter.Seq[*job] { return func(func(*job) bool) {} }

func (t *timings) footprint() footprint {
	return footprint{values: 2 * float64(t.analysis.Pairs), reuse: metrics.ReuseFirst}
}

func (t *timings) collect() func(context.Context, *results.Writer) error {
	return func(ctx context.Context, tables *results.Writer) error {
		measured := &results.Timings{Groups: described(t.groups), Scratch: t.newValues(0), Prepared: t.newValues(0)}
		var w worker
		for index, rungs := range t.sample() {
			if err := t.measure(ctx, &w, t.origin(index).walk(0), rungs, measured); err != nil {
				return err
			}
		}
		return tables.Timings(ctx, t.point, t.analysis, measured)
	}
}

// sample spreads the pairs evenly over the subjects, and by the golden ratio over the rungs at
// which something is rewired. It returns each subject's rungs in ascending order.
func (t *timings) sample() [][]int {
	rungs := make([][]int, len(t.subjects))
	for k := range t.analysis.Pairs {
		index := k * len(t.subjects) / t.analysis.Pairs
		l := t.ladders[index]
		first, count := 0, len(l.rungs)-1
		for first < count-1 && l.stepsAt(first) == 0 {
			first++
		}
		_, share := math.Modf(float64(k+1) * math.Phi)
		rungs[index] = append(rungs[index], first+int(share*float64(count-first)))
	}
	for _, own := range rungs {
		slices.Sort(own)
	}
	return rungs
}

func (t *timings) measure(ctx context.Context, w *worker, k *walk, rungs []int, into *results.Timings) error {
	for i, rung := range rungs {
		original, perturbed, err := k.pair(ctx, w, rung)
		if err != nil {
			return err
		}
		for m := range t.metrics {
			clock := func(a *metrics.Prepared, reuse metrics.Reuse) float64 {
				perturbed.Reset(perturbed.Graph) // no metric may gain from another's work
				start := time.Now()
				distance, failed := t.compare(ctx, m, a, perturbed, reuse)
				if failed != nil {
					err = t.metrics[m].failure(failed, k.name(rung))
				}
				return time.Since(start).Seconds() + 0*distance // NaN for a skipped pair
			}
			if i == 0 {
				clock(original, metrics.ReuseFirst) // prepares the original
			}
			into.Scratch[m] = append(into.Scratch[m], clock(metrics.Prepare(original.Graph), metrics.ReuseNone))
			into.Prepared[m] = append(into.Prepared[m], clock(original, metrics.ReuseFirst))
			if err != nil {
				return err
			}
		}
	}
	return nil
}
