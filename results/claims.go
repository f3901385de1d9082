package results

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/runexp/runexp/internal/claim"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/spec"
)

// checkClaims gives each claim its verdict, in the outcome and in a claims.csv.
func (w *Writer) checkClaims(ctx context.Context, outcome *Outcome) (unchecked []error, err error) {
	schemas := map[string][]table.Schema{}
	timings := map[string]bool{}
	for _, a := range w.spec.Points[0].Analyses {
		timings[a.Name] = a.Type == spec.Runtime
		for _, schema := range table.ByAnalysis[a.Type] {
			schemas[a.Name] = append(schemas[a.Name], schema.In(w.spec.Sweep, a.Skip))
		}
	}
	folders := []*folder{{dir: w.top.dir}}
	folders[0].table(table.Claims)
	for _, c := range w.spec.Claims {
		verdict := Verdict{Text: c.Text, Check: c.Check, Status: NotChecked}
		reads, err := w.evaluate(ctx, &verdict, schemas)
		if err != nil {
			verdict.Reason = err.Error()
			unchecked = append(unchecked, c.At.Errorf("claim %q: %w", c.Text, err))
		}
		dir := w.top.dir
		for _, t := range slices.Backward(reads) {
			verdict.Timed = verdict.Timed || timings[t.Analysis]
			if state := w.analyses[t.Analysis]; timings[t.Analysis] && state != nil {
				dir = state.dir
			}
		}
		outcome.Claims = append(outcome.Claims, verdict)
		if verdict.Timed && dir == w.top.dir {
			continue // its folder belongs to an analysis that did not run
		}
		i := slices.IndexFunc(folders, func(f *folder) bool { return f.dir == dir })
		if i < 0 {
			i, folders = len(folders), append(folders, &folder{dir: dir})
		}
		folders[i].table(table.Claims).out.Text(c.Text).Text(string(verdict.Status)).End()
	}
	for _, f := range folders {
		err = errors.Join(err, f.close())
	}
	return unchecked, errors.Join(err, ctx.Err())
}

// evaluate fills in a verdict, and returns the tables that its check reads.
func (w *Writer) evaluate(ctx context.Context, verdict *Verdict, schemas map[string][]table.Schema) ([]claim.Table, error) {
	if verdict.Check == "" {
		verdict.Reason = "it has no check"
		return nil, nil
	}
	check, err := claim.Compile(verdict.Check, schemas)
	if err != nil {
		return nil, err
	}
	reads := check.Tables()
	for _, t := range reads {
		if w.analyses[t.Analysis] == nil {
			verdict.Reason = fmt.Sprintf("analysis %s did not run", t.Analysis)
			return reads, nil
		}
	}
	for _, t := range reads {
		if w.analyses[t.Analysis].sheets[t.Name] == nil {
			return reads, fmt.Errorf("there is no table %s: separation needs two groups, and posthoc needs posthoc: true as well", t)
		}
	}
	holds, found, err := check.Evaluate(ctx, w.top.dir)
	if err != nil {
		return reads, err
	}
	verdict.Status, verdict.Found = Fails, found
	if holds {
		verdict.Status = Holds
	}
	return reads, nil
}
