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
	r.put(int32(len(s.halves)-2), u, v)
	return nil
}

// remove deletes a uniformly chosen legal link. Removals never turn a bridge back into a link on a
// cycle, so each link needs trying only once.
func (r *Rewirer) remove(rng *rand.Rand) error {
	s := &r.current
	for s.stuck < len(s.order) {
		link := s.drawLink(rng, s.stuck)
		s.stuck++
		u, v := s.ends(2 * link)
		if !r.take(link) {
			s.halves[2*link].node = none
			return nil
		}
		r.put(2*link, u, v)
	}
	if s.links == 0 {
		return noLegalStep("no link is left to remove")
	}
	return noLegalStep(fmt.Sprintf("after %d removals each of the %d links left is a bridge; take fewer steps or set connected to false",
		r.start.links-s.links, s.links))
}
