package rewire

import (
	"fmt"
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
)

// add links a uniformly chosen free pair. In a weighted graph the new link copies the weight of a
// random link of the original, since no fixed weight suits every unit.
func (r *Rewirer) add(rng *rand.Rand) error {
	s := &r.current
	if s.freePairs() == 0 {
		return noLegalStep("every pair of nodes is linked, so no link can be added")
	}
	if s.links >= graph.MaxLinks {
		return fmt.Errorf("adding a link would pass the limit of %d links", graph.MaxLinks)
	}
	if weights := r.start.weights; len(weights) > 0 {
		s.weights = append(s.weights, weights[below(rng, len(weights))])
	}
	s.halves = append(s.halves, half{}, half{})
	u, v := s.drawFreePair(rng)
	s.attach(int32(len(s.halves)-2), u, v)
	return nil
}

// remove deletes a uniformly chosen legal link.
func (r *Rewirer) remove(rng *rand.Rand) error {
	s := &r.current
	if s.links == r.start.links {
		r.planRemovals(rng)
	}
	if last := len(s.order) - 1; last >= 0 {
		link := s.order[last]
		s.order = s.order[:last]
		s.detach(link)
		s.halves[2*link].node = none
		return nil
	}
	if s.links == 0 {
		return noLegalStep("no link is left to remove")
	}
	return noLegalStep(fmt.Sprintf("with %d removed, each of the %d links left is a bridge; take fewer steps or set connected to false",
		r.start.links-s.links, s.links))
}

// planRemovals leaves in order the links to remove, the first of them last. Trying the links in a
// random order and sparing those that have become bridges spares exactly the spanning forest that
// Kruskal's method builds from the other end of that order, so no search is needed.
func (r *Rewirer) planRemovals(rng *rand.Rand) {
	s := &r.current
	r.parts.Reset(len(s.rows))
	planned := s.order[:0]
	for k := range s.order {
		if link := s.drawLink(rng, k); !r.connected || !r.parts.Join(s.ends(2*link)) {
			planned = append(planned, link)
		}
	}
	s.order = planned
}
