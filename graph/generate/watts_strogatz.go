package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/internal/pairset"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("watts_strogatz", "A small world: a ring lattice with a share of its links rewired.",
		func() Model { return &WattsStrogatz{} })
}

// WattsStrogatz is a ring lattice in which each link, with probability Beta, keeps its first end and
// takes a uniformly chosen new one. It has exactly Nodes·Neighbors/2 links.
type WattsStrogatz struct {
	Nodes     int     `key:"nodes,required" doc:"Number of nodes."`
	Neighbors int     `key:"neighbors,required" doc:"Each node's neighbours on the ring, both sides together; an even number."`
	Beta      float64 `key:"beta,required" doc:"Probability that a link is rewired."`
}

// Validate implements Model.
func (m *WattsStrogatz) Validate() error {
	neighbors := param.Require(m.Neighbors%2 == 0, "neighbors", "counts both sides of the ring together, so it must be even, not %d", m.Neighbors)
	if m.Neighbors < 1 || m.Neighbors >= m.Nodes {
		neighbors = param.Errorf("neighbors", "must be at least 2 and below nodes (%d), not %d", m.Nodes, m.Neighbors)
	}
	return validate(m, requireNodes("nodes", m.Nodes), neighbors, requireProbability("beta", m.Beta))
}

// Size implements Model.
func (m *WattsStrogatz) Size() (nodes, links int) { return m.Nodes, m.Nodes * m.Neighbors / 2 }

// Draw implements Model. As in the original model, it goes round the ring once for each distance.
func (m *WattsStrogatz) Draw(rng *rand.Rand) (*graph.Graph, error) {
	n, side := m.Nodes, m.Neighbors/2
	links, degree := make([]graph.Link, 0, n*side), make([]int32, n)
	var taken pairset.Set
	taken.Reset(m.Size())
	for u := range n {
		degree[u] = int32(m.Neighbors)
		for distance := 1; distance <= side; distance++ {
			l := link(u, (u+distance)%n)
			links = append(links, l)
			taken.Flip(l.U, l.V)
		}
	}
	// A link never loses its first end, so those that start at u stay in one run of the list.
	startsAt := func(u, v int) bool {
		return slices.ContainsFunc(links[u*side:][:side], func(l graph.Link) bool { return int(l.V) == v })
	}
	linked := func(u, v int) bool {
		if len(taken) > 0 {
			return taken.Has(int32(u), int32(v))
		}
		return startsAt(u, v) || startsAt(v, u)
	}
	for k := range side {
		for u := range n {
			if rng.Float64() >= m.Beta || int(degree[u]) == n-1 {
				continue
			}
			v := rng.IntN(n)
			for v == u || linked(u, v) {
				v = rng.IntN(n)
			}
			l := &links[u*side+k]
			degree[l.V]--
			degree[v]++
			taken.Flip(l.U, l.V)
			l.V = int32(v)
			taken.Flip(l.U, l.V)
		}
	}
	return graph.New(n, links)
}
