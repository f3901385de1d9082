package runner

import (
	"context"
	"fmt"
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
	Stale       []string // which differing analyses the manifest does not describe
	Differences []string // how the stored tables differ from the recomputed ones
}

// Verify recomputes the tables in the output folder without the cache, and compares them.
// The runner's spec should be loaded with the manifest's Set.
func (r *Runner) Verify(ctx context.Context, recorded *output.Manifest) (*Verification, error) {
	requested := r.options.Only
	defer func() { r.options.Only = requested }()
	batches := [][]string{requested}
	if len(requested) == 0 {
		batches = storedBatches(recorded)
	}
	r.options.Only = slices.Concat(batches...)
	release, err := r.permitCommands(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	stage, err := output.NewStage(os.TempDir())
	if err != nil {
		return nil, fmt.Errorf("%w; set TMPDIR to a writable folder", err)
	}
	defer stage.Remove()

	// A cache of its own lets analyses and points share work, as they do in a run.
	v := &Verification{}
	err = withCache(ctx, filepath.Join(stage.Dir, ".cache.db"), func(ctx context.Context, store *cache.Cache) error {
		plan, err := r.survey(ctx, store, nil)
		if err != nil {
			return err
		}
		r.options.Progress.Expect(plan.Missing())
		v.Drift = drift(recorded, r.manifest())
		for _, batch := range batches {
			r.options.Only = batch
			if outcome, err := r.tables(ctx, store, stage.Dir); outcome == nil {
				return err // with an outcome, it is about a claim, and shows in claims.csv
			}
			if err := r.compareTables(stage, recorded, v); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return v, nil
}

// storedBatches lists the analyses of the latest run, and then any whose tables it left as they were.
// They are recomputed apart, since graphs.csv and claims.csv cover the latest run alone.
func storedBatches(recorded *output.Manifest) [][]string {
	var earlier []string
	for name := range recorded.Tables {
		if folder := path.Dir(name); folder != "." && !slices.Contains(recorded.Analyses, folder) {
			earlier = append(earlier, folder)
		}
	}
	if earlier == nil {
		return [][]string{recorded.Analyses}
	}
	return [][]string{recorded.Analyses, earlier}
}

// compareTables adds the staged and the recorded tables of the requested analyses to v.
func (r *Runner) compareTables(stage *output.Stage, recorded *output.Manifest, v *Verification) error {
	names, err := stage.Files()
	if err != nil {
		return err
	}
	folders := r.options.Only
	if slices.Equal(slices.Compact(slices.Sorted(slices.Values(folders))), slices.Sorted(slices.Values(recorded.Analyses))) {
		folders = append(slices.Clip(folders), ".")
	}
	names = slices.AppendSeq(names, maps.Keys(recorded.Tables))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if folder := path.Dir(name); path.Ext(name) == ".csv" && slices.Contains(folders, folder) && !r.isTimed(folder) {
			v.Tables++
			differences := table.Compare(filepath.Join(r.options.Out, name), filepath.Join(stage.Dir, name))
			v.Differences = append(v.Differences, differences...)
			stale := folder + " was left by an earlier run, whose spec or --set values may have differed; run without --only to renew it"
			if len(differences) > 0 && folder != "." && !slices.Contains(recorded.Analyses, folder) && !slices.Contains(v.Stale, stale) {
				v.Stale = append(v.Stale, stale)
			}
		}
	}
	return nil
}

func (r *Runner) isTimed(analysis string) bool {
	return slices.ContainsFunc(r.spec.Points[0].Analyses, func(a *spec.Analysis) bool { return a.Name == analysis && a.Type == spec.Runtime })
}
