package runner

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/spec"
)

// node returns the plan's node of this id, adding it if need be. Its detail is that of the first point.
func (p *Plan) node(id, kind, detail string, needs ...string) *Node {
	i := slices.IndexFunc(p.Nodes, func(n *Node) bool { return n.ID == id })
	if i < 0 {
		i, p.Nodes = len(p.Nodes), append(p.Nodes, &Node{ID: id, Kind: kind, Detail: detail, Needs: []string{}})
	}
	for _, need := range needs {
		if !slices.Contains(p.Nodes[i].Needs, need) {
			p.Nodes[i].Needs = append(p.Nodes[i].Needs, need)
		}
	}
	return p.Nodes[i]
}

// addStudy adds a study's nodes, and returns the tally of each of its metrics.
func (p *Plan) addStudy(s *study) []*Tally {
	var inputs []string
	for _, member := range subjectsOf(s.groups) {
		if key := s.point.Source(member.source).Key(); !slices.Contains(inputs, key) {
			inputs = append(inputs, p.addSource(s.point, member.source))
		}
	}
	a := s.analysis
	if r := a.Rewiring; r != nil {
		detail := fmt.Sprintf("%s, %s, %s", r.Method, r.Mode, english.Plural(r.Realizations, "realization", ""))
		inputs = []string{p.node(r.Key(), "rewiring", detail, inputs...).ID}
	}
	detail := fmt.Sprintf("%s of %s in %s", a.Type, english.Plural(len(subjectsOf(s.groups)), "graph", ""), english.Plural(len(s.groups), "group", ""))
	if a.Type == spec.Runtime {
		p.node("analyses."+a.Name, "analysis", detail+", timed anew by each run", inputs...)
		return nil
	}
	var tallies []*Tally
	var distances []string
	for _, m := range s.metrics {
		n := p.node(a.Name+"/"+m.Name, "distances", m.Traits().Name, inputs...)
		if n.Tally == nil {
			n.Tally = &Tally{}
		}
		tallies, distances = append(tallies, n.Tally), append(distances, n.ID)
	}
	p.node("analyses."+a.Name, "analysis", detail, distances...)
	return tallies
}

func (p *Plan) addSource(point *spec.Point, name string) (id string) {
	source := point.Source(name)
	if d := source.Dataset; d != nil {
		detail := "a download"
		if d.URL == "" {
			detail = words.List(d.Files)
		}
		return p.node(source.Key(), "dataset", detail).ID
	}
	var needs []string
	if from := source.Generator.DegreesFrom; from != nil {
		needs = append(needs, p.addSource(point, from.Name))
	}
	return p.node(source.Key(), "generator", source.Generator.ModelName, needs...).ID
}

func (p *Plan) addReport() {
	var analyses []string
	for _, n := range p.Nodes {
		if n.Kind == "analysis" {
			analyses = append(analyses, n.ID)
		}
	}
	p.node("report", "report", "claims, figures and the manifest", analyses...)
}
