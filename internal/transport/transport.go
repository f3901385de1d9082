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
// It sends mass along successive shortest paths, with a price on each sink that keeps the lengths
// from being negative. Masses are whole, so the result is the optimum and not an approximation.
type Solver struct {
	sources, sinks int
	cost           []float64 // a row for each source
	flow           []int64   // a row for each sink
	demand         []int64
	price          []float64

	// The search from one source.
	distance  []float64 // to each sink
	order     []int32   // of the sinks: the settled ones, then the rest
	viaSource []int32   // for each sink, the source before it on its path
	viaSink   []int32   // for each source, the sink before it, or -1
}

// Distance returns the least mean distance that mass must travel to turn one set of piles into the
// other, each scaled to a total mass of 1. Neither may be empty.
func (s *Solver) Distance(from, to []Pile) float64 {
	s.sources, s.sinks = len(from), len(to)
	s.cost, s.flow = buffer.Sized(s.cost, len(from)*len(to)), buffer.Zeroed(s.flow, len(from)*len(to))
	s.demand, s.price = buffer.Sized(s.demand, len(to)), buffer.Zeroed(s.price, len(to))
	s.distance, s.order = buffer.Sized(s.distance, len(to)), buffer.Sized(s.order, len(to))
	s.viaSource, s.viaSink = buffer.Sized(s.viaSource, len(to)), buffer.Sized(s.viaSink, len(from))

	fromMass, toMass := totalMass(from), totalMass(to)
	for j, sink := range to {
		s.demand[j] = sink.Mass * fromMass
	}
	for i, source := range from {
		for j, sink := range to {
			gap := source.At - sink.At
			s.cost[i*s.sinks+j] = math.Sqrt(real(gap)*real(gap) + imag(gap)*imag(gap))
		}
	}
	for i, source := range from {
		for supply := source.Mass * toMass; supply > 0; {
			supply -= s.send(i, s.nearestDemand(i), supply)
		}
	}

	work := 0.0
	for j := range to {
		for i, amount := range s.flow[j*s.sources:][:s.sources] {
			work += float64(amount) * s.cost[i*s.sinks+j]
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

// nearestDemand runs Dijkstra's search from a source to a sink that still has room, and lowers the
// prices so that the path's reduced length is 0. From a full sink, the search goes on for free to
// the sources that feed it.
func (s *Solver) nearestDemand(start int) int {
	for j := range s.order {
		s.order[j], s.distance[j] = int32(j), math.Inf(1)
	}
	for i := range s.viaSink {
		s.viaSink[i] = -1
	}
	s.relax(start, 0, s.order)
	for settled := 0; ; settled++ {
		open := s.order[settled:]
		best, least := 0, math.Inf(1)
		for k, j := range open {
			if s.distance[j] < least {
				best, least = k, s.distance[j]
			}
		}
		open[0], open[best] = open[best], open[0]
		sink := int(open[0])
		if s.demand[sink] > 0 {
			for _, j := range s.order[:settled] {
				s.price[j] += s.distance[j] - least
			}
			return sink
		}
		for i, amount := range s.flow[sink*s.sources:][:s.sources] {
			if amount > 0 && i != start && s.viaSink[i] < 0 {
				s.viaSink[i] = int32(sink)
				s.relax(i, least-(s.cost[i*s.sinks+sink]-s.price[sink]), open[1:])
			}
		}
	}
}

func (s *Solver) relax(source int, offset float64, sinks []int32) {
	cost := s.cost[source*s.sinks:][:s.sinks]
	price, distance := s.price[:len(cost)], s.distance[:len(cost)]
	for _, j := range sinks {
		if through := offset + (cost[j] - price[j]); through < distance[j] {
			distance[j], s.viaSource[j] = through, int32(source)
		}
	}
}

// send moves as much of supply as the path from start to end can carry, and returns that amount.
func (s *Solver) send(start, end int, supply int64) int64 {
	amount := min(supply, s.demand[end])
	for i := int(s.viaSource[end]); i != start; i = int(s.viaSource[s.viaSink[i]]) {
		amount = min(amount, s.flow[int(s.viaSink[i])*s.sources+i])
	}
	s.demand[end] -= amount
	for j := end; ; {
		i := int(s.viaSource[j])
		s.flow[j*s.sources+i] += amount
		if i == start {
			return amount
		}
		j = int(s.viaSink[i])
		s.flow[j*s.sources+i] -= amount
	}
}
