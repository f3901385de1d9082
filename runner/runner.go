// Package runner carries out a spec: it resolves the analyses into keyed results, computes those
// that the cache lacks, and hands the values to package results.
//
// A result is one metric's distances for a fixed block of pairs. A job is the unit of work: it
// makes its pairs of graphs once and computes the results that are missing.
package runner

import (
	"iter"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/spec"
)

// DefaultCache is where results are kept unless Options says otherwise.
var DefaultCache = filepath.Join(".runexp", "cache.db")

// DefaultOut returns the output folder of the named experiment, unless Options says otherwise.
func DefaultOut(name string) string { return filepath.Join("out", name) }

// Options say where and how to run. None of them changes a number.
type Options struct {
	Out           string   // the output folder; default out/<name>
	Cache         string   // default DefaultCache
	Jobs          int      // workers; default one for each core
	Only          []string // the analyses to run; default all
	Shard         Shard    // the part of the jobs that RunShard and Plan take; default all
	AllowCommands bool     // let command metrics start their programs
	Release       string   // recorded in the manifest
	Progress      Progress // may be nil
}

// Progress hears how a run is going. Its methods are called from several goroutines.
type Progress interface {
	// Status says what the run has turned to.
	Status(text string)
	// Note says something that should stay on the screen.
	Note(text string)
	// Expect announces the work that the cache does not cover.
	Expect(total Work)
	// Advance reports part of that work as done.
	Advance(done Work)
}

// Work is a number of results, with the time that one core is estimated to need for them.
type Work struct {
	Tasks   int
	Seconds float64
}

func (w *Work) add(more Work) {
	w.Tasks += more.Tasks
	w.Seconds += more.Seconds
}

type silent struct{}

func (silent) Status(string) {}
func (silent) Note(string)   {}
func (silent) Expect(Work)   {}
func (silent) Advance(Work)  {}

// Runner runs one spec. It may keep the graphs that it has read from call to call, so make a new
// one after the files change. It is not safe for concurrent use.
type Runner struct {
	spec    *spec.Spec
	options Options
	sources sourceStore
}

// New returns a runner for s. It opens no file.
func New(s *spec.Spec, options Options) (*Runner, error) {
	if options.Out == "" {
		options.Out = DefaultOut(s.Name)
	}
	if options.Cache == "" {
		options.Cache = DefaultCache
	}
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	if options.Progress == nil {
		options.Progress = silent{}
	}
	names := analysisNames(s.Points[0].Analyses)
	for _, name := range options.Only {
		if !slices.Contains(names, name) {
			return nil, spec.Place{File: s.Path}.Errorf("--only: no analysis is named %q; %s", name, param.Suggest(name, names))
		}
	}
	return &Runner{spec: s, options: options, sources: newSourceStore(s.Dir(), options)}, nil
}

// analyses returns the requested analyses of a point.
func (r *Runner) analyses(point *spec.Point) []*spec.Analysis {
	return slices.DeleteFunc(slices.Clone(point.Analyses), func(a *spec.Analysis) bool {
		return len(r.options.Only) > 0 && !slices.Contains(r.options.Only, a.Name)
	})
}

func analysisNames(analyses []*spec.Analysis) []string {
	var names []string
	for _, a := range analyses {
		names = append(names, a.Name)
	}
	return names
}

// points yields the sweep's points, and lets go of the graphs that each no longer needs.
func (r *Runner) points() iter.Seq[*spec.Point] {
	return func(yield func(*spec.Point) bool) {
		for _, point := range r.spec.Points {
			r.sources.nextPoint()
			if !yield(point) {
				return
			}
		}
	}
}
