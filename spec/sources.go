package spec

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/param"
)

const maxCount = 1_000_000

// Validate checks the keys that every model takes.
func (g *Generator) Validate() error {
	return param.Require(g.Count >= 0 && g.Count <= maxCount, "count", "must be from 1 to %d", maxCount)
}

// Source returns the named source, or nil.
func (p *Point) Source(name string) *Source {
	if i := slices.IndexFunc(p.Sources, func(s *Source) bool { return s.Name == name }); i >= 0 {
		return p.Sources[i]
	}
	return nil
}

// Pool returns the named pool, or nil.
func (p *Point) Pool(name string) *Pool {
	if i := slices.IndexFunc(p.Pools, func(pool Pool) bool { return pool.Name == name }); i >= 0 {
		return &p.Pools[i]
	}
	return nil
}

func (l *loader) dataset(key, node *yaml.Node) *Source {
	s := &Source{Name: key.Value, Dataset: &dataset.Dataset{}, At: l.place(key)}
	l.decode(node, fmt.Sprintf("dataset %q", s.Name), s.Dataset)
	return s
}

func (l *loader) generator(key, node *yaml.Node) *Source {
	g := &Generator{}
	what := fmt.Sprintf("generator %q", key.Value)
	var ok bool
	if g.Model, ok = variant(l, node, "model", what, &generate.Models); ok && l.decode(node, what, g, g.Model) {
		g.ModelName = canonicalName(g.ModelName)
		if count := lookup(node, "count"); g.Count == 0 && !isNull(count) {
			l.errorf(count, "count: must be from 1 to %d", maxCount)
		}
	}
	if configuration, ok := g.Model.(*generate.Configuration); ok && configuration.DegreesFrom != "" {
		g.DegreesFrom = &GroupRef{Name: configuration.DegreesFrom, At: l.place(lookup(node, "degrees_from"))}
	} else {
		g.Count = max(g.Count, 1)
	}
	return &Source{Name: key.Value, Generator: g, At: l.place(key)}
}

// resolveSources checks the names of the point's sources and pools, and what they say of each other.
func (l *loader) resolveSources(p *Point, pools *yaml.Node) {
	for i, source := range p.Sources {
		if p.Source(source.Name) != source {
			l.report(source.At, "%q names both a dataset and a generator; rename one", source.Name)
		}
		if g := source.Generator; g != nil && g.DegreesFrom != nil {
			resolved, generator := *source, *g // points share the original
			generator.DegreesFrom = new(l.groupRef(p, g.DegreesFrom.Name, g.DegreesFrom.At))
			resolved.Generator, p.Sources[i] = &generator, &resolved
		}
	}
	for _, source := range p.Sources {
		if p.takesDegreesInCircle(source) {
			l.report(source.Generator.DegreesFrom.At, "`degrees_from` goes round in a circle; name a dataset, or a generator of another model")
		}
	}
	var named []Pool
	l.expectMapping(pools, "`groups`")
	for key, value := range pairs(pools) {
		if p.Source(key.Value) != nil {
			l.errorf(key, "%q names a source already; give the pooled group another name", key.Value)
		}
		if len(items(value)) == 0 {
			l.errorf(key, "group %q pools nothing; list datasets or generators", key.Value)
		}
		named = append(named, Pool{Name: key.Value, Members: l.groupRefs(p, value)})
	}
	p.Pools = named // set last, so that a pool cannot hold a pool
}

func (p *Point) takesDegreesInCircle(source *Source) bool {
	for range len(p.Sources) + 1 {
		if source == nil || source.Generator == nil || source.Generator.DegreesFrom == nil {
			return false
		}
		source = p.Source(source.Generator.DegreesFrom.Name)
	}
	return true
}

func (l *loader) groupRefs(p *Point, node *yaml.Node) []GroupRef {
	var refs []GroupRef
	for _, name := range l.names(node, "groups") {
		refs = append(refs, l.groupRef(p, name.Value, l.place(name)))
	}
	return refs
}

// groupRef splits "ms.patient" into a source and a label. Whether the label exists is known only
// once the subjects table is read.
func (l *loader) groupRef(p *Point, name string, at Place) GroupRef {
	if p.Source(name) != nil || p.Pool(name) != nil {
		return GroupRef{Name: name, At: at}
	}
	var known []string
	labelled := ""
	for _, source := range p.Sources {
		known = append(known, source.Name)
		d := source.Dataset
		split := d != nil && d.Subjects != nil && d.Subjects.Group != ""
		if split && labelled == "" {
			labelled = source.Name
		}
		label, found := strings.CutPrefix(name, source.Name+".")
		if !found || label == "" {
			continue
		}
		if !split {
			l.report(at, "%q is a single group, so there is no %q; split a dataset with `subjects: {table: …, group: …}`", source.Name, name)
		}
		return GroupRef{Name: source.Name, Label: label, At: at}
	}
	for _, pool := range p.Pools {
		known = append(known, pool.Name)
	}
	stem, _, _ := strings.Cut(name, ".")
	cure := param.Suggest(stem, known)
	if _, misspelt := param.Closest(stem, known); !misspelt && labelled != "" && stem == name {
		cure = fmt.Sprintf("a group of a dataset is written as in %s.%s", labelled, name)
	}
	l.report(at, "no dataset, generator or group is named %q; %s", stem, cure)
	return GroupRef{Name: name, At: at}
}
