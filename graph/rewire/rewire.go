// Package rewire perturbs a graph one random step at a time.
//
// Every step is drawn uniformly from the legal ones: those that make no loop and no parallel link and,
// on request, do not raise the number of components. Weights travel with their links.
package rewire

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/internal/partition"
	"github.com/runexp/runexp/param"
)

// Version rises whenever the same graph and random stream come to give another result.
const Version = 1

// ErrNoLegalStep means that the graph, as it stands, allows no step of the chosen method.
var ErrNoLegalStep = errors.New("no legal step")

// A Rewirer holds an original graph and a copy that it changes. Once its storage has grown to the
// size of the work it allocates nothing. It is not safe for concurrent use.
type Rewirer struct {
	step      func(*Rewirer, *rand.Rand) error
	connected bool
	tracked   bool // whether the method needs the forest to stay connected

	original       *graph.Graph // a private copy, since the caller's may live in a Builder
	start, current state
	swaps          swapSearch
	parts          partition.Partition

	links                  []graph.Link
	originalStore, builder graph.Builder
}

// state is everything that steps change.
type state struct {
	network
	forest forest  // empty unless tracked
	order  []int32 // the links; the first turn of them have had their turn
	turn   int
}

// New returns a Rewirer for the method move, endpoint, swap, add or remove. If connected is set, no
// step raises the number of components. Load must be called before its other methods.
func New(method string, connected bool) (*Rewirer, error) {
	steps := map[string]func(*Rewirer, *rand.Rand) error{
		"move":     (*Rewirer).move,
		"endpoint": (*Rewirer).moveEndpoint,
		"swap":     (*Rewirer).swap,
		"add":      (*Rewirer).add,
		"remove":   (*Rewirer).remove,
	}
	step, ok := steps[method]
	if !ok {
		return nil, fmt.Errorf("unknown rewiring method %q; %s", method, param.Suggest(method, slices.Sorted(maps.Keys(steps))))
	}
	return &Rewirer{step: step, connected: connected, tracked: connected && method != "add" && method != "remove"}, nil
}

// Load makes g the original and resets to it. It costs little more than Reset if g equals the last original.
func (r *Rewirer) Load(g *graph.Graph) {
	if r.original == nil || !r.original.Equal(g) {
		r.links = slices.AppendSeq(slices.Grow(r.links[:0], g.Links()), g.All())
		r.original = r.originalStore.Build(g.Nodes(), r.links)
		r.swaps.byDegree = r.swaps.byDegree[:0]

		s := &r.start
		s.load(r.original)
		s.order = s.order[:0]
		for link := range int32(g.Links()) {
			s.order = append(s.order, link)
		}
		if r.tracked {
			s.forest.grow(&s.network)
		}
	}
	r.Reset()
}

// Reset returns to the original. What follows depends on the original and the random stream alone.
func (r *Rewirer) Reset() {
	s := &r.current
	s.network.copy(&r.start.network)
	s.forest.copy(&r.start.forest)
	s.order, s.turn = append(s.order[:0], r.start.order...), 0
}

// Reorder keeps the graph and starts a new random order of its links, so that under move and endpoint
// the next steps may take links that have already moved.
func (r *Rewirer) Reorder() { r.current.turn = 0 }

// Step takes so many steps; taking them in several calls gives the same graph. If it runs out of
// legal steps it stops there, with an error that wraps ErrNoLegalStep.
func (r *Rewirer) Step(rng *rand.Rand, steps int) error {
	for range steps {
		if s := &r.current; r.tracked && s.forest.overgrown(&s.network) {
			s.forest.grow(&s.network)
		}
		if err := r.step(r, rng); err != nil {
			return err
		}
	}
	return nil
}

// Graph returns the graph as it stands, without labels. It is valid until the next call of any method.
func (r *Rewirer) Graph() *graph.Graph {
	r.links = r.current.appendLinks(r.links[:0])
	return r.builder.Build(len(r.current.rows), r.links)
}

// take lifts a link out of the graph, and reports whether the step must now rejoin two components.
func (r *Rewirer) take(link int32) (split bool) {
	s := &r.current
	u, v := s.detach(link)
	if !r.tracked {
		return false
	}
	child := s.forest.child(u, v)
	return child != none && s.forest.cut(&s.network, child)
}

// put sets a link down again, with the given half of it at u and the other at v.
func (r *Rewirer) put(half, u, v int32) {
	s := &r.current
	if s.forest.components > 1 {
		s.forest.join(&s.network, u, v)
	}
	s.attach(half, u, v)
}

// drawLink picks one of order[from:] and moves it to order[from]: one step of a Fisher-Yates shuffle.
func (s *state) drawLink(rng *rand.Rand, from int) int32 {
	rest := s.order[from:]
	k := below(rng, len(rest))
	rest[0], rest[k] = rest[k], rest[0]
	return rest[0]
}

// below returns a uniform number from 0 to n-1.
func below(rng *rand.Rand, n int) int32 { return int32(rng.Uint64N(uint64(n))) }

func noLegalStep(why string) error { return fmt.Errorf("%w: %s", ErrNoLegalStep, why) }
