package rewire

import (
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/internal/pairset"
	"github.com/runexp/runexp/internal/buffer"
)

const none = -1

// network is a graph whose links can be detached and attached in constant time. It lives in a few flat
// slices, so that copying it is fast. Link k has the halves 2k and 2k+1, one at each end.
type network struct {
	rows    []row
	entries []entry // the rows, each unsorted and with room to grow
	halves  []half
	weights []float64 // by link; empty in a binary graph
	matrix  pairset.Set
	links   int // how many are attached
}

type row struct {
	start, degree, room int32
}

// entry is a row's record of a link: its far end, and its half at this end.
type entry struct {
	to, half int32
}

// half is one end of a link: its node and its index in entries.
type half struct {
	node, entry int32
}

func (n *network) load(g *graph.Graph) {
	nodes, size := g.Nodes(), int32(0)
	n.rows = buffer.Sized(n.rows, nodes)
	for node := range n.rows {
		room := int32(g.Degree(node)*5/4 + 4)
		n.rows[node] = row{start: size, room: room}
		size += room
	}
	n.entries = buffer.Sized(n.entries, int(size))
	n.halves = buffer.Sized(n.halves, 2*g.Links())
	n.weights, n.links = n.weights[:0], 0
	n.matrix.Reset(nodes, g.Links())
	for link := range g.All() {
		n.attach(int32(2*n.links), link.U, link.V)
		if g.Weighted() {
			n.weights = append(n.weights, link.Weight)
		}
	}
}

func (n *network) copy(from *network) {
	n.rows = append(n.rows[:0], from.rows...)
	n.entries = append(n.entries[:0], from.entries...)
	n.halves = append(n.halves[:0], from.halves...)
	n.weights = append(n.weights[:0], from.weights...)
	n.matrix = append(n.matrix[:0], from.matrix...)
	n.links = from.links
}

// appendLinks appends every link but the removed ones, whose first half is at no node.
func (n *network) appendLinks(links []graph.Link) []graph.Link {
	links = slices.Grow(links, n.links)
	for k := range int32(len(n.halves) / 2) {
		link := graph.Link{Weight: 1}
		if link.U, link.V = n.ends(2 * k); link.U == none {
			continue
		}
		if len(n.weights) > 0 {
			link.Weight = n.weights[k]
		}
		links = append(links, link)
	}
	return links
}

// ends returns the node of a half, and that of the link's other half.
func (n *network) ends(half int32) (near, far int32) {
	return n.halves[half].node, n.halves[half^1].node
}

func (n *network) neighbors(node int32) []entry {
	r := n.rows[node]
	return n.entries[r.start : r.start+r.degree]
}

func (n *network) linked(u, v int32) bool {
	if len(n.matrix) > 0 {
		return n.matrix.Has(u, v)
	}
	if n.rows[u].degree > n.rows[v].degree {
		u, v = v, u
	}
	for _, e := range n.neighbors(u) {
		if e.to == v {
			return true
		}
	}
	return false
}

// halfToward returns the half at u of its link to v, which must exist.
func (n *network) halfToward(u, v int32) int32 {
	row := n.neighbors(u)
	return row[slices.IndexFunc(row, func(e entry) bool { return e.to == v })].half
}

// attach links u and v, with the given half at u.
func (n *network) attach(half, u, v int32) {
	if n.rows[u].degree == n.rows[u].room {
		n.enlarge(u)
	}
	if n.rows[v].degree == n.rows[v].room {
		n.enlarge(v)
	}
	n.enter(half, u, v)
	n.enter(half^1, v, u)
	n.matrix.Flip(u, v)
	n.links++
}

func (n *network) enter(h, node, to int32) {
	r := &n.rows[node]
	at := r.start + r.degree
	r.degree++
	n.entries[at], n.halves[h] = entry{to, h}, half{node, at}
}

// enlarge moves a full row to the end of entries, with twice the room.
func (n *network) enlarge(node int32) {
	old, r, start := n.neighbors(node), &n.rows[node], len(n.entries)
	r.start, r.room = int32(start), 2*r.room
	n.entries = slices.Grow(n.entries, int(r.room))[:start+int(r.room)]
	for k, e := range old {
		n.entries[start+k] = e
		n.halves[e.half].entry = int32(start + k)
	}
}

// detach unlinks the ends of a link and returns them.
func (n *network) detach(link int32) (u, v int32) {
	first, second := n.halves[2*link], n.halves[2*link+1]
	n.leave(first)
	n.leave(second)
	n.matrix.Flip(first.node, second.node)
	n.links--
	return first.node, second.node
}

// leave fills a half's place with the last entry of its row.
func (n *network) leave(h half) {
	r := &n.rows[h.node]
	r.degree--
	last := n.entries[r.start+r.degree]
	n.entries[h.entry] = last
	n.halves[last.half].entry = h.entry
}

// exchange moves each of two halves to the other's node. Every row keeps its length.
func (n *network) exchange(first, second int32) {
	b, d := n.halves[first], n.halves[second]
	a, c := n.halves[first^1], n.halves[second^1]
	n.halves[first], n.halves[second] = d, b
	n.entries[a.entry].to, n.entries[d.entry] = d.node, entry{a.node, first}
	n.entries[c.entry].to, n.entries[b.entry] = b.node, entry{c.node, second}
	n.matrix.Flip(a.node, b.node)
	n.matrix.Flip(c.node, d.node)
	n.matrix.Flip(a.node, d.node)
	n.matrix.Flip(c.node, b.node)
}

func (n *network) freePairs() int {
	return len(n.rows)*(len(n.rows)-1)/2 - n.links
}

// drawFreePair returns a uniformly chosen pair that is not linked. There must be one.
func (n *network) drawFreePair(rng *rand.Rand) (u, v int32) {
	nodes := len(n.rows)
	for range 1 + nodes/8 {
		if u, v = below(rng, nodes), below(rng, nodes); u != v && !n.linked(u, v) {
			return u, v
		}
	}
	// The graph is nearly complete, so choose u in proportion to the links that it lacks.
	k := rng.IntN(2 * n.freePairs())
	for u = 0; ; u++ {
		if k -= nodes - 1 - int(n.rows[u].degree); k < 0 {
			return u, n.drawFreeNode(rng, u)
		}
	}
}

// drawFreeNode returns a uniformly chosen node that is not linked to u. There must be one.
func (n *network) drawFreeNode(rng *rand.Rand, u int32) int32 {
	for {
		if v := below(rng, len(n.rows)); v != u && !n.linked(u, v) {
			return v
		}
	}
}
