package read

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// pairs holds both directions of each pair of nodes that is not zero both ways.
type pairs struct {
	links []graph.Link // from U to V, with U < V, ordered by U and then V
	back  []float64    // from V to U; nil if that is the same for every link
}

func (p *pairs) add(u, v int32, forth, back float64) {
	if forth != back && p.back == nil {
		p.back = make([]float64, len(p.links), cap(p.links))
		for i, link := range p.links {
			p.back[i] = link.Weight
		}
	}
	if p.links = append(p.links, graph.Link{U: u, V: v, Weight: forth}); p.back != nil {
		p.back = append(p.back, back)
	}
}

// densePairs lists the pairs of a full matrix.
func (n *network) densePairs() (p pairs) {
	const sampled = 2
	for u := range n.nodes {
		for v := u + 1; v < n.nodes; v++ {
			if forth, back := n.dense(u, v), n.dense(v, u); forth != 0 || back != 0 {
				p.add(int32(u), int32(v), forth, back)
			}
		}
		if u == sampled-1 { // the first rows tell the density well enough to spare most regrowth
			p.links = append(buffer.Empty[graph.Link](min(len(p.links)*n.nodes/(2*sampled-1), n.nodes*n.nodes/2, 1<<22)), p.links...)
		}
	}
	return p
}

// sparsePairs turns the entries into pairs, in their storage. It combines entries that repeat, and
// returns one of them.
func (n *network) sparsePairs(combine func(a, b float64) float64) (p pairs, repeated *graph.Link) {
	entries := sortEntries(n.entries, n.nodes)
	undirected := n.undirected || n.layout == asList && !bothWays(entries)
	p.links, n.entries = entries[:0], nil
	for start, end := 0, 0; start < len(entries); start = end {
		key := pairKey(entries[start])
		for end++; end < len(entries) && pairKey(entries[end]) == key; end++ {
		}
		u, v := int32(key>>32), int32(key)
		if u == v {
			continue
		}
		if end-start > 2 { // so that a sum does not depend on the order of lines
			slices.SortFunc(entries[start:end], func(a, b graph.Link) int { return cmp.Compare(a.Weight, b.Weight) })
		}
		var weight [2]float64
		var seen [2]bool
		for _, e := range entries[start:end] {
			way := 0
			if e.U > e.V && !undirected {
				way = 1
			}
			if seen[way] && repeated == nil {
				repeated = new(e)
			}
			if seen[way] {
				e.Weight = combine(weight[way], e.Weight)
			}
			seen[way], weight[way] = true, e.Weight
		}
		if undirected {
			weight[1] = weight[0]
		}
		if weight[0] != 0 || weight[1] != 0 {
			p.add(u, v, weight[0], weight[1])
		}
	}
	return p, repeated
}

func pairKey(e graph.Link) uint64 { return uint64(min(e.U, e.V))<<32 | uint64(max(e.U, e.V)) }

func bothWays(sorted []graph.Link) bool {
	for i := 1; i < len(sorted); i++ {
		if a, b := &sorted[i-1], &sorted[i]; a.U == b.V && a.V == b.U && a.U != a.V {
			return true
		}
	}
	return false
}

// digest hashes a network's size, labels and values, alike on every machine and for every format.
// The top bits of a link's ends say which of its weights follow them.
func (n *network) digest(p pairs) (sum [sha256.Size]byte) {
	const chunk, weighted, asymmetric = 8 << 10, 1 << 63, 1 << 62
	hash := sha256.New()
	fmt.Fprintf(hash, "%d %q\n", n.nodes, n.labels)
	data := make([]byte, 0, min(chunk, 24*len(p.links))+24)
	value := func(x float64) {
		if math.IsNaN(x) {
			x = math.NaN()
		}
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x+0)) // adding 0 turns -0 into 0
	}
	for i, link := range p.links {
		switch ends := uint64(link.U)<<32 | uint64(link.V); {
		case p.back != nil && p.back[i] != link.Weight:
			data = binary.LittleEndian.AppendUint64(data, ends|weighted|asymmetric)
			value(link.Weight)
			value(p.back[i])
		case link.Weight != 1:
			data = binary.LittleEndian.AppendUint64(data, ends|weighted)
			value(link.Weight)
		default:
			data = binary.LittleEndian.AppendUint64(data, ends)
		}
		if len(data) >= chunk {
			hash.Write(data)
			data = data[:0]
		}
	}
	hash.Write(data)
	hash.Sum(sum[:0])
	return sum
}

// mostAsymmetric returns the pair whose directions differ most, or -1 if none does by more than noise.
func (p pairs) mostAsymmetric() int {
	worst, largest, gap := -1, 0.0, 0.0
	for i, back := range p.back {
		forth := p.links[i].Weight
		if size := math.Abs(forth); size > largest {
			largest = size
		}
		if d := math.Abs(forth - back); d > gap {
			worst, gap = i, d
		}
	}
	if gap > 1.001*roundingNoise*largest { // one unit in the sixth decimal is not exactly 1e-6
		return worst
	}
	return -1
}

// triangular reports whether exactly one of the two halves is all zero.
func (p pairs) triangular() bool {
	return p.back != nil && slices.ContainsFunc(p.links, func(link graph.Link) bool { return link.Weight != 0 }) !=
		slices.ContainsFunc(p.back, func(x float64) bool { return x != 0 })
}
