package metrics

import (
	"math"

	"github.com/runexp/runexp/graph"
)

// under turns the cost of comparing two prepared graphs into the cost of a kind of call, in which
// each graph that is not reused has to be prepared and held.
func (c Cost) under(reuse Reuse) Cost {
	fresh := float64(ReuseBoth - reuse)
	c.PairSeconds += fresh * c.PrepareSeconds
	c.WorkBytes += fresh * c.KeptBytes
	return c
}

// counts returns the size as numbers that cannot overflow when multiplied.
func (s Size) counts() (nodes, links float64) { return float64(s.Nodes), float64(s.Links) }

// wedges estimates the number of paths of two links, allowing for uneven degrees.
func (s Size) wedges() float64 {
	n, m := s.counts()
	return m * min(n, 8*m/max(1, n))
}

// spectrumCost is the cost of finding all the eigenvalues of an operator, and comparing them.
func spectrumCost(size Size) Cost {
	n, _ := size.counts()
	return Cost{PrepareSeconds: n * n * (8e-9 + 5e-11*n), PairSeconds: 2e-9 * n, KeptBytes: 8 * n, WorkBytes: 16 * n * n}
}

// inverseCost is the cost of a symmetric matrix that comes from elimination. The share of the nodes
// that ends up densely linked grows with the mean degree.
func inverseCost(size Size) Cost {
	n, m := size.counts()
	dense := n * m / max(1, m+6*n)
	return Cost{
		PrepareSeconds: n*n*6e-9 + 1e-10*dense*dense*dense,
		PairSeconds:    3e-10 * n * n,
		KeptBytes:      4 * n * n,
		WorkBytes:      8.2*n*n + 40*dense*dense,
	}
}

// hopsCost is the cost of counting the nodes at each distance from each node, which is a pass over the
// graph for every hop and 256 nodes. The diameter is that of a random graph, and is longer the nearer
// that is to a tree. Lattices and chains take several times as long.
func hopsCost(size Size) Cost {
	n, m := size.counts()
	diameter := 1 + 2*math.Log(max(2, n))/math.Log(max(1.4, 2*m/max(1, n)))
	return Cost{
		PrepareSeconds: diameter * (1 + n/256) * (3e-9*n + 1e-9*m),
		PairSeconds:    2e-8 * n,
		KeptBytes:      200 * n,
		WorkBytes:      n*(300+5*min(n, 512)) + 8*m,
	}
}

// productSeconds is the time to multiply a dense square matrix by the graph's sparse one.
func productSeconds(size Size) float64 {
	n, m := size.counts()
	return n * (3e-10*n + 3e-10*m)
}

func sizeOf(g *graph.Graph) Size { return Size{Nodes: g.Nodes(), Links: g.Links()} }
