// Package transport finds the earth mover's distance between two sets of points in the plane.
package transport

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
)

// Pile is a whole amount of mass at a point.
type Pile struct {
	At   complex128
	Mass int64 // above 0
}

// Solver holds scratch space. The zero value is ready to use.
//
// It runs the network simplex method. A plan is a spanning tree of routes between sources and sinks,
// and each step brings in a route that is cheaper than the way round the tree.
type Solver struct {
	sources, sinks int
	cost           []float64 // a row for each source
	nodes          []node    // the sources and then the sinks
	price          []float64 // the prices at the ends of a route in the tree add up to its cost
	clock          int
}

// node is a pile, with the route to its parent in the tree.
type node struct {
	parent  int // -1 at the root
	flow    int64
	visited int // the clock at the last visit
}

// Distance returns the least mean distance that mass must travel to turn one set of piles into the
// other, each scaled to a total mass of 1. Neither may be empty.
func (s *Solver) Distance(from, to []Pile) float64 {
	s.sources, s.sinks = len(from), len(to)
	s.cost = buffer.Sized(s.cost, len(from)*len(to))
	s.nodes, s.price = buffer.Sized(s.nodes, len(from)+len(to)), buffer.Sized(s.price, len(from)+len(to))
	longest := 0.0
	for i, source := range from {
		for j, sink := range to {
			gap := source.At - sink.At
			length := math.Sqrt(real(gap)*real(gap) + imag(gap)*imag(gap))
			s.cost[i*s.sinks+j] = length
			if length > longest {
				longest = length
			}
		}
	}

	// Each source gets a crumb more, all bound for the last sink. Then no route in a tree is ever
	// empty, so every step gains and the method cannot cycle. Rounding takes the crumbs off again.
	fromMass, toMass, crumbs := totalMass(from), totalMass(to), int64(len(from))
	unit := 2*crumbs + 1
	for i, source := range from {
		s.nodes[i] = node{parent: -1, flow: source.Mass*toMass*unit + 1}
	}
	for j, sink := range to {
		s.nodes[s.sources+j] = node{parent: -1, flow: sink.Mass * fromMass * unit}
	}
	s.nodes[len(s.nodes)-1].flow += crumbs
	s.planGreedily()
	s.improve(1e-12 * longest)

	work := 0.0
	for v, n := range s.nodes {
		if n.parent >= 0 {
			work += float64((n.flow+crumbs)/unit) * s.routeCost(v, n.parent)
		}
	}
	return work / (float64(fromMass) * float64(toMass))
}

func totalMass(piles []Pile) (total int64) {
	for _, pile := range piles {
		total += pile.Mass
	}
	return total
}

func (s *Solver) routeCost(u, v int) float64 { return s.cost[min(u, v)*s.sinks+max(u, v)-s.sources] }

// planGreedily sends each source to the nearest sinks that have room. Until a node has a parent,
// its flow is the mass that it has yet to send or take.
func (s *Solver) planGreedily() {
	for i := range s.sources {
		for source := &s.nodes[i]; source.parent < 0; {
			nearest, least := 0, math.Inf(1)
			for j, cost := range s.cost[i*s.sinks:][:s.sinks] {
				if cost < least && s.nodes[s.sources+j].parent < 0 {
					nearest, least = s.sources+j, cost
				}
			}
			if sink := &s.nodes[nearest]; sink.flow < source.flow {
				sink.parent, source.flow = i, source.flow-sink.flow
			} else {
				source.parent, sink.flow = nearest, sink.flow-source.flow
			}
		}
	}
}

// improve takes the best route from a few sources at a time, until none saves more than tolerance.
func (s *Solver) improve(tolerance float64) {
	const batch = 4
	s.setPrices()
	for i, fruitless := 0, 0; fruitless < s.sources; {
		source, sink, best := -1, -1, -tolerance
		for range batch {
			prices, bar := s.price[s.sources:], best+s.price[i]
			for j, cost := range s.cost[i*s.sinks:][:len(prices)] {
				if net := cost - prices[j]; net < bar {
					source, sink, bar, best = i, s.sources+j, net, net-s.price[i]
				}
			}
			i = (i + 1) % s.sources
		}
		fruitless += batch
		if source >= 0 {
			s.bringIn(source, sink)
			s.setPrices()
			fruitless = 0
		}
	}
}

func (s *Solver) setPrices() {
	s.clock++
	for v := range s.nodes {
		if s.nodes[v].visited != s.clock {
			s.setPrice(v)
		}
	}
}

func (s *Solver) setPrice(v int) {
	n := &s.nodes[v]
	n.visited, s.price[v] = s.clock, 0
	if n.parent >= 0 {
		if s.nodes[n.parent].visited != s.clock {
			s.setPrice(n.parent)
		}
		s.price[v] = s.routeCost(v, n.parent) - s.price[n.parent]
	}
}

// bringIn sends as much as it can along a new route, and drops the route that this empties. On the
// way up the tree from either end, routes lose and gain that amount by turns.
func (s *Solver) bringIn(source, sink int) {
	s.clock++
	for v := source; v >= 0; v = s.nodes[v].parent {
		s.nodes[v].visited = s.clock
	}
	apex := sink
	for s.nodes[apex].visited != s.clock {
		apex = s.nodes[apex].parent
	}

	amount, emptied, below := int64(math.MaxInt64), -1, -1
	for _, end := range [...]int{source, sink} {
		for v, loses := end, true; v != apex; v, loses = s.nodes[v].parent, !loses {
			if loses && s.nodes[v].flow < amount {
				amount, emptied, below = s.nodes[v].flow, v, end
			}
		}
	}
	for _, end := range [...]int{source, sink} {
		for v, change := end, -amount; v != apex; v, change = s.nodes[v].parent, -change {
			s.nodes[v].flow += change
		}
	}

	// The part that the emptied route held now hangs from the new one, so the path between turns over.
	for v, parent, flow := below, source+sink-below, amount; parent != emptied; {
		n := &s.nodes[v]
		v, parent, flow, n.parent, n.flow = n.parent, v, n.flow, parent, flow
	}
}
