package graph

import (
	"fmt"
	"slices"
)

// Labels returns the nodes' names, or nil where nodes are known by position alone.
func (g *Graph) Labels() []string { return g.labels }

// WithLabels returns the same graph with one distinct name for each node.
func (g *Graph) WithLabels(labels []string) (*Graph, error) {
	if len(labels) != g.Nodes() {
		return nil, fmt.Errorf("%d labels for %d nodes", len(labels), g.Nodes())
	}
	seen := make(map[string]bool, len(labels))
	for _, label := range labels {
		if seen[label] {
			return nil, fmt.Errorf("two nodes are labelled %q", label)
		}
		seen[label] = true
	}
	labelled := *g
	labelled.labels = labels
	return &labelled, nil
}

// Permute returns the graph in which node i, with its label, has moved to position to[i].
func (g *Graph) Permute(to []int) *Graph {
	links := make([]Link, 0, g.Links())
	for link := range g.All() {
		links = append(links, Link{int32(to[link.U]), int32(to[link.V]), link.Weight})
	}
	permuted := *new(Builder).Build(g.Nodes(), links)
	if g.labels != nil {
		permuted.labels = make([]string, len(g.labels))
		for i, label := range g.labels {
			permuted.labels[to[i]] = label
		}
	}
	return &permuted
}

// AlignTo returns g with its nodes in the order of reference, matched by label. Where either graph
// has no labels, nodes match by position and g is returned as it is. A label that reference lacks
// is an error.
func (g *Graph) AlignTo(reference *Graph) (*Graph, error) {
	if g.Nodes() != reference.Nodes() {
		return nil, fmt.Errorf("the graphs have %d and %d nodes", reference.Nodes(), g.Nodes())
	}
	if len(g.labels) == 0 || len(reference.labels) == 0 ||
		&g.labels[0] == &reference.labels[0] || slices.Equal(g.labels, reference.labels) {
		return g, nil
	}
	position := make(map[string]int, len(reference.labels))
	for i, label := range reference.labels {
		position[label] = i
	}
	to := make([]int, len(g.labels))
	for i, label := range g.labels {
		var found bool
		if to[i], found = position[label]; !found {
			return nil, fmt.Errorf("only the second graph has a node %q", label)
		}
	}
	aligned := g.Permute(to)
	aligned.labels = reference.labels
	return aligned, nil
}
