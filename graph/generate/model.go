// Package generate draws synthetic graphs from random models.
package generate

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

// Models holds every model that a spec can name, each with its default parameters.
var Models = param.Registry[Model]{Noun: "model"}

// A Model is a distribution over graphs. Its methods are safe for concurrent use.
type Model interface {
	param.Validator

	// Size returns the node count and the expected link count.
	Size() (nodes, links int)

	// Draw returns one graph, which depends on the parameters, which must be valid, and on rng alone.
	Draw(rng *rand.Rand) (*graph.Graph, error)
}

// Options apply to any model.
type Options struct {
	Shuffle   bool `key:"shuffle" doc:"Permute the node labels of each graph."`
	Connected bool `key:"connected" doc:"Redraw a graph until it is connected, a bounded number of times."`
}

// MaxRedraws is how many graphs Graph draws in search of a connected one.
const MaxRedraws = 1000

// Graph checks a model's parameters and draws one graph from it.
func Graph(m Model, o Options, rng *rand.Rand) (*graph.Graph, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	draw := Model.Draw
	if o.Connected {
		draw = drawConnected
	}
	g, err := draw(m, rng)
	if err != nil || !o.Shuffle {
		return g, err
	}
	return g.Permute(rng.Perm(g.Nodes())), nil
}

func drawConnected(m Model, rng *rand.Rand) (*graph.Graph, error) {
	// A large graph gets fewer tries, so that a hopeless model fails within seconds.
	const leastDraws, mostWork = 10, 30_000_000
	var components graph.Components
	draws := 0
	for work := 0; draws < leastDraws || draws < MaxRedraws && work < mostWork; draws++ {
		g, err := m.Draw(rng)
		if err != nil {
			return nil, err
		}
		if components.Find(g); components.Count() <= 1 {
			return g, nil
		}
		work += g.Nodes() + g.Links()
	}
	return nil, fmt.Errorf("none of %d graphs drawn was connected (the last had %d components); give the model more links or drop connected",
		draws, components.Count())
}

func requireNodes(key string, nodes int) error {
	return param.Require(nodes >= 1 && nodes <= graph.MaxNodes, key, "must be from 1 to %d, not %d", graph.MaxNodes, nodes)
}

func requireProbability(key string, p float64) error {
	return param.Require(p >= 0 && p <= 1, key, "is a probability, so it must be from 0 to 1, not %v", p)
}

// validate joins the faults in a model's parameters or, if there is none, checks the model's size.
func validate(m Model, faults ...error) error {
	if err := errors.Join(faults...); err != nil {
		return err
	}
	nodes, links := m.Size()
	return param.Require(nodes <= graph.MaxNodes && links <= graph.MaxLinks, "",
		"a graph would have %d nodes and about %d links; the limits are %d and %d", nodes, links, graph.MaxNodes, graph.MaxLinks)
}

func pairs(nodes int) int { return nodes * (nodes - 1) / 2 }

func link(u, v int) graph.Link { return graph.Link{U: int32(u), V: int32(v), Weight: 1} }
