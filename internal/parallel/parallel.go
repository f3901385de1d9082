// Package parallel runs the turns of a loop on several goroutines.
package parallel

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// For calls work for 0 … count-1 on up to jobs goroutines, and starts no further call after an
// error or the end of ctx. Of several errors it returns the one with the lowest index, so that the
// message does not depend on timing.
func For(ctx context.Context, jobs, count int, work func(i int) error) error {
	return Workers(ctx, jobs, count, func() func(int) error { return work })
}

// Workers is [For] for work that needs storage of its own on each goroutine. The calls of
// newWorker are made on the caller's goroutine.
func Workers(ctx context.Context, jobs, count int, newWorker func() func(i int) error) error {
	errs := make([]error, count)
	var next atomic.Int64
	var failed atomic.Bool
	var workers sync.WaitGroup
	for range min(max(jobs, 1), count) {
		work := newWorker()
		workers.Go(func() {
			for ctx.Err() == nil && !failed.Load() {
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				if errs[i] = work(i); errs[i] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
