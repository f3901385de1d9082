package measure

import (
	"math/bits"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// OrbitCount is the number of positions that a node can have in a connected graph of 2 to 4 nodes.
const OrbitCount = 15

// Orbits counts, for each node and position, the induced subgraphs in which the node has that
// position, whatever the weights. The positions have Pržulj's (2007) numbers:
//
//	0     link                    8          4-cycle
//	1, 2  3-path: end, middle     9, 10, 11  triangle with a tail: degree 1, 2, 3
//	3     triangle                12, 13     4-cycle with a chord: degree 2, 3
//	4, 5  4-path: end, inner      14         4-clique
//	6, 7  3-star: leaf, hub
type Orbits struct {
	Counts [OrbitCount][]float64 // by orbit and then node; exact up to 2⁵³

	// Each link, from its end of lower degree. No node has more than √(2·links) of these.
	upOffsets, upNodes, upTriangles []int32

	mark    []int32 // zero between uses
	touched []int32
	linked  []uint64
	paths   []float64
}

// Find fills o for g, whose triangles are t. It counts subgraphs that need not be induced, most of
// which follow from degrees and triangles, and then takes away those that lie in denser ones.
func (o *Orbits) Find(g *graph.Graph, t *Triangles) {
	for i := range o.Counts {
		o.Counts[i] = buffer.Zeroed(o.Counts[i], g.Nodes())
	}
	o.mark = buffer.Zeroed(o.mark, g.Nodes())
	o.orient(g, t)
	for u := range int32(g.Nodes()) {
		o.countCliquesAndChords(u)
		o.countCycles(g, u)
	}
	o.countTheRest(g, t)
}

func (o *Orbits) orient(g *graph.Graph, t *Triangles) {
	offsets, neighbors, _ := g.Rows()
	o.upOffsets, o.upNodes, o.upTriangles = append(o.upOffsets[:0], 0), o.upNodes[:0], o.upTriangles[:0]
	for u := range int32(g.Nodes()) {
		for k := offsets[u]; k < offsets[u+1]; k++ {
			if lighter(g, u, neighbors[k]) {
				o.upNodes, o.upTriangles = append(o.upNodes, neighbors[k]), append(o.upTriangles, t.OnLink[k])
			}
		}
		o.upOffsets = append(o.upOffsets, int32(len(o.upNodes)))
	}
}

func (o *Orbits) up(u int32) (nodes, triangles []int32) {
	from, to := o.upOffsets[u], o.upOffsets[u+1]
	return o.upNodes[from:to], o.upTriangles[from:to]
}

// countCliquesAndChords visits the triangles and 4-cliques whose lightest node is u, for orbits 12 and 14.
func (o *Orbits) countCliquesAndChords(u int32) {
	near, onLink := o.up(u)
	if len(near) < 2 {
		return
	}
	chords, cliques := o.Counts[12], o.Counts[14]
	words := (len(near) + 63) / 64
	o.linked = buffer.Zeroed(o.linked, len(near)*words)
	linked := func(i int) []uint64 { return o.linked[i*words:][:words] }
	for i, v := range near {
		o.mark[v] = int32(i + 1)
	}
	for i, v := range near {
		far, onFarLink := o.up(v)
		for k, w := range far {
			if j := int(o.mark[w]) - 1; j >= 0 {
				chords[u] += float64(onFarLink[k] - 1)
				chords[v] += float64(onLink[j] - 1)
				chords[w] += float64(onLink[i] - 1)
				linked(i)[j/64] |= 1 << (j % 64)
				linked(j)[i/64] |= 1 << (i % 64)
			}
		}
	}
	total := 0
	for i, v := range near {
		o.mark[v] = 0
		twice := 0
		for w, word := range linked(i) {
			for ; word != 0; word &= word - 1 {
				twice += common(linked(i), linked(64*w+bits.TrailingZeros64(word)))
			}
		}
		cliques[v] += float64(twice / 2)
		total += twice / 2
	}
	cliques[u] += float64(total / 3)
}

func common(x, y []uint64) (count int) {
	for w, word := range x {
		count += bits.OnesCount64(word & y[w])
	}
	return count
}

// countCycles visits the 4-cycles whose heaviest node is u, as pairs of 2-step paths, for orbit 8.
func (o *Orbits) countCycles(g *graph.Graph, u int32) {
	cycles, paths, ends := o.Counts[8], o.mark, o.touched[:0]
	for _, v := range g.Neighbors(int(u)) {
		if !lighter(g, v, u) {
			continue
		}
		for _, w := range g.Neighbors(int(v)) {
			if paths[w]++; paths[w] == 1 {
				ends = append(ends, w)
			}
		}
	}
	for _, w := range ends {
		if !lighter(g, w, u) {
			paths[w] = 1 // too few to close a cycle
		}
		pairs := choose2(float64(paths[w]))
		cycles[u] += pairs
		cycles[w] += pairs
	}
	for _, v := range g.Neighbors(int(u)) {
		if !lighter(g, v, u) {
			continue
		}
		others := 0
		for _, w := range g.Neighbors(int(v)) {
			others += int(paths[w]) - 1
		}
		cycles[v] += float64(others)
	}
	for _, w := range ends {
		paths[w] = 0
	}
	o.touched = ends
}

func choose2(x float64) float64 { return x * (x - 1) / 2 }

func (o *Orbits) countTheRest(g *graph.Graph, t *Triangles) {
	offsets, neighbors, _ := g.Rows()
	o.paths = buffer.Zeroed(o.paths, g.Nodes()) // of two steps, from each node
	for u := range o.paths {
		for _, v := range g.Neighbors(u) {
			o.paths[u] += float64(g.Degree(int(v)) - 1)
		}
	}
	for u := range o.paths {
		degree, triangles := float64(g.Degree(u)), float64(t.AtNode[u])
		c := [OrbitCount]float64{
			0:  degree,
			1:  o.paths[u] - 2*triangles,
			2:  choose2(degree) - triangles,
			3:  triangles,
			4:  -2 * triangles,
			5:  (degree-1)*o.paths[u] - 2*triangles,
			7:  choose2(degree) * (degree - 2) / 3,
			8:  o.Counts[8][u],
			11: triangles * (degree - 2),
			12: o.Counts[12][u],
			14: o.Counts[14][u],
		}
		for k := offsets[u]; k < offsets[u+1]; k++ {
			v, shared := int(neighbors[k]), float64(t.OnLink[k])
			c[4] += o.paths[v] - (degree - 1)
			c[6] += choose2(float64(g.Degree(v) - 1))
			c[9] += float64(t.AtNode[v]) - shared
			c[10] += shared * float64(g.Degree(v)-2)
			c[13] += choose2(shared)
		}
		c[13] -= 3 * c[14]
		c[12] -= 3 * c[14]
		c[11] -= 2*c[13] + 3*c[14]
		c[10] -= 2*c[12] + 2*c[13] + 6*c[14]
		c[9] -= 2*c[12] + 3*c[14]
		c[8] -= c[12] + c[13] + 3*c[14]
		c[7] -= c[11] + c[13] + c[14]
		c[6] -= c[9] + c[10] + 2*c[12] + c[13] + 3*c[14]
		c[5] -= 2*c[8] + c[10] + 2*c[11] + 2*c[12] + 4*c[13] + 6*c[14]
		c[4] -= 2*c[8] + 2*c[9] + c[10] + 4*c[12] + 2*c[13] + 6*c[14]
		for orbit, count := range c {
			o.Counts[orbit][u] = count
		}
	}
}
