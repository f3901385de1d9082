package results

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
			out.row(p).Text(group.Name).Text(s.ID).Int(s.Nodes).Int(s.Links).Int(s.Components).Number(s.WeightSum).End()
		}
	}
	return w.top.err
}

// begin returns the state of an analysis, and notes what there is to say about its groups.
func (w *Writer) begin(p *spec.Point, a *spec.Analysis, groups []Group) *analysis {
	state := w.analyses[a.Name]
	if state == nil {
		state = &analysis{
			folder:  &folder{dir: filepath.Join(w.top.dir, a.Name), sweep: w.spec.Sweep, skip: countsSkips(w.spec, a.Name)},
			outcome: AnalysisOutcome{Name: a.Name, Groups: sizes(groups)},
			warned:  map[string]bool{},
		}
		w.analyses[a.Name] = state
	}
	state.warnAboutGroups(p, a, groups)
	return state
}

// countsSkips reports whether an analysis skips refused pairs at any point of the sweep.
func countsSkips(s *spec.Spec, name string) bool {
	return slices.ContainsFunc(s.Points, func(p *spec.Point) bool {
		return slices.ContainsFunc(p.Analyses, func(a *spec.Analysis) bool { return a.Name == name && a.Skip })
	})
}

// Finish completes and closes the tables, and checks the claims against them. If only claims
// failed to evaluate, it returns the Outcome together with a joined *ClaimError for each.
func (w *Writer) Finish(ctx context.Context) (*Outcome, error) {
	outcome := &Outcome{}
	w.top.table(table.Graphs)
	for _, a := range w.spec.Points[0].Analyses {
		state := w.analyses[a.Name]
		if state == nil {
			continue
		}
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
			errs = append(errs, state.close())
		}
	}
	return errors.Join(errs...)
}

// folder is a set of open tables. It keeps its first error, so that rows can be added unchecked.
type folder struct {
	dir    string
	sweep  []table.Column
	skip   bool
	sheets map[string]*sheet
	err    error
}

// sheet is one open table.
type sheet struct {
	file   *os.File
	out    *table.Writer
	counts bool // it ends with the number of skipped pairs
}

// table returns the named table, which it creates on first use.
func (f *folder) table(schema table.Schema) *sheet {
	if s := f.sheets[schema.Name]; s != nil {
		return s
	}
	columns := schema.In(f.sweep, f.skip).Columns
	file := f.create(schema.Name + ".csv")
	s := &sheet{file, table.NewWriter(file, columns), columns[len(columns)-1] == table.Skipped}
	if f.sheets == nil {
		f.sheets = map[string]*sheet{}
	}
	f.sheets[schema.Name] = s
	return s
}

// create returns a new file, or after a failure a nil one, whose writes fail harmlessly.
func (f *folder) create(name string) *os.File {
	f.fail(os.MkdirAll(f.dir, 0o777))
	file, err := os.Create(filepath.Join(f.dir, name))
	f.fail(err)
	return file
}

func (f *folder) fail(err error) {
	if f.err == nil && err != nil {
		f.err = fmt.Errorf("writing the tables: %w", err)
	}
}

func (f *folder) close() error {
	for _, s := range f.sheets {
		if s.file != nil {
			f.fail(errors.Join(s.out.Flush(), s.file.Close()))
			s.file = nil
		}
	}
	return f.err
}

// row starts a row with the point's cells.
func (s *sheet) row(p *spec.Point) *table.Writer {
	for _, cell := range p.Sweep {
		s.out.Text(cell)
	}
	return s.out
}

// end finishes a row that summarises pairs, some of which a metric may have refused.
func (s *sheet) end(skipped int) {
	if s.counts {
		s.out.Int(skipped)
	}
	s.out.End()
}
