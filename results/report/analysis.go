package report

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/spec"
)

// The words that go with every table, figure and claim to which they apply.
const (
	invalidCaveat   = "The test is not valid."
	syntheticCaveat = "Synthetic data."
)

// analysis is one analysis's part of the report.
type analysis struct {
	results.AnalysisOutcome
	in      Input
	gallery *gallery // nil if only the headline table is wanted

	// Filled by read.
	tables      []*doc.Table // the first is the headline
	overview    []doc.Block  // figures of the whole sweep
	figures     []doc.Block  // figures of single points
	lastCaption string
	ranking     *ranking             // nil if it does not tell how well the metrics separate groups
	seconds     map[string][]float64 // of a runtime analysis: each metric's median time at each point
}

func newAnalyses(in Input, figures *gallery) []*analysis {
	var analyses []*analysis
	for _, outcome := range in.Outcome.Analyses {
		a := &analysis{AnalysisOutcome: outcome, in: in, gallery: figures}
		a.Warnings = mergeWarnings(a.Warnings, a.at(0).Metrics)
		analyses = append(analyses, a)
	}
	return analyses
}

// at returns the analysis as the spec has it at a point of the sweep.
func (a *analysis) at(point int) *spec.Analysis {
	analyses := a.in.Spec.Points[point].Analyses
	return analyses[slices.IndexFunc(analyses, func(b *spec.Analysis) bool { return b.Name == a.Name })]
}

func (a *analysis) read(ctx context.Context) error {
	return map[string]func(context.Context) error{
		spec.Profile:          a.readProfile,
		spec.Discriminability: a.readDiscriminability,
		spec.Runtime:          a.readRuntime,
		spec.Pairwise:         a.readPairwise,
		spec.Contrast:         a.readContrast,
	}[a.at(0).Type](ctx)
}

func (a *analysis) section() doc.Section {
	section := doc.Section{Title: a.Name, Tags: []string{a.at(0).Type}}
	if a.synthetic() {
		section.Tags = append(section.Tags, "synthetic data")
	}
	section.Blocks = append(section.Blocks, doc.Paragraph("Groups: "+describeGroups(a.Groups)+"."))
	for _, warning := range a.Warnings {
		section.Blocks = append(section.Blocks, doc.Warning(warning))
	}
	section.Blocks = slices.Concat(section.Blocks, a.overview, a.facetNote(), a.figures)
	for _, t := range a.tables {
		t.Folded = t.Folded || len(t.Rows) > maxUnfolded
		section.Blocks = append(section.Blocks, t)
	}
	return section
}

func (a *analysis) synthetic() bool {
	return slices.ContainsFunc(a.Groups, func(g results.GroupSize) bool { return g.Synthetic })
}

func (a *analysis) caveat() string {
	var caveats []string
	if a.Invalid {
		caveats = append(caveats, invalidCaveat)
	}
	if a.synthetic() {
		caveats = append(caveats, syntheticCaveat)
	}
	return strings.Join(caveats, " ")
}

func (a *analysis) wrote(schema table.Schema) bool { return slices.Contains(a.Tables, schema.Name) }

func (a *analysis) file(name string) string { return path.Join(a.Name, name) }

// scan streams one of the analysis's tables. It calls visit with each row, and then done, if not
// nil, after the last row of each point of the sweep.
func (a *analysis) scan(ctx context.Context, schema table.Schema, visit func(point int, row table.Row), done func(point int)) error {
	if !a.wrote(schema) {
		return nil
	}
	points := a.in.Spec.Points
	point, rows := -1, 0
	var cells []string
	finish := func() {
		if point >= 0 && done != nil {
			done(point)
		}
	}
	err := table.Scan(filepath.Join(a.in.Dir, a.file(schema.Name+".csv")), func(row table.Row) error {
		if sweep := row.Cells[:len(a.in.Spec.Sweep)]; point < 0 || !slices.Equal(sweep, cells) {
			finish()
			skipped := slices.IndexFunc(points[point+1:], func(p *spec.Point) bool { return slices.Equal(p.Sweep, sweep) })
			if skipped < 0 {
				return fmt.Errorf("%s: %q is not the next point of the sweep", a.file(schema.Name+".csv"), sweep)
			}
			point, cells = point+1+skipped, slices.Clone(sweep)
		}
		visit(point, row)
		if rows++; rows%4096 == 0 {
			return ctx.Err()
		}
		return nil
	})
	if err != nil {
		return err
	}
	finish()
	return ctx.Err()
}

// names numbers names in the order in which they are first seen.
type names struct {
	list  []string
	index map[string]int
}

func (n *names) number(name string) int {
	i, ok := n.index[name]
	if !ok {
		if n.index == nil {
			n.index = map[string]int{}
		}
		name = strings.Clone(name) // a cell would keep its whole row alive
		i, n.index[name], n.list = len(n.list), len(n.list), append(n.list, name)
	}
	return i
}

// slot returns the i-th item of a list, which it lengthens as needed.
func slot[T any](list *[]T, i int) *T {
	if missing := i + 1 - len(*list); missing > 0 {
		*list = append(*list, make([]T, missing)...)
	}
	return &(*list)[i]
}
