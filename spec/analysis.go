package spec

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/param"
)

// The types of analysis.
const (
	Profile          = "profile"
	Discriminability = "discriminability"
	Runtime          = "runtime"
	Pairwise         = "pairwise"
	Contrast         = "contrast"
)

// Analysis is one set of tables and figures.
type Analysis struct {
	Name      string
	Type      string
	Groups    []GroupRef
	Metrics   []Metric
	Rewiring  *Rewiring // for profile, discriminability and runtime
	Test      *Test     // for discriminability and pairwise
	Normalize bool      // profile: divide each curve by its maximum
	Posthoc   bool      // pairwise: also test each pair of groups
	Pairs     int       // contrast and runtime: how many pairs to measure
	Skip      bool      // count refused pairs instead of stopping at the first
	At        Place
}

const maxPairs = 1_000_000

// analysisKeys are an analysis as it is written. Each type takes the keys that analysisTypes lists.
type analysisKeys struct {
	Type      string     `key:"type,required" doc:"The kind of analysis."`
	Groups    *yaml.Node `key:"groups" doc:"Datasets, generators, dataset.label or pooled groups. Default: every dataset and generator."`
	Metrics   *yaml.Node `key:"metrics" doc:"Declared or built-in metrics. Default: all that are declared."`
	OnRefusal string     `key:"on_refusal" enum:"error,skip" doc:"Whether a pair that a metric refuses stops the run, or is left out and counted."`
}

// The keys that only some types take.
type (
	withRewiring struct {
		Rewiring string `key:"rewiring" doc:"The schedule. It may be left out where the spec has only one."`
	}
	withTest struct {
		Test string `key:"test" doc:"The test. Default: a permutation test with all the defaults."`
	}
	withPairs struct {
		Pairs int `key:"pairs" doc:"How many pairs of graphs to measure."`
	}
	withNormalize struct {
		Normalize bool `key:"normalize" doc:"Divide each curve by its maximum."`
	}
	withPosthoc struct {
		Posthoc bool `key:"posthoc" doc:"Also test each pair of groups."`
	}
)

func (k *withPairs) Validate() error {
	return param.Require(k.Pairs >= 2 && k.Pairs <= maxPairs, "pairs", "must be from 2 to %d", maxPairs)
}

// analysisTypes holds the sets of keys that each type takes beside analysisKeys.
var analysisTypes = param.Registry[[]any]{Noun: "analysis type"}

func init() {
	analysisTypes.Register(Profile, "Distance from each graph to its rewired copies, level by level.",
		func() []any { return []any{&withRewiring{}, &withNormalize{}} })
	analysisTypes.Register(Discriminability, "The share of levels at which the groups' profiles differ.",
		func() []any { return []any{&withRewiring{}, &withTest{}} })
	analysisTypes.Register(Runtime, "How long each metric takes.",
		func() []any { return []any{&withRewiring{}, &withPairs{100}} })
	analysisTypes.Register(Pairwise, "Distances between all graphs, and how well they separate the groups.",
		func() []any { return []any{&withTest{}, &withPosthoc{}} })
	analysisTypes.Register(Contrast, "Distances from a null model to other groups, against those within it.",
		func() []any { return []any{&withPairs{100}} })
}

// declarations is what an analysis can refer to, beside the point's sources and metrics.
type declarations struct {
	schedules []*Rewiring
	tests     []*Test
}

func (l *loader) analysis(p *Point, declared declarations, key, node *yaml.Node) *Analysis {
	a := &Analysis{Name: key.Value, At: l.place(key)}
	what := fmt.Sprintf("analysis %q", a.Name)
	l.checkFolderName(key, "an analysis")
	extras, known := variant(l, node, "type", what, &analysisTypes)
	if !known {
		return a
	}
	var keys analysisKeys
	l.decode(node, what, append([]any{&keys}, extras...)...)
	a.Type, a.Skip = canonicalName(keys.Type), keys.OnRefusal == "skip"
	l.resolveGroups(p, a, keys.Groups)

	if a.Metrics = p.Metrics; keys.Metrics != nil {
		a.Metrics = l.metricRefs(p.Metrics, keys.Metrics)
	}
	if len(a.Metrics) == 0 && !l.broken[lookup(node, "metrics")] {
		l.errorf(key, "%s has no metrics; add some, such as `metrics: [euclidean, schieber, diffusion]`", what)
	}
	for _, extra := range extras {
		switch extra := extra.(type) {
		case *withRewiring:
			a.Rewiring = l.scheduleRef(declared.schedules, key, lookup(node, "rewiring"), extra.Rewiring)
		case *withTest:
			a.Test = defaultTest().completed()
			a.Test.At = a.At
			if extra.Test != "" {
				a.Test = named(l, declared.tests, lookup(node, "test"), "test", func(t *Test) string { return t.Name })
			}
		case *withPairs:
			a.Pairs = extra.Pairs
		case *withNormalize:
			a.Normalize = extra.Normalize
		case *withPosthoc:
			a.Posthoc = extra.Posthoc
		}
	}
	return a
}

func (l *loader) resolveGroups(p *Point, a *Analysis, node *yaml.Node) {
	switch {
	case node != nil && len(items(node)) > 0:
		a.Groups = l.groupRefs(p, node)
	case len(p.Sources) == 0:
		l.report(a.At, "analysis %q has no graphs; declare `datasets` or `generators`", a.Name)
	case node != nil || a.Type == Contrast && len(p.Sources) > 1:
		l.report(a.At, "analysis %q needs a list of `groups`; in a contrast the first is the null model", a.Name)
	default:
		for _, source := range p.Sources {
			a.Groups = append(a.Groups, GroupRef{Name: source.Name, At: a.At})
		}
	}
}

func (l *loader) scheduleRef(schedules []*Rewiring, analysis, node *yaml.Node, name string) *Rewiring {
	switch {
	case name != "":
		return named(l, schedules, node, "schedule under `rewiring`", func(r *Rewiring) string { return r.Name })
	case len(schedules) == 1:
		return schedules[0]
	case isNull(node):
		l.errorf(analysis, "analysis %q needs `rewiring`, the name of a schedule declared under the spec's `rewiring`", analysis.Value)
	}
	return nil
}

// named returns the declaration that node names, or nil after reporting that there is none.
func named[T any](l *loader, declared []*T, node *yaml.Node, noun string, name func(*T) string) *T {
	var known []string
	for _, candidate := range declared {
		if name(candidate) == node.Value {
			return candidate
		}
		known = append(known, name(candidate))
	}
	l.errorf(node, "no %s is named %q; %s", noun, node.Value, param.Suggest(node.Value, known))
	return nil
}
