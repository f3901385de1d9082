package runner

import (
	"context"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/command"
	"github.com/runexp/runexp/spec"
)

// NamedGraph is a graph with the name that messages give it.
type NamedGraph struct {
	Name  string
	Graph *graph.Graph
}

// Distances compares all pairs of two or more graphs, without a spec or a cache. It returns a
// function that gives a metric's distance between two different graphs, all by their indexes.
func Distances(ctx context.Context, graphs []NamedGraph, list []spec.Metric, jobs int, progress Progress) (func(metric, a, b int) float64, error) {
	for _, m := range list {
		if external, ok := m.Metric.(*command.Metric); ok {
			defer external.Close()
		}
	}
	all := &group{}
	for place, named := range graphs {
		member := &subject{place: place}
		member.ID = named.Name
		member.hold(named.Graph, "", nil, nil)
		all.subjects = append(all.subjects, member)
	}
	s := newStudy(nil, &spec.Analysis{Metrics: list}, []*group{all}, jobs)
	reuse := metrics.ReuseBoth
	if len(graphs) == 2 {
		reuse = metrics.ReuseNone
	}
	m, err := newMatrix(s, reuse)
	if err != nil {
		return nil, err
	}
	if err := s.fit(m.footprint()); err != nil {
		return nil, err
	}
	var total Work
	for j := range m.jobs() {
		for result := range j.results() {
			total.add(s.work(j, result))
		}
	}
	progress.Expect(total)
	m.collect()
	err = s.execute(ctx, func(send func(*job) bool) error {
		for j := range m.jobs() {
			if j.missing = slices.Repeat([]bool{true}, j.results()); !send(j) {
				break
			}
		}
		return nil
	}, func(j *job, result int, _ []float64) { progress.Advance(s.work(j, result)) })
	return func(metric, a, b int) float64 { return m.values[metric][pairIndex(a, b)] }, err
}
