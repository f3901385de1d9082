package runner

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// inParallel calls work for 0 … count-1 on up to jobs goroutines. Of several errors it returns the
// one with the lowest index, so that the message does not depend on timing.
func inParallel(ctx context.Context, jobs, count int, work func(i int) error) error {
	errs := make([]error, count)
	var next atomic.Int64
	var failed atomic.Bool
	var workers sync.WaitGroup
	for range min(jobs, count) {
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
	return cmp.Or(cmp.Or(errs...), ctx.Err())
}
