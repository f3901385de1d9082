package runner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/runner/output"
	"github.com/runexp/runexp/spec"
)

// Summary is what a run did.
type Summary struct {
	Tally     Tally // as the cache stood at the start
	Out       string
	Outcome   *results.Outcome
	Headlines string // the main tables, as text
}

// Run computes what the cache lacks, and replaces the tables, figures and report in the output
// folder. If all that fails is a claim's check, it writes them and returns a Summary with the error.
func (r *Runner) Run(ctx context.Context) (*Summary, error) {
	return r.run(ctx, func(ctx context.Context, store *cache.Cache) (*Plan, error) {
		plan, err := r.survey(ctx, store, nil)
		if err == nil {
			r.options.Progress.Expect(plan.Missing())
		}
		return plan, err
	})
}

// run is Run with its first stage given, which may also fill the cache by other means.
func (r *Runner) run(ctx context.Context, prepare func(context.Context, *cache.Cache) (*Plan, error)) (*Summary, error) {
	release, err := r.permitCommands(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := cmp.Or(r.checkOutIsNoInput(), output.CheckWritable(r.options.Out)); err != nil {
		return nil, err
	}
	var summary *Summary
	var claimErr error
	err = withCache(ctx, r.options.Cache, func(ctx context.Context, store *cache.Cache) error {
		plan, err := prepare(ctx, store)
		if err != nil {
			return err
		}
		stage, err := output.NewStage(filepath.Dir(r.options.Cache))
		if err != nil {
			return fmt.Errorf("%w; make it writable, or choose another place with --cache", err)
		}
		defer stage.Remove()
		outcome, err := r.tables(ctx, store, stage.Dir)
		if outcome != nil {
			summary, claimErr = &Summary{Tally: plan.Tally, Out: r.options.Out, Outcome: outcome}, err
			err = r.publish(ctx, stage, summary)
		}
		return stage.Explain(err)
	})
	if err != nil {
		return nil, err
	}
	return summary, claimErr
}

// tables writes every table to dir, one point of the sweep at a time. An error that comes with an
// outcome concerns the claims alone.
func (r *Runner) tables(ctx context.Context, store *cache.Cache, dir string) (*results.Outcome, error) {
	tables := results.NewWriter(dir, r.spec, r.options.Jobs)
	defer tables.Close()
	e := &executor{store: store, progress: r.options.Progress}
	err := r.eachPoint(func(point *spec.Point) error {
		used := map[*subject]bool{}
		for _, a := range r.analyses(point) {
			s, err := r.study(ctx, point, a)
			if err != nil {
				return err
			}
			for _, member := range subjectsOf(s.groups) {
				used[member] = true
			}
			write := s.design.collect()
			if err := e.compute(ctx, s); err != nil {
				return err
			}
			doing := ": making the tables"
			if a.Type == spec.Runtime {
				doing = ": timing one pair after another"
			}
			r.options.Progress.Status(a.Name + doing)
			if err := write(ctx, tables); err != nil {
				return err
			}
		}
		return tables.Graphs(point, described(groupsBySource(point, used)))
	})
	if err != nil {
		return nil, err
	}
	return tables.Finish(ctx)
}

// eachPoint visits the sweep's points, and stops the programs of command metrics that one is done with.
func (r *Runner) eachPoint(visit func(*spec.Point) error) error {
	previous := r.spec.Points[0]
	for point := range r.points() {
		r.restCommands(previous, point)
		if err := visit(point); err != nil {
			return r.atPoint(point, err)
		}
		previous = point
	}
	return nil
}

// groupsBySource arranges subjects as graphs.csv lists them: by source, and by label within one.
func groupsBySource(point *spec.Point, subjects map[*subject]bool) []*group {
	order := map[string]int{}
	for i, source := range point.Sources {
		order[source.Name] = i
	}
	var groups []*group
	for _, member := range slices.SortedFunc(maps.Keys(subjects), func(a, b *subject) int {
		return cmp.Or(cmp.Compare(order[a.source], order[b.source]), cmp.Compare(a.label, b.label), cmp.Compare(a.place, b.place), cmp.Compare(a.ID, b.ID))
	}) {
		name := spec.GroupRef{Name: member.source, Label: member.label}.String()
		if len(groups) == 0 || groups[len(groups)-1].name != name {
			groups = append(groups, &group{name: name, synthetic: point.Source(member.source).Generator != nil})
		}
		last := groups[len(groups)-1]
		last.subjects = append(last.subjects, member)
	}
	return groups
}
