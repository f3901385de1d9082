package rewire

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/graph"
)

// swap turns two links a-b and c-d into a-d and c-b, uniformly among the legal ways to do so.
func (r *Rewirer) swap(rng *rand.Rand) error {
	s := &r.current
	if r.swapByChance(rng) {
		return nil
	}

	// Legal swaps are rare, or there is none. Where one would split the graph, pairing the same four
	// ends the other way is legal, so the loop below ends whenever there is an opening.
	openings := r.swaps.openings(&s.network)
	if len(openings) == 0 {
		return noLegalStep("no other graph has these degrees (as with a star or a complete graph), so no two links can be swapped; threshold the graph or choose another method")
	}
	maxDegree := len(s.neighbors(r.swaps.byDegree[0]))
	for {
		o, k := openings[rng.IntN(len(openings))], below(rng, maxDegree)
		if row := s.neighbors(o.node); int(k) < len(row) && r.trySwap(row[k].half, o.half) {
			return nil
		}
	}
}

// swapByChance tries a limited number of random swaps, and reports whether one was legal. It draws the
// two links that go or, in a graph so dense that their places are seldom free, the two that come.
func (r *Rewirer) swapByChance(rng *rand.Rand) bool {
	s := &r.current
	if 8*s.freePairs() >= s.links {
		for range len(s.halves) {
			if r.trySwap(below(rng, len(s.halves)), below(rng, len(s.halves))) {
				return true
			}
		}
		return false
	}
	for range 2 * s.freePairs() {
		a, d := s.drawFreePair(rng)
		c, b := s.drawFreePair(rng)
		if s.linked(a, b) && s.linked(c, d) && r.trySwap(s.halfToward(a, b), s.halfToward(c, d)) {
			return true
		}
	}
	return false
}

// Mix returns g after so many attempted swaps, whatever they do to its components. Failed attempts
// count, which makes every graph with the degrees of g equally likely in the long run; steps of the
// method swap lean towards the graphs that have more legal swaps.
func Mix(g *graph.Graph, attempts int, rng *rand.Rand) *graph.Graph {
	var r Rewirer
	s := &r.current
	s.load(g)
	for ; attempts > 0 && s.links > 0; attempts-- {
		r.trySwap(below(rng, len(s.halves)), below(rng, len(s.halves)))
	}
	mixed := *r.Graph() // the copy lets go of the rewirer's storage
	return &mixed
}

// trySwap exchanges the far ends of two halves if that is legal, and reports whether it was.
func (r *Rewirer) trySwap(first, second int32) bool {
	s := &r.current
	a, b := s.ends(first)
	c, d := s.ends(second)
	if a == d || c == b || s.linked(a, d) || s.linked(c, b) {
		return false
	}
	if !r.tracked || s.forest.components == 1 && max(s.forest.child(a, b), s.forest.child(c, d)) == none {
		s.exchange(first^1, second^1)
		return true
	}
	components := s.forest.components
	r.redirect(first, a, d)
	r.redirect(second, c, b)
	if s.forest.components <= components {
		return true
	}
	r.redirect(first, a, b)
	r.redirect(second, c, d)
	return false
}

func (r *Rewirer) redirect(half, from, to int32) {
	r.take(half / 2)
	r.put(half, from, to)
}

// An opening is a link c-d, given by its half at c, and a node a that outranks c in degree and is not
// linked to d. Such an a must have a neighbour b that c lacks, so every opening leads to a swap that
// makes no loop or parallel link; and each such swap comes from exactly two openings, one for the pair
// {a, c} and one for {b, d}.
type opening struct {
	half, node int32
}

// swapSearch finds the openings of a graph in time linear in their number and the graph's size.
type swapSearch struct {
	byDegree []int32 // the nodes, highest degree first; swaps never change it
	halfAt   []int32 // for the node d in hand, each neighbour's half of their link; else none
	skipped  []int32
	found    []opening
}

func (s *swapSearch) openings(net *network) []opening {
	if len(s.byDegree) == 0 {
		s.halfAt = s.halfAt[:0]
		for node := range int32(len(net.rows)) {
			s.byDegree, s.halfAt = append(s.byDegree, node), append(s.halfAt, none)
		}
		slices.SortStableFunc(s.byDegree, func(u, v int32) int { return cmp.Compare(net.rows[v].degree, net.rows[u].degree) })
	}
	s.found = s.found[:0]
	for d := range int32(len(net.rows)) {
		row := net.neighbors(d)
		for _, e := range row {
			s.halfAt[e.to] = e.half ^ 1
		}
		s.skipped = s.skipped[:0]
		for rank, left := 0, len(row); left > 0; rank++ {
			node := s.byDegree[rank]
			if half := s.halfAt[node]; half != none {
				for _, a := range s.skipped {
					s.found = append(s.found, opening{half, a})
				}
				s.halfAt[node] = none
				left--
			} else if node != d {
				s.skipped = append(s.skipped, node)
			}
		}
	}
	return s.found
}
