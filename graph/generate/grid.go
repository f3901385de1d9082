package generate

import (
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
)

func init() {
	Models.Register("grid", "A rectangular lattice, without wrap-around.", func() Model { return &Grid{} })
}

// Grid links each node to those beside, above and below it. Nodes are numbered row by row.
type Grid struct {
	Rows    int `key:"rows,required" doc:"Number of rows."`
	Columns int `key:"columns,required" doc:"Number of columns."`
}

// Validate implements Model.
func (m *Grid) Validate() error {
	return validate(m, requireNodes("rows", m.Rows), requireNodes("columns", m.Columns))
}

// Size implements Model.
func (m *Grid) Size() (nodes, links int) {
	return m.Rows * m.Columns, 2*m.Rows*m.Columns - m.Rows - m.Columns
}

// Draw implements Model. It uses no random numbers.
func (m *Grid) Draw(*rand.Rand) (*graph.Graph, error) {
	nodes, _ := m.Size()
	links := roomFor(m)
	for node := range nodes {
		if (node+1)%m.Columns != 0 {
			links = append(links, link(node, node+1))
		}
		if node+m.Columns < nodes {
			links = append(links, link(node, node+m.Columns))
		}
	}
	return graph.New(nodes, links)
}
