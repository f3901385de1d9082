package runner

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/runexp/runexp/runner/cache"
)

const (
	flushInterval = 500 * time.Millisecond // bounds the finished work that a kill can lose
	gracePeriod   = 2 * time.Second        // for comparisons in flight, once a run is interrupted
)

// executor computes studies into a cache.
type executor struct {
	store    *cache.Cache
	progress Progress
	shard    Shard
	wanted   func(cache.Key) bool // the results to compute; nil for all that are missing

	remembered map[*ingredient]bool
}

// compute runs the study's jobs that have missing results.
func (e *executor) compute(ctx context.Context, s *study) error {
	e.progress.Status(s.analysis.Name)
	e.remembered = map[*ingredient]bool{}
	return s.execute(ctx, func(send func(*job) bool) error {
		for j, err := range s.lookUp(e.store, e.shard) {
			if err != nil {
				return err
			}
			if e.claim(s, j) && !send(j) {
				break
			}
		}
		return nil
	}, func(j *job, result int, values []float64) {
		e.store.Put(j.key(result), values)
		e.progress.Advance(s.work(j, result))
	})
}

// claim reports whether a job has anything to compute, and stores the text behind those keys.
func (e *executor) claim(s *study, j *job) bool {
	for result, missing := range j.missing {
		if j.missing[result] = missing && (e.wanted == nil || e.wanted(j.key(result))); j.missing[result] {
			_, metric := j.split(result)
			e.remember(s.metrics[metric].recipe)
		}
	}
	if !slices.Contains(j.missing, true) {
		return false
	}
	for _, used := range j.ingredients {
		e.remember(used)
	}
	return true
}

func (e *executor) remember(used *ingredient) {
	if !e.remembered[used] {
		e.remembered[used] = true
		e.store.Remember(used.stored())
	}
}

// execute runs the jobs that produce sends on the study's workers.
func (s *study) execute(ctx context.Context, produce func(send func(*job) bool) error, done func(j *job, result int, values []float64)) error {
	group, running := errgroup.WithContext(ctx)
	queue := make(chan *job, 16*s.workers)
	group.Go(func() error {
		defer close(queue)
		return produce(func(j *job) bool {
			select {
			case queue <- j:
				return true
			case <-running.Done():
				return false
			}
		})
	})
	for range s.workers {
		group.Go(func() error {
			var w worker
			for j := range queue {
				if err := s.run(running, &w, j, func(result int, values []float64) { done(j, result, values) }); err != nil {
					return err
				}
			}
			return nil
		})
	}
	finished := make(chan error, 1)
	go func() { finished <- group.Wait() }()
	select {
	case err := <-finished:
		if ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
		select { // one large eigenproblem cannot be stopped, and must not hold up Ctrl-C
		case <-finished:
		case <-time.After(gracePeriod):
		}
	}
	return context.Cause(ctx)
}

// withCache opens the cache for work, and writes results to it in batches while that goes on.
// A write that fails ends the work's context.
func withCache(ctx context.Context, path string, work func(context.Context, *cache.Cache) error) error {
	store, err := cache.Open(path)
	if err != nil {
		return err
	}
	working, stop := context.WithCancelCause(ctx)
	flushed := make(chan struct{})
	go func() {
		defer close(flushed)
		for ticks := time.Tick(flushInterval); working.Err() == nil; {
			select {
			case <-ticks:
				if err := store.Flush(); err != nil {
					stop(err)
				}
			case <-working.Done():
			}
		}
	}()
	err = work(working, store)
	stop(nil)
	<-flushed
	if failed := store.Close(); failed != nil {
		return failed
	}
	return err
}
