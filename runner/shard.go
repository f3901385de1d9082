package runner

import (
	"context"

	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/spec"
)

// Shard is one of Count parts of an experiment's jobs, numbered from 1.
type Shard struct {
	Index, Count int
}

// shardOf deals each subject's jobs round the shards in turn, from a start that follows from its
// name. That is far more even than hashing each job, and as independent of the cache.
func shardOf(j *job, count int) int { return int(j.ordinal%uint64(count)) + 1 }

func (s Shard) holds(j *job) bool { return s.Count == 0 || shardOf(j, s.Count) == s.Index }

// RunShard computes the results of the options' shard into the cache, and writes no tables.
// Once all the shards' caches are merged, Run finds nothing missing.
func (r *Runner) RunShard(ctx context.Context) (Tally, error) {
	var tally Tally
	err := r.computeShard(ctx, r.options.Cache, nil, func(plan *Plan) error {
		tally = plan.Tally
		r.options.Progress.Expect(plan.Missing())
		return nil
	})
	return tally, err
}

// computeShard computes the wanted results of the shard, if approve accepts the survey.
func (r *Runner) computeShard(ctx context.Context, path string, wanted func(cache.Key) bool, approve func(*Plan) error) error {
	release, err := r.permitCommands(ctx)
	if err != nil {
		return err
	}
	defer release()
	return withCache(ctx, path, func(ctx context.Context, store *cache.Cache) error {
		plan, err := r.survey(ctx, store, nil)
		if err == nil {
			err = approve(plan)
		}
		if err != nil {
			return err
		}
		e := &executor{store: store, progress: r.options.Progress, shard: r.options.Shard, wanted: wanted}
		return r.eachPoint(func(point *spec.Point) error {
			for _, a := range r.analyses(point) {
				s, err := r.study(ctx, point, a)
				if err == nil {
					err = e.compute(ctx, s)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	})
}
