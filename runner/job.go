package runner

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/graph/rewire"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/runner/cache"
)

// job is a run of pairs of graphs that share their making. The pairs fall into blocks, and each
// block has one result for each metric of the study.
type job struct {
	ordinal     uint64   // decides the shard; follows from the job's own identity
	series      []digest // for each metric: what its results are of
	blocks      []block
	realization int
	ingredients []*ingredient // beside the metrics

	size        metrics.Size
	reuse       metrics.Reuse
	makeSeconds float64 // the estimated time to make one pair
	prepares    float64 // the share of one graph's preparation that falls to each pair

	pairs    pairSource
	reversed []bool                                    // for each pair of a block: the tables show b before a; nil if they never do
	store    func(metric, first int, values []float64) // nil where values are not collected

	missing []bool // for each result, block by block
}

// block is a range of a job's pairs.
type block struct {
	hash         digest // tells it from the other blocks of a series
	first, count int
}

// pairSource makes a job's pairs.
type pairSource interface {
	// pair returns pair i. A job asks in ascending order, and may leave pairs out.
	pair(ctx context.Context, w *worker, i int) (a, b *metrics.Prepared, err error)
	// name words pair i for a message.
	name(i int) string
}

func (j *job) results() int { return len(j.blocks) * len(j.series) }

func (j *job) split(result int) (b *block, metric int) {
	return &j.blocks[result/len(j.series)], result % len(j.series)
}

func (j *job) key(result int) cache.Key {
	b, metric := j.split(result)
	return resultKey(&j.series[metric], &b.hash, j.realization)
}

// work estimates what computing one result takes.
func (s *study) work(j *job, result int) Work {
	b, metric := j.split(result)
	cost := s.metrics[metric].Cost(j.size, j.reuse)
	perPair := cost.PairSeconds + j.prepares*cost.PrepareSeconds + j.makeSeconds/float64(len(j.series))
	return Work{Tasks: 1, Seconds: perPair * float64(b.count)}
}

// lookUp yields a shard's jobs, each with its cached values stored and its missing
// results marked. It asks the cache about many jobs at once.
func (s *study) lookUp(store *cache.Cache, shard Shard) iter.Seq2[*job, error] {
	const batchSize = 2048
	type result struct {
		job   *job
		index int
	}
	return func(yield func(*job, error) bool) {
		var jobs []*job
		var keys []cache.Key
		var owners []result
		flush := func() bool {
			if err := store.Get(keys, func(i int, values []float64) { s.accept(owners[i].job, owners[i].index, values) }); err != nil {
				yield(nil, err)
				return false
			}
			clear(owners)
			for i, j := range jobs {
				jobs[i] = nil // a finished job must not keep its prepared graphs alive
				if !yield(j, nil) {
					return false
				}
			}
			jobs, keys, owners = jobs[:0], keys[:0], owners[:0]
			return true
		}
		for j := range s.design.jobs() {
			if !shard.holds(j) {
				continue
			}
			jobs, j.missing = append(jobs, j), slices.Repeat([]bool{true}, j.results())
			for index := range j.results() {
				keys, owners = append(keys, j.key(index)), append(owners, result{j, index})
			}
			if len(keys) >= batchSize && !flush() {
				return
			}
		}
		flush()
	}
}

// accept takes a result's values. A cached refusal will not do for an analysis that must report it.
func (s *study) accept(j *job, result int, values []float64) {
	b, metric := j.split(result)
	if len(values) != b.count || !s.analysis.Skip && slices.ContainsFunc(values, math.IsNaN) {
		return
	}
	j.missing[result] = false
	if j.store != nil {
		j.store(metric, b.first, values)
	}
}

// worker is the storage that one goroutine reuses from job to job.
type worker struct {
	rewirer   *rewire.Rewirer
	source    rand.PCG
	perturbed metrics.Prepared
	values    []float64
}

// run computes a job's missing results, and calls done with each.
func (s *study) run(ctx context.Context, w *worker, j *job, done func(result int, values []float64)) error {
	for index, b := range j.blocks {
		firstResult := index * len(s.metrics)
		missing := j.missing[firstResult:][:len(s.metrics)]
		if !slices.Contains(missing, true) {
			continue
		}
		w.values = buffer.Sized(w.values, len(s.metrics)*b.count)
		for i := range b.count {
			first, second, err := j.pairs.pair(ctx, w, b.first+i)
			if err != nil {
				return err
			}
			for m := range s.metrics {
				if !missing[m] {
					continue
				}
				x, y := first, second
				if !s.metrics[m].symmetric && j.reversed != nil && j.reversed[i] {
					x, y = y, x
				}
				if w.values[m*b.count+i], err = s.compare(ctx, m, x, y, j.reuse); err != nil {
					return s.metrics[m].failure(err, j.pairs.name(b.first+i))
				}
			}
		}
		for m := range s.metrics {
			if values := w.values[m*b.count:][:b.count]; missing[m] {
				s.accept(j, firstResult+m, values)
				done(firstResult+m, values)
			}
		}
	}
	return nil
}

// compare returns one distance, or NaN for a refusal that the analysis skips.
func (s *study) compare(ctx context.Context, metric int, a, b *metrics.Prepared, reuse metrics.Reuse) (float64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	distance, err := metrics.Compare(s.metrics[metric].Metric.Metric, a, b, reuse)
	if err != nil && s.analysis.Skip && isRefusal(err) {
		return math.NaN(), nil
	}
	return distance, err
}
