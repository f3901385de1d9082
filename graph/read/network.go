package read

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/runexp/runexp/graph"
)

// A network is one graph as its file holds it: perhaps asymmetric, signed or with missing values.
type network struct {
	nodes   int
	labels  []string
	firstID int // as Contents.FirstID
	layout  layout

	dense   func(row, column int) float64 // a full matrix, or else nil
	entries []graph.Link                  // from U to V, in any order; NaN is a missing weight
	summed  bool                          // the format says that repeated entries add up
	hint    string                        // another reading, to mention if this one is asymmetric
}

// A layout says what it means that a link is given in one direction only.
type layout int

const (
	asMatrix layout = iota // of a fixed size; it is mirrored if one half is empty
	asList                 // links are undirected if none is given both ways
	asArcs                 // each direction stands for itself
)

func denseNetwork(nodes int, at func(row, column int) float64) *network {
	return &network{nodes: nodes, firstID: -1, dense: at}
}

func sparseNetwork(nodes int, layout layout, entries []graph.Link) *network {
	return &network{nodes: nodes, firstID: -1, layout: layout, entries: entries}
}

// appendEdge adds an arc, or both arcs of an undirected edge.
func appendEdge(entries []graph.Link, edge graph.Link, directed bool) []graph.Link {
	if directed || edge.U == edge.V {
		return append(entries, edge)
	}
	return append(entries, edge, graph.Link{U: edge.V, V: edge.U, Weight: edge.Weight})
}

// checkSize refuses a size that a header claims, before anything is allocated for it.
func checkSize(nodes, entries int) error {
	if nodes < 0 || nodes > graph.MaxNodes {
		return fmt.Errorf("%d nodes are outside the limit of %d", nodes, graph.MaxNodes)
	}
	if entries < 0 || entries > graph.MaxLinks {
		return fmt.Errorf("%d links are outside the limit of %d", entries, graph.MaxLinks)
	}
	return nil
}

// place names an entry as the user would look for it.
func (n *network) place(u, v int32) string {
	switch {
	case n.layout == asMatrix && n.labels == nil:
		return fmt.Sprintf("row %d, column %d", u+1, v+1)
	case n.layout == asMatrix:
		return fmt.Sprintf("row %d (%s), column %d (%s)", u+1, n.labels[u], v+1, n.labels[v])
	case n.labels != nil:
		return "the link from " + n.labels[u] + " to " + n.labels[v]
	}
	first := n.firstID
	if first < 0 {
		first = 1
	}
	return "the link from " + strconv.Itoa(int(u)+first) + " to " + strconv.Itoa(int(v)+first)
}

// A pair holds both directions between two nodes u < v.
type pair struct {
	u, v     int32
	up, down float64 // from u to v, and back
}

// densePairs lists the pairs of a full matrix that are not zero both ways, ordered by u and v.
func (n *network) densePairs() []pair {
	var pairs []pair
	for u := range n.nodes {
		for v := u + 1; v < n.nodes; v++ {
			if up, down := n.dense(u, v), n.dense(v, u); up != 0 || down != 0 {
				pairs = append(pairs, pair{int32(u), int32(v), up, down})
			}
		}
		if u == 1 { // the first rows tell the density well enough to spare most regrowth
			pairs = slices.Grow(pairs, min(len(pairs)*n.nodes/4, 1<<22))
		}
	}
	return pairs
}

// sparsePairs does the same for entries. It combines those that repeat, and returns one of them.
func (n *network) sparsePairs(combine func(a, b float64) float64) (pairs []pair, repeated *graph.Link) {
	entries := n.sortedEntries()
	pairs = make([]pair, 0, len(entries))
	bothWays := false
	for i := 0; i < len(entries); {
		key := pairKey(entries[i])
		var weight [2]float64
		var seen [2]bool
		for ; i < len(entries) && pairKey(entries[i]) == key; i++ {
			way := 0
			if entries[i].U > entries[i].V {
				way = 1
			}
			if seen[way] {
				repeated = cmp.Or(repeated, &entries[i])
				weight[way] = combine(weight[way], entries[i].Weight)
			} else {
				seen[way], weight[way] = true, entries[i].Weight
			}
		}
		bothWays = bothWays || seen[0] && seen[1]
		if weight[0] != 0 || weight[1] != 0 {
			pairs = append(pairs, pair{int32(key >> 32), int32(key), weight[0], weight[1]})
		}
	}
	if n.layout == asList && !bothWays {
		mirror(pairs)
	}
	return pairs, repeated
}

// mirror completes pairs of which one direction is zero.
func mirror(pairs []pair) {
	for i := range pairs {
		p := &pairs[i]
		p.up += p.down
		p.down = p.up
	}
}

func pairKey(e graph.Link) uint64 { return uint64(min(e.U, e.V))<<32 | uint64(max(e.U, e.V)) }

// sortedEntries returns the entries off the diagonal, ordered by their lower and then higher end.
// Repeats are ordered by weight, so that their sum does not depend on the order of lines.
func (n *network) sortedEntries() []graph.Link {
	compare := func(a, b graph.Link) int {
		if x, y := pairKey(a), pairKey(b); x != y {
			return cmp.Compare(x, y)
		}
		return cmp.Compare(a.Weight, b.Weight)
	}
	entries := slices.DeleteFunc(n.entries, func(e graph.Link) bool { return e.U == e.V })
	n.entries = entries
	if slices.IsSortedFunc(entries, compare) {
		return entries
	}
	next := make([]int32, n.nodes+1)
	for _, e := range entries {
		next[min(e.U, e.V)+1]++
	}
	for u := range n.nodes {
		next[u+1] += next[u]
	}
	sorted := make([]graph.Link, len(entries))
	for _, e := range entries {
		u := min(e.U, e.V)
		sorted[next[u]] = e
		next[u]++
	}
	start := int32(0)
	for _, end := range next[:n.nodes] {
		slices.SortFunc(sorted[start:end], compare)
		start = end
	}
	return sorted
}

// digest hashes a network's size, labels and values, alike on every machine and for every format.
func (n *network) digest(pairs []pair) (sum [sha256.Size]byte) {
	const chunk = 8 << 10
	hash := sha256.New()
	fmt.Fprintf(hash, "%d %q\n", n.nodes, n.labels)
	bits := func(x float64) uint64 {
		if math.IsNaN(x) {
			x = math.NaN()
		}
		return math.Float64bits(x + 0) // adding 0 turns -0 into 0
	}
	data := make([]byte, 0, min(chunk, 24*len(pairs))+24)
	for _, p := range pairs {
		ends := uint64(p.u)<<32 | uint64(p.v)
		if p.up != p.down {
			data = binary.LittleEndian.AppendUint64(data, ends|1<<63)
			data = binary.LittleEndian.AppendUint64(data, bits(p.down))
		} else {
			data = binary.LittleEndian.AppendUint64(data, ends)
		}
		if data = binary.LittleEndian.AppendUint64(data, bits(p.up)); len(data) >= chunk {
			hash.Write(data)
			data = data[:0]
		}
	}
	hash.Write(data)
	hash.Sum(sum[:0])
	return sum
}
