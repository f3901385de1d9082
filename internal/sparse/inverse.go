package sparse

import (
	"math/bits"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// Inverter inverts a graph's Laplacian plus a diagonal. The zero value is ready to use.
//
// It reads the matrix as an electrical network in which the diagonal links each node to the ground,
// and removes the nodes one by one, joining each one's neighbours (Gaussian elimination). Taking a
// pivot as the sum of a node's links, as Grassmann, Taksar and Heyman (1985) do, avoids every
// subtraction, so each entry of the inverse is accurate however small it or a weight may be.
type Inverter struct {
	// Node u sits at position[u], from 1 to n, and the ground at 0. The highest is removed first.
	position []int32
	matrix   []float64 // by position: the links to lower positions, and later the inverse
	stride   int
	pivots   []float64
	below    []combination // what a position was linked to when it was removed
	above    []combination // the transpose of below, after the position itself

	linked []uint64 // a bit set of neighbours for each node, while choosing the order
	degree []int32
	left   []int32
}

// combination is a weighted sum of rows of the matrix.
type combination struct {
	rows   []int32
	shares []float64
}

func (c *combination) clear() { c.rows, c.shares = c.rows[:0], c.shares[:0] }

func (c *combination) add(row int, share float64) {
	c.rows, c.shares = append(c.rows, int32(row)), append(c.shares, share)
}

// Invert sets dst to (scale·L + diag(grounding))⁻¹, where nothing in grounding is negative and nil
// means zeros. A component with no grounding is singular, and gets the generalised inverse in which
// one of its nodes has a row and column of zeros.
func (inv *Inverter) Invert(dst *Triangle, g *graph.Graph, scale float64, grounding []float64) {
	inv.chooseOrder(g)
	inv.load(g, scale, grounding)
	inv.eliminate()
	inv.substitute()
	dst.Resize(g.Nodes())
	for u, p := range inv.position {
		from, to := inv.row(int(p)), dst.Row(u)
		for v, q := range inv.position[:len(to)] {
			to[v] = from[q]
		}
	}
}

func (inv *Inverter) row(p int) []float64 { return inv.matrix[p*inv.stride:][:inv.stride] }

// combine overwrites row p below the diagonal, and a few entries after it that nothing reads.
func (inv *Inverter) combine(p int, c *combination) []float64 {
	kernel.Combine(inv.row(p)[:kernel.Pad(p)], inv.matrix, inv.stride, c.rows, c.shares)
	return inv.row(p)[:p]
}

// chooseOrder removes a node of least degree each time, which adds few links to a sparse graph.
func (inv *Inverter) chooseOrder(g *graph.Graph) {
	n := g.Nodes()
	words := (n + 63) / 64
	inv.linked, inv.degree = buffer.Zeroed(inv.linked, n*words), buffer.Sized(inv.degree, n)
	inv.position, inv.left = buffer.Sized(inv.position, n), buffer.Sized(inv.left, n)
	linked := func(u int) []uint64 { return inv.linked[u*words:][:words] }
	for u := range n {
		inv.left[u], inv.degree[u] = int32(u), int32(g.Degree(u))
		for _, v := range g.Neighbors(u) {
			linked(u)[v/64] |= 1 << (v % 64)
		}
	}
	left := inv.left
	for len(left) > 0 {
		best, least := 0, int32(n)
		for k, u := range left {
			if inv.degree[u] < least {
				best, least = k, inv.degree[u]
			}
		}
		if 4*int(least) >= 3*len(left) {
			break // what is left is nearly complete, so its order does not matter
		}
		u := int(left[best])
		inv.position[u] = int32(len(left))
		left = slices.Delete(left, best, best+1)
		for w, word := range linked(u) {
			for ; word != 0; word &= word - 1 {
				v := 64*w + bits.TrailingZeros64(word)
				inv.degree[v] = join(linked(v), linked(u), u, v)
			}
		}
	}
	for k, u := range left {
		inv.position[u] = int32(k + 1)
	}
}

// join gives node v the neighbours of the removed node u, and returns v's new degree.
func join(ofV, ofU []uint64, u, v int) int32 {
	count := 0
	for w, word := range ofU {
		ofV[w] |= word
		count += bits.OnesCount64(ofV[w])
	}
	ofV[u/64] &^= 1 << (u % 64)
	ofV[v/64] &^= 1 << (v % 64)
	return int32(count - 2)
}

func (inv *Inverter) load(g *graph.Graph, scale float64, grounding []float64) {
	size := g.Nodes() + 1
	inv.stride = kernel.Pad(size)
	inv.matrix, inv.pivots = buffer.Zeroed(inv.matrix, size*inv.stride), buffer.Zeroed(inv.pivots, size)
	inv.below, inv.above = buffer.Sized(inv.below, size), buffer.Sized(inv.above, size)
	for u, p := range inv.position {
		row := inv.row(int(p))
		for k, v := range g.Neighbors(u) {
			row[inv.position[v]] = scale * weight(g.Weights(u), k)
		}
		if grounding != nil {
			row[0] = grounding[u]
		}
		inv.below[p].clear()
		inv.above[p].clear()
		inv.above[p].add(int(p), 1)
	}
}

// eliminate finds each position's links at the time of its removal: its own, and its share of those
// of the neighbours removed before it.
func (inv *Inverter) eliminate() {
	for p := len(inv.position); p > 0; p-- {
		links, below := inv.combine(p, &inv.above[p]), &inv.below[p]
		pivot := links[0]
		for q := 1; q < len(links); q++ {
			if links[q] != 0 {
				pivot += links[q]
				below.add(q, links[q])
			}
		}
		for k, q := range below.rows {
			below.shares[k] /= pivot
			inv.above[q].add(p, below.shares[k])
		}
		inv.pivots[p] = pivot
	}
}

// substitute puts the nodes back. A node's potential is the weighted mean of its neighbours', plus
// what any current that enters at the node itself adds.
func (inv *Inverter) substitute() {
	for p := 1; p <= len(inv.position); p++ {
		below := &inv.below[p]
		potentials := inv.combine(p, below)
		for q, potential := range potentials {
			inv.matrix[q*inv.stride+p] = potential
		}
		own := 0.0
		if inv.pivots[p] > 0 {
			own = 1 / inv.pivots[p]
		}
		for k, q := range below.rows {
			own += below.shares[k] * potentials[q]
		}
		inv.row(p)[p] = own
	}
}
