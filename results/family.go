package results

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/spec"
)

// tested holds the tests of one point, until their families are complete and their rows can be
// written. Its fields are exported for gob.
type tested struct {
	Sweep                      []string
	Test                       stats.Test
	AcrossMetrics, AcrossSweep bool
	Method                     int // in analysis.methods
	Metrics                    []testedMetric

	Resampled bool        // discriminability: there was more than one realization
	Levels    []float64   // discriminability: the level of each test
	Groups    [][2]string // posthoc: the groups of each test
}

type testedMetric struct {
	Name    string
	Result  stats.Result
	Skipped []int        // the refused pairs behind each test
	Scores  []separation // posthoc: beside each test
}

// familyKey tells the families of an analysis apart.
type familyKey struct {
	metric, correction string
	raw                bool
}

type families map[familyKey]*stats.Family

// of returns the family of a metric's tests.
func (f families) of(t *tested, metric string) *stats.Family {
	key := familyKey{metric, t.Test.Correction, t.Test.Raw}
	if t.AcrossMetrics {
		key.metric = ""
	}
	if f[key] == nil {
		f[key] = stats.NewFamily(key.correction)
	}
	return f[key]
}

func (f families) add(t *tested) families {
	for i, metric := range t.Metrics {
		f.of(t, metric.Name).Add(&t.Metrics[i].Result)
	}
	return f
}

// backlog keeps the points of an analysis on disk while a correction waits for the end of the sweep.
// Only their families stay in memory.
type backlog struct {
	file     *os.File
	encoder  *gob.Encoder
	families families
}

// correct writes a point's tests at once or, if any family spans the sweep, in Finish.
func (w *Writer) correct(state *analysis, p *spec.Point, a *spec.Analysis, t *tested) {
	t.Sweep, t.AcrossMetrics, t.AcrossSweep = p.Sweep, across(a.Test, "metrics"), across(a.Test, "sweep")
	if !state.waits {
		state.writeTested(t, families{}.add(t))
		return
	}
	if state.backlog == nil {
		file := state.create("pending")
		state.backlog = &backlog{file, gob.NewEncoder(file), families{}}
	}
	if t.AcrossSweep {
		state.backlog.families.add(t)
	}
	state.fail(state.backlog.encoder.Encode(t))
}

// spansSweep reports whether an analysis corrects across the sweep at any of its points.
func spansSweep(s *spec.Spec, name string) bool {
	return len(s.Points) > 1 && slices.ContainsFunc(s.Points, func(p *spec.Point) bool {
		return slices.ContainsFunc(p.Analyses, func(a *spec.Analysis) bool {
			return a.Name == name && a.Test != nil && across(a.Test, "sweep")
		})
	})
}

func (a *analysis) writeBacklog(ctx context.Context) error {
	if a.backlog == nil || a.err != nil {
		return a.err
	}
	if _, err := a.backlog.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for decoder := gob.NewDecoder(bufio.NewReader(a.backlog.file)); ctx.Err() == nil; {
		var t tested
		if err := decoder.Decode(&t); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if t.AcrossSweep {
			a.writeTested(&t, a.backlog.families)
		} else {
			a.writeTested(&t, families{}.add(&t))
		}
	}
	return ctx.Err()
}

func (a *analysis) discardBacklog() {
	if a.backlog != nil && a.backlog.file != nil {
		a.fail(errors.Join(a.backlog.file.Close(), os.Remove(a.backlog.file.Name())))
	}
	a.backlog = nil
}

func (a *analysis) writeTested(t *tested, all families) {
	for i, metric := range t.Metrics {
		family := all.of(t, metric.Name)
		a.methods[t.Method].note(family)
		if t.Groups != nil {
			a.writePosthoc(t, &t.Metrics[i], family)
		} else {
			a.writeDiscriminability(t, &t.Metrics[i], family)
		}
	}
}
