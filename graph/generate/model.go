// Package generate draws synthetic graphs from random models.
package generate

import (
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

	// Draw returns one graph, which depends on the parameters and on rng alone.
	Draw(rng *rand.Rand) (*graph.Graph, error)
}

// Options apply to any model.
type Options struct {
	Shuffle   bool `key:"shuffle" doc:"Permute the node labels of each graph."`
	Connected bool `key:"connected" doc:"Redraw a graph until it is connected, a bounded number of times."`
}
