package runner

import (
	"context"
	"iter"
	"maps"

	"github.com/runexp/runexp/metrics/command"
	"github.com/runexp/runexp/spec"
)

// commands yields the command metrics that the requested analyses use at the given points, with
// their declarations. Points share a metric that the sweep does not vary, so one may come again.
func (r *Runner) commands(points ...*spec.Point) iter.Seq2[*command.Metric, spec.Metric] {
	return func(yield func(*command.Metric, spec.Metric) bool) {
		for _, point := range points {
			for _, a := range r.analyses(point) {
				for _, m := range a.Metrics {
					if external, ok := m.Metric.(*command.Metric); ok && !yield(external, m) {
						return
					}
				}
			}
		}
	}
}

// permitCommands refuses a command metric that the user has not allowed. Otherwise it sees to it
// that the programs are stopped when ctx ends or release is called.
func (r *Runner) permitCommands(ctx context.Context) (release func(), err error) {
	for external, declared := range r.commands(r.spec.Points...) {
		if !r.options.AllowCommands {
			return nil, declared.At.Errorf("metric %q runs the program %q; read it, and if you trust it pass --allow-commands", declared.Name, external.Command)
		}
	}
	stop := context.AfterFunc(ctx, func() {
		for external := range r.commands(r.spec.Points...) {
			external.Close() // a call in flight fails at once
		}
	})
	return func() {
		stop()
		for external := range r.commands(r.spec.Points...) {
			external.Rest()
		}
	}, nil
}

// restCommands stops the programs that one point of the sweep used and the next does not.
func (r *Runner) restCommands(done, next *spec.Point) {
	needed := maps.Collect(r.commands(next))
	for external := range r.commands(done) {
		if _, goesOn := needed[external]; !goesOn {
			external.Rest()
		}
	}
}
