package results

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// Writer streams the tables of one run into a folder. Give it the measurements point by point, in
// the order of the sweep, and then call Finish. It is not safe for concurrent use.
type Writer struct {
	spec     *spec.Spec
	jobs     int
	top      *folder
	analyses map[string]*analysis
}

// analysis is what a Writer keeps of one analysis from point to point.
type analysis struct {
	*folder
	outcome AnalysisOutcome
	warned  map[string]bool
	methods []method
	waits   bool // for the end of the sweep, to correct its tests
	backlog *backlog
}

// NewWriter returns a Writer whose tables depend on s and the measurements, and never on jobs.
func NewWriter(dir string, s *spec.Spec, jobs int) *Writer {
	return &Writer{spec: s, jobs: max(jobs, 1), top: &folder{dir: dir, sweep: s.Sweep}, analyses: map[string]*analysis{}}
}

// Graphs adds the subjects of some groups to graphs.csv.
func (w *Writer) Graphs(p *spec.Point, groups []Group) error {
	out := w.top.table(table.Graphs)
	for _, group := range groups {
		for _, s := range group.Subjects {
			out.row(p.Sweep).Text(group.Name).Text(s.ID).Int(s.Nodes).Int(s.Links).Int(s.Components).Number(s.WeightSum).End()
		}
	}
	return w.top.err
}

// begin returns the state of an analysis, and notes what there is to say about its groups.
func (w *Writer) begin(p *spec.Point, a *spec.Analysis, groups []Group) *analysis {
	state := w.analyses[a.Name]
	if state == nil {
		state = &analysis{
			folder:  &folder{dir: filepath.Join(w.top.dir, a.Name), sweep: w.spec.Sweep, skip: a.Skip},
			outcome: AnalysisOutcome{Name: a.Name, Groups: sizes(groups)},
			warned:  map[string]bool{},
			waits:   spansSweep(w.spec, a.Name),
		}
		w.analyses[a.Name] = state
	}
	state.warnAboutGroups(p, a, groups)
	return state
}

// Finish completes and closes the tables, and checks the claims against them. If only claims
// failed to evaluate, it returns the Outcome together with a joined [*spec.Diagnostic] for each.
func (w *Writer) Finish(ctx context.Context) (*Outcome, error) {
	outcome := &Outcome{}
	w.top.table(table.Graphs)
	for _, a := range w.spec.Points[0].Analyses {
		state := w.analyses[a.Name]
		if state == nil {
			continue
		}
		if err := state.writeBacklog(ctx); err != nil {
			return nil, err
		}
		state.outcome.Test = state.describe()
		for _, schema := range table.ByAnalysis[a.Type] {
			if state.sheets[schema.Name] != nil {
				state.outcome.Tables = append(state.outcome.Tables, schema.Name)
			}
		}
		outcome.Analyses = append(outcome.Analyses, state.outcome)
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	unchecked, err := w.checkClaims(ctx, outcome)
	if err != nil {
		return nil, err
	}
	return outcome, errors.Join(unchecked...)
}

// Close releases the Writer's files. It may follow Finish.
func (w *Writer) Close() error {
	errs := []error{w.top.close()}
	for _, a := range w.spec.Points[0].Analyses {
		if state := w.analyses[a.Name]; state != nil {
			state.discardBacklog()
			errs = append(errs, state.close())
		}
	}
	return errors.Join(errs...)
}

// together runs tasks, up to jobs of them at once, and returns the first error.
func together(ctx context.Context, jobs int, tasks ...func(context.Context) error) error {
	return parallel.For(ctx, jobs, len(tasks), func(i int) error { return tasks[i](ctx) })
}
