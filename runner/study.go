package runner

import (
	"context"
	"iter"
	"slices"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/spec"
)

// study is one analysis at one point of the sweep, with its graphs at hand.
type study struct {
	point    *spec.Point
	analysis *spec.Analysis
	groups   []*group
	metrics  []metric
	workers  int // fewer than asked for, if more would not fit in memory
	design   design
}

// design is what differs between the types of analysis: which pairs of graphs they compare.
type design interface {
	// jobs enumerates the work lazily, in a fixed order.
	jobs() iter.Seq[*job]
	// footprint says what the study will hold in memory.
	footprint() footprint
	// collect makes room for the values, so that jobs store them from then on. The function that
	// it returns writes the tables.
	collect() func(context.Context, *results.Writer) error
}

type footprint struct {
	values    float64       // distances held for each metric
	reuse     metrics.Reuse // how pairs are compared
	allStayed bool          // every subject stays prepared, not just one for each worker
}

type metric struct {
	spec.Metric
	recipe    *ingredient
	symmetric bool // as every built-in is; a formula or a program may not be
}

func newStudy(point *spec.Point, a *spec.Analysis, groups []*group, workers int) *study {
	s := &study{point: point, analysis: a, groups: groups, workers: workers}
	builtins := metrics.Builtins.Names()
	for _, m := range a.Metrics {
		s.metrics = append(s.metrics, metric{m, newIngredient(m.Key(), m.Settings()), slices.Contains(builtins, m.Traits().Name)})
	}
	return s
}

// study opens an analysis's sources, and refuses what is sure to fail before any of it is computed.
func (r *Runner) study(ctx context.Context, point *spec.Point, a *spec.Analysis) (*study, error) {
	groups, err := r.sources.groups(ctx, point, a)
	if err != nil {
		return nil, err
	}
	s := newStudy(point, a, groups, r.options.Jobs)
	levels := 0
	switch a.Type {
	case spec.Pairwise:
		s.design, err = newMatrix(s, metrics.ReuseBoth)
	case spec.Contrast:
		s.design, err = newContrast(ctx, s)
	default:
		var p *profiles
		if p, err = newProfiles(s); err == nil {
			s.design, levels = p, len(p.outline().TestedLevels())
		}
		if a.Type == spec.Runtime {
			s.design = &timings{p}
		}
	}
	if err != nil {
		return nil, err
	}
	if err := results.Check(a, described(groups), levels, len(r.spec.Points)); err != nil {
		return nil, placed(err, a.At, "analysis %q", a.Name)
	}
	return s, s.fit(s.design.footprint())
}

// admit returns the first refusal that the metrics' traits give for a pair.
func (s *study) admit(a, b *subject) error {
	if s.analysis.Skip {
		return nil
	}
	first, second, err := preparePair(a, b)
	if err != nil {
		return err
	}
	for _, m := range s.metrics {
		if err := metrics.Check(m.Metric, first, second); err != nil {
			return m.failure(err, pairName(a, b))
		}
	}
	return nil
}

// fit lowers the number of workers until the study fits in memory, or refuses it.
func (s *study) fit(held footprint) error {
	graphs, largest := s.extent()
	shared, each := 8*held.values*float64(len(s.metrics)), 4*graphBytes(largest.Nodes, largest.Links)
	culprit, most := "its distances", shared
	for _, m := range s.metrics {
		cost := m.Cost(largest, held.reuse)
		kept := cost.KeptBytes
		if each += cost.WorkBytes; held.allStayed {
			kept *= float64(graphs)
			shared += kept
		} else {
			each += kept
		}
		if kept+cost.WorkBytes > most {
			culprit, most = "metric "+m.Name, kept+cost.WorkBytes
		}
	}
	for s.workers > 1 && fitsInMemory(shared+float64(s.workers)*each) != nil {
		s.workers--
	}
	if err := fitsInMemory(shared + each); err != nil {
		return s.analysis.At.Errorf("comparing %d graphs of up to %d nodes %w; most of it is for %s, so use a cheaper metric, or fewer or smaller graphs",
			graphs, largest.Nodes, err, culprit)
	}
	return nil
}

// extent counts the study's graphs, those that it has yet to draw included, and bounds their size.
func (s *study) extent() (graphs int, largest metrics.Size) {
	include := func(nodes, links int) {
		largest = metrics.Size{Nodes: max(largest.Nodes, nodes), Links: max(largest.Links, links)}
	}
	for _, g := range s.groups {
		for _, member := range g.subjects {
			include(member.Nodes, member.Links)
		}
		if graphs += len(g.subjects); g.draws() && g.subjects == nil {
			graphs += 2 * s.analysis.Pairs
			for _, source := range g.generators {
				include(source.declared.Generator.Model.Size())
			}
		}
	}
	return graphs, largest
}

// newValues returns a slice of count values for each of the study's metrics.
func (s *study) newValues(count int) [][]float64 {
	values := make([][]float64, len(s.metrics))
	for m := range values {
		values[m] = make([]float64, count)
	}
	return values
}
