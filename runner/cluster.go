package runner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/runner/slurm"
)

// Cluster says how to use Slurm.
type Cluster struct {
	Shards  int      // default: enough for about ten minutes of one core each
	Retries int      // how often unfinished shards are submitted again
	Sbatch  []string // further arguments for sbatch
	Task    []string // the arguments with which this program calls RunTask, before the folder and index
}

// ErrInterrupted, as the cause of a context's end, cancels a run's job array. After any other
// cause, such as a lost login, the array goes on and the same command finds it again.
var ErrInterrupted = errors.New("interrupted")

// RunOnCluster is Run with the missing results computed by a Slurm job array.
func (r *Runner) RunOnCluster(ctx context.Context, cluster Cluster) (*Summary, error) {
	if err := slurm.Available(); err != nil {
		return nil, err
	}
	return r.run(ctx, func(ctx context.Context, store *cache.Cache) (*Plan, error) {
		plan, err := r.survey(ctx, store, nil)
		if err != nil {
			return nil, err
		}
		r.options.Progress.Expect(plan.Missing())
		if cluster.Shards == 0 {
			cluster.Shards = int(min(256, max(1, math.Ceil(plan.CPUSeconds/600))))
		}
		folder, err := r.openWorkFolder()
		if err != nil {
			return nil, err
		}
		defer folder.unlock()
		err = (&dispatch{Runner: r, Cluster: cluster, store: store, folder: folder}).complete(ctx)
		if err != nil && errors.Is(context.Cause(ctx), ErrInterrupted) {
			return nil, errors.Join(ErrInterrupted, folder.Cancel(context.WithoutCancel(ctx)))
		}
		return plan, err
	})
}

// dispatch sees one experiment through the queue.
type dispatch struct {
	*Runner
	Cluster
	store  *cache.Cache
	folder *workFolder
}

// complete submits what is missing until nothing is. The cache alone decides when that is so.
func (d *dispatch) complete(ctx context.Context) error {
	d.folder.collectOthers(ctx, d.store)
	for attempts := 0; ; attempts++ {
		if err := d.await(ctx, attempts > 0); err != nil {
			return err
		}
		d.options.Progress.Status("merging the shards' results")
		if err := d.folder.collect(d.store); err != nil {
			return err
		}
		todo := make([][]byte, d.Shards+1)
		_, err := d.survey(ctx, d.store, func(_ *study, j *job, result int) error {
			shard, key := shardOf(j, d.Shards), j.key(result)
			todo[shard] = append(todo[shard], key[:]...)
			return nil
		})
		if err != nil {
			return err
		}
		var unfinished []int
		for shard, keys := range todo {
			if len(keys) > 0 {
				unfinished = append(unfinished, shard)
			}
		}
		if len(unfinished) == 0 {
			return d.folder.remove()
		}
		if err := d.giveUp(unfinished, attempts); err != nil {
			return err
		}
		if err := d.submit(ctx, unfinished, todo); err != nil {
			return err
		}
	}
}

// giveUp returns the error for shards that have used up their attempts, or that must fail again.
func (d *dispatch) giveUp(unfinished []int, attempts int) error {
	if attempts == 0 {
		return nil
	}
	culprit, final := unfinished[0], attempts > d.Retries
	for _, shard := range unfinished {
		if d.folder.status(shard).Hopeless {
			culprit, final = shard, true
			break
		}
	}
	if !final {
		return nil
	}
	return fmt.Errorf("%s did not finish in %s; what they computed is cached, and the same command goes on from there. The end of %s:\n%s",
		english.Plural(len(unfinished), "shard", ""), english.Plural(attempts, "attempt", ""),
		filepath.Join(d.folder.Dir, slurm.LogName(culprit)), d.folder.logTail(culprit))
}

func (d *dispatch) submit(ctx context.Context, shards []int, todo [][]byte) error {
	ticket, err := d.ticket(d.Shards)
	if err != nil {
		return err
	}
	program, err := d.folder.prepare(ticket, todo)
	if err != nil {
		return err
	}
	id, err := d.folder.Submit(ctx, shards, d.Sbatch, append(append([]string{program}, d.Task...), d.folder.Dir))
	if err == nil {
		d.options.Progress.Note(fmt.Sprintf("submitted %s as Slurm job %s", english.Plural(len(shards), "shard", ""), id))
	}
	return err
}

// await returns once the array has no task left in the queue. It waits out a busy controller, but
// only one that is known to work: it has taken the array, or answered before.
func (d *dispatch) await(ctx context.Context, submitted bool) error {
	const patience = 10 * time.Minute // with a controller that does not answer
	var reported Work
	start, answered := time.Now(), time.Time{}
	if submitted {
		answered = start
	}
	for {
		state, err := d.folder.State(ctx)
		switch {
		case err != nil && time.Since(answered) > patience:
			return fmt.Errorf("%w; any tasks go on, and the same command finds them again", err)
		case err == nil && answered.IsZero() && !state.Active():
			return nil
		case err == nil:
			answered = time.Now()
			d.options.Progress.Status(describeState(state))
		}
		done := d.folder.progress()
		d.options.Progress.Advance(Work{done.Tasks - reported.Tasks, done.Seconds - reported.Seconds})
		if reported = done; err == nil && !state.Active() {
			return nil
		}
		// A short job is seen to end promptly, and a long one does not burden the controller.
		select {
		case <-time.After(min(30*time.Second, 300*time.Millisecond+time.Since(start)/20)):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func describeState(state slurm.State) string {
	text := fmt.Sprintf("Slurm: %d running, %d waiting", state.Running, state.Waiting)
	if state.Waiting > 0 && state.Reason != "None" {
		text += " (" + state.Reason + ")"
	}
	return text
}
