package runner

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/runner/output"
	"github.com/runexp/runexp/spec"
)

// Verification is the result of recomputing stored tables.
type Verification struct {
	Tables      int      // how many were compared
	Drift       []string // how the release, spec and inputs differ from the manifest
	Differences []string // how the stored tables differ from the recomputed ones
}

// Verify recomputes the tables in the output folder without the cache, and compares them.
// The runner's spec should be loaded with the manifest's Set.
func (r *Runner) Verify(ctx context.Context, recorded *output.Manifest) (*Verification, error) {
	whole := len(r.options.Only) == 0
	if whole {
		r.options.Only = recorded.Analyses
		for name := range recorded.Tables {
			r.options.Only = append(r.options.Only, path.Dir(name))
		}
	}
	release, err := r.permitCommands(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	stage, err := output.NewStage(os.TempDir())
	if err != nil {
		return nil, err
	}
	defer stage.Remove()

	// A cache of its own lets analyses and points share work, as they do in a run.
	err = withCache(ctx, filepath.Join(stage.Dir, ".cache.db"), func(ctx context.Context, store *cache.Cache) error {
		plan, err := r.survey(ctx, store, nil)
		if err != nil {
			return err
		}
		r.options.Progress.Expect(plan.Missing())
		if outcome, err := r.tables(ctx, store, stage.Dir); outcome == nil {
			return err
		}
		return nil // a claim that cannot be checked shows in claims.csv
	})
	if err != nil {
		return nil, err
	}
	now := r.manifest()
	v := &Verification{Drift: drift(recorded, now)}
	names, err := stage.Files()
	if err != nil {
		return nil, err
	}
	names = slices.AppendSeq(names, maps.Keys(recorded.Tables))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		folder := path.Dir(name)
		top := folder == "." && slices.Equal(recorded.Analyses, now.Analyses) // these cover the analyses that ran together
		if path.Ext(name) != ".csv" || r.isTimed(folder) || !top && !slices.Contains(r.options.Only, folder) {
			continue
		}
		v.Tables++
		v.Differences = append(v.Differences, table.Compare(filepath.Join(r.options.Out, name), filepath.Join(stage.Dir, name))...)
	}
	return v, nil
}

func (r *Runner) isTimed(analysis string) bool {
	return slices.ContainsFunc(r.spec.Points[0].Analyses, func(a *spec.Analysis) bool { return a.Name == analysis && a.Type == spec.Runtime })
}
