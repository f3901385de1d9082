package stats

import (
	"context"
	"math"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/random"
)

// Resamples is how many times the realizations are redrawn.
const Resamples = 200

// MeanShifts redraws each subject's realizations with replacement, a whole curve at a time, and
// returns how far that moves each group's mean, for Tester.Run. deviations fills a matrix with a
// subject's curves, one a row, less their mean.
//
// Moving a group as a whole, rather than each subject by itself, keeps the spread within groups as
// it was measured. That spread already holds the noise of the realizations; counting it twice
// would pull every resampled statistic towards 0.
func MeanShifts(ctx context.Context, sizes []int, deviations func(subject int, curves *linalg.Matrix), stream random.Stream, jobs int) ([]linalg.Matrix, error) {
	shifts := make([]linalg.Matrix, len(sizes))
	return shifts, parallel.Workers(ctx, jobs, len(sizes), func() func(int) error {
		var curves, draws, moved linalg.Matrix
		return func(g int) error {
			first := 0
			for _, size := range sizes[:g] {
				first += size
			}
			for subject := first; subject < first+sizes[g] && ctx.Err() == nil; subject++ {
				deviations(subject, &curves)
				n, rng := curves.Rows, stream.Child(subject).Rand()
				draws.Reset(Resamples, n)
				for b := range Resamples {
					for row, i := draws.Row(b), 0; i < n; i++ {
						row[rng.IntN(n)]++
					}
				}
				linalg.Mul(&moved, &draws, &curves)
				if subject == first {
					shifts[g].Reset(moved.Rows, moved.Cols)
				}
				// Dividing by √(n(n-1)) rather than n undoes the bootstrap's shortfall in variance.
				kernel.Axpy(1/(math.Sqrt(float64(n*(n-1)))*float64(sizes[g])), moved.Data, shifts[g].Data)
			}
			return nil
		}
	})
}
