package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("random_geometric", "Uniform points in the unit square or cube, linked when they are close.",
		func() Model { return &RandomGeometric{Dimensions: 2} })
}

// MaxDimensions is the most dimensions that a RandomGeometric may have.
const MaxDimensions = 32

// RandomGeometric scatters nodes uniformly in the unit cube, without wrap-around, and links those
// at a Euclidean distance of at most Radius.
type RandomGeometric struct {
	Nodes      int     `key:"nodes,required" doc:"Number of nodes."`
	Radius     float64 `key:"radius,required" doc:"The greatest distance at which two nodes are linked."`
	Dimensions int     `key:"dimensions" doc:"Number of dimensions of the unit cube."`
}

// Validate implements Model.
func (m *RandomGeometric) Validate() error {
	return validate(m, requireNodes("nodes", m.Nodes),
		param.Require(m.Radius > 0 && !math.IsInf(m.Radius, 1), "radius", "must be a finite number above 0, not %v", m.Radius),
		param.Require(m.Dimensions >= 1 && m.Dimensions <= MaxDimensions, "dimensions", "must be from 1 to %d, not %d", MaxDimensions, m.Dimensions))
}

// Size implements Model. The link count ignores the cube's faces, so it errs on the high side.
func (m *RandomGeometric) Size() (nodes, links int) {
	d := float64(m.Dimensions)
	ball := math.Pow(math.Sqrt(math.Pi)*m.Radius, d) / math.Gamma(d/2+1)
	return m.Nodes, int(math.Round(min(1, ball) * float64(pairs(m.Nodes))))
}

// Draw implements Model.
func (m *RandomGeometric) Draw(rng *rand.Rand) (*graph.Graph, error) {
	points := make([]float64, m.Nodes*m.Dimensions)
	for i := range points {
		points[i] = rng.Float64()
	}
	c := newCells(points, m.Dimensions, m.Radius)
	links := roomFor(m)
	var earlier []int
	for cell := range len(c.starts) - 1 {
		if c.starts[cell] == c.starts[cell+1] {
			continue
		}
		earlier = c.adjacentUpTo(earlier[:0], cell)
		for i := c.starts[cell]; i < c.starts[cell+1]; i++ {
			for _, other := range earlier {
				for j := c.starts[other]; j < min(i, c.starts[other+1]); j++ {
					if squaredDistance(c.point(i), c.point(j)) <= m.Radius*m.Radius {
						links = append(links, link(c.nodes[i], c.nodes[j]))
					}
				}
			}
		}
	}
	return graph.New(m.Nodes, links)
}

func squaredDistance(p, q []float64) float64 {
	sum := 0.0
	for k, x := range p {
		sum += float64((x - q[k]) * (x - q[k])) // unfused, for the same graph on every processor
	}
	return sum
}

// cells sorts points into a grid whose cells are at least a radius wide, so that linked points lie in
// the same cell or adjacent ones. The grid covers as many axes as leave no more cells than points.
type cells struct {
	dimensions, axes, side int
	starts                 []int     // cell k holds the points from starts[k] up to starts[k+1]
	points                 []float64 // in the order of their cells
	nodes                  []int     // beside points
}

func newCells(points []float64, dimensions int, radius float64) *cells {
	n := len(points) / dimensions
	c := &cells{dimensions: dimensions, points: make([]float64, len(points)), nodes: make([]int, n)}
	c.side = int(max(1, min(1/radius, max(4, math.Pow(float64(n), 1/float64(dimensions))))))
	count := 1
	for c.axes < dimensions && c.side > 2 && count*c.side <= n {
		c.axes++
		count *= c.side
	}

	cellOf, next := make([]int, n), make([]int, count+2)
	for node := range n {
		for _, x := range points[node*dimensions:][:c.axes] {
			cellOf[node] = cellOf[node]*c.side + min(c.side-1, int(x*float64(c.side)))
		}
		next[cellOf[node]+2]++
	}
	for cell := range count {
		next[cell+2] += next[cell+1]
	}
	for node, cell := range cellOf {
		at := next[cell+1]
		next[cell+1]++
		c.nodes[at] = node
		copy(c.point(at), points[node*dimensions:])
	}
	c.starts = next[:count+1]
	return c
}

func (c *cells) point(i int) []float64 { return c.points[i*c.dimensions:][:c.dimensions] }

// adjacentUpTo fills an empty list with the cell and the cells of lower number that touch it.
func (c *cells) adjacentUpTo(list []int, cell int) []int {
	list = append(list, cell)
	for axis, stride := 0, 1; axis < c.axes; axis, stride = axis+1, stride*c.side {
		position := cell / stride % c.side
		for _, other := range list {
			if position > 0 {
				list = append(list, other-stride)
			}
			if position < c.side-1 {
				list = append(list, other+stride)
			}
		}
	}
	return slices.DeleteFunc(list, func(other int) bool { return other > cell })
}
