package runner

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/results/report"
	"github.com/runexp/runexp/runner/output"
	"github.com/runexp/runexp/spec"
)

// checkOutIsNoInput refuses an output folder whose tables the next run would take for graphs.
func (r *Runner) checkOutIsNoInput() error {
	tables := []string{"graphs.csv", path.Join(r.spec.Points[0].Analyses[0].Name, "summary.csv")}
	for _, source := range r.spec.Points[0].Sources {
		for _, table := range tables {
			if target := filepath.Join(r.options.Out, table); source.Dataset != nil && source.Dataset.WouldRead(r.sources.env, target) {
				return source.At.Errorf("the `files` of dataset %q would match %s, which this run writes; narrow them, or choose another folder with --out", source.Name, target)
			}
		}
	}
	return nil
}

// publish adds the report to the staged tables, and moves it all to the output folder.
func (r *Runner) publish(ctx context.Context, stage *output.Stage, summary *Summary) error {
	r.options.Progress.Status("writing the report")
	manifest := r.manifest()
	in := report.Input{Dir: stage.Dir, Spec: r.spec, Outcome: summary.Outcome, Release: r.options.Release, Jobs: r.options.Jobs}
	for _, path := range slices.Sorted(maps.Keys(manifest.Inputs)) {
		in.Inputs = append(in.Inputs, dataset.Input{Path: path, SHA256: manifest.Inputs[path]})
	}
	if err := report.Write(ctx, in); err != nil {
		return err
	}
	var headlines strings.Builder
	if err := report.Headlines(&headlines, in); err != nil {
		return err
	}
	summary.Headlines = headlines.String()
	if err := context.Cause(ctx); err != nil {
		return err
	}
	all := r.spec.Points[0].Analyses
	folders := output.Folders{
		Timed:   analysisNames(slices.DeleteFunc(slices.Clone(all), func(a *spec.Analysis) bool { return a.Type != spec.Runtime })),
		Skipped: slices.DeleteFunc(analysisNames(all), func(name string) bool { return slices.Contains(manifest.Analyses, name) }),
	}
	r.noteOutdated(manifest, folders.Skipped)
	return stage.Publish(r.options.Out, manifest, folders)
}

// noteOutdated says so if the output folder keeps tables that were made before a change.
func (r *Runner) noteOutdated(now *output.Manifest, skipped []string) {
	previous, err := output.ReadManifest(r.options.Out)
	if err != nil {
		return // there are no tables yet, or publishing will report it
	}
	kept := slices.DeleteFunc(slices.Clone(skipped), func(name string) bool {
		return !slices.ContainsFunc(previous.Files, func(file string) bool { return path.Dir(file) == name })
	})
	changes := slices.DeleteFunc(drift(previous, now), func(line string) bool {
		concerns := func(name string) bool { return strings.HasPrefix(line, "analyses."+name+".") }
		return strings.HasPrefix(line, "claims.") || strings.HasPrefix(line, "analyses.") && !slices.ContainsFunc(kept, concerns)
	})
	if len(kept) > 0 && len(changes) > 0 {
		r.options.Progress.Note(fmt.Sprintf("the tables of %s stay from before a change (%s); a run without --only renews them", words.Some(kept, 8), words.Some(changes, 3)))
	}
}
