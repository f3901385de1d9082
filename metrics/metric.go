// Package metrics measures distances between graphs.
//
// A metric is a parameter struct, such as [Diffusion], that compares two [Prepared] graphs.
// [Distance] compares one pair. To compare a graph many times, [Prepare] it once and call [Compare].
package metrics

import "github.com/runexp/runexp/param"

// Builtins holds every metric that a spec can name, each with its default parameters.
var Builtins = param.Registry[Metric]{Noun: "metric"}

// A Metric is a distance between graphs. Its methods are safe for concurrent use.
// One that holds outside resources also implements io.Closer.
type Metric interface {
	param.Validator

	// Traits says what the metric is and which graphs it accepts.
	Traits() Traits

	// Cost estimates what comparing graphs of a given size takes.
	Cost(size Size, reuse Reuse) Cost

	// Measure returns the distance between two graphs that Traits accepts. The value may depend on
	// the graphs and on reuse, but never on what has already been prepared. Callers use [Compare].
	Measure(a, b *Prepared, reuse Reuse) (float64, error)
}

// Traits are the facts from which refusals, listings and cache keys follow.
type Traits struct {
	Name    string
	Source  string // whose method it is, if it is published
	Version int    // raised by any change that moves a value, so that cached results are not reused

	SameNodes    bool    // node i of one graph is node i of the other
	Weights      bool    // accepts weighted graphs
	MaxWeight    float64 // the largest weight accepted; 0 for no limit
	Disconnected bool    // accepts graphs with several components
	UnequalSizes bool    // accepts graphs with different node counts
}

// Reuse tells a metric which of the two graphs will be compared again, and so where preparation pays.
type Reuse int

// The kinds of call.
const (
	ReuseNone  Reuse = iota // a single comparison
	ReuseFirst              // a profile: one original against many perturbed graphs
	ReuseBoth               // a distance matrix
)

// Size is what a cost estimate knows about a graph.
type Size struct {
	Nodes, Links int
}

// Cost is a rough estimate, for time left and for refusing what cannot fit in memory.
type Cost struct {
	PrepareSeconds float64 // once for each reused graph
	PairSeconds    float64 // each comparison, with the preparation of any graph that is not reused
	KeptBytes      float64 // held by each reused graph
	WorkBytes      float64 // held by each comparison in flight
}
