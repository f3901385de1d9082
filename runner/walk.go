package runner

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/dustin/go-humanize/english"

	"github.com/runexp/runexp/graph/rewire"
	"github.com/runexp/runexp/internal/random"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/spec"
)

// walk is one realization of a schedule on one subject. Its pairs are the original and the
// rewired graph at each rung, which is the same whichever other rungs are visited.
type walk struct {
	*origin
	realization int

	stream random.Stream
	rng    *rand.Rand // nil until the walk starts
	rung   int        // compound: the next rung to climb
	taken  int        // nested: the steps so far
}

func (o *origin) walk(realization int) *walk { return &walk{origin: o, realization: realization} }

func (k *walk) start(w *worker) (err error) {
	if w.rewirer == nil {
		if w.rewirer, err = rewire.New(k.schedule.Method, k.schedule.Connected); err != nil {
			return err
		}
	}
	w.rewirer.Load(k.subject.graph)
	k.stream, k.rng = k.origin.stream.Child(k.realization), rand.New(&w.source)
	k.stream.Rewind(&w.source)
	return nil
}

func (k *walk) pair(ctx context.Context, w *worker, rung int) (a, b *metrics.Prepared, err error) {
	if k.rng == nil {
		if err := k.start(w); err != nil {
			return nil, nil, err
		}
	}
	steps := k.ladder.stepsAt(rung)
	switch k.schedule.Mode {
	case spec.Independent:
		w.rewirer.Reset()
		k.stream.Child(steps).Rewind(&w.source)
		err = k.step(ctx, w, steps)
	case spec.Nested:
		err = k.step(ctx, w, steps-k.taken)
		k.taken = steps
	case spec.Compound:
		for ; k.rung <= rung && err == nil; k.rung++ {
			w.rewirer.Reorder()
			err = k.step(ctx, w, k.ladder.stepsAt(k.rung))
		}
	}
	if err != nil {
		return nil, nil, k.schedule.At.Errorf("cannot rewire %v by %s: %w", k.subject, english.Plural(steps, "step", ""), err)
	}
	w.perturbed.Reset(w.rewirer.Graph())
	return k.original, &w.perturbed, nil
}

// step takes its steps in stretches, between which it can be interrupted.
func (k *walk) step(ctx context.Context, w *worker, steps int) error {
	const stretch = 1 << 14
	for ; steps > 0; steps -= stretch {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := w.rewirer.Step(k.rng, min(steps, stretch)); err != nil {
			return err
		}
	}
	return nil
}

func (k *walk) name(rung int) string {
	return fmt.Sprintf("%v against its copy after %s of %s (realization %d)", k.subject, english.Plural(k.ladder.stepsAt(rung), "step", ""), k.schedule.Method, k.realization+1)
}
