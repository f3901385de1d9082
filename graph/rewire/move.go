package rewire

import "math/rand/v2"

// move sends the next link to a uniformly chosen legal pair. Its own pair is always one.
func (r *Rewirer) move(rng *rand.Rand) error {
	s := &r.current
	link, err := s.nextLink(rng)
	if err != nil {
		return err
	}
	var u, v int32
	if r.take(link) {
		u, v = s.forest.drawPairApart(rng)
	} else {
		u, v = s.drawFreePair(rng)
	}
	r.put(2*link, u, v)
	return nil
}

// moveEndpoint keeps either end of the next link, and sends the other to a uniformly chosen legal node.
func (r *Rewirer) moveEndpoint(rng *rand.Rand) error {
	s := &r.current
	link, err := s.nextLink(rng)
	if err != nil {
		return err
	}
	kept := 2*link + below(rng, 2)
	u := s.halves[kept].node
	if r.take(link) {
		r.put(kept, u, s.forest.drawNodeApart(rng, u))
	} else {
		r.put(kept, u, s.drawFreeNode(rng, u))
	}
	return nil
}

// nextLink walks through the links in a random order, and then through a new one.
func (s *state) nextLink(rng *rand.Rand) (int32, error) {
	if s.turn == len(s.order) {
		if len(s.order) == 0 {
			return 0, noLegalStep("the graph has no link to move")
		}
		s.turn = 0
	}
	s.turn++
	return s.drawLink(rng, s.turn-1), nil
}
