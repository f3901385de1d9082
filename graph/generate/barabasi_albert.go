package generate

import (
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("barabasi_albert", "Scale-free growth: each new node links to nodes chosen in proportion to their degree.",
		func() Model { return &BarabasiAlbert{} })
}

// BarabasiAlbert grows a graph by preferential attachment from a star of Attach+1 nodes, as NetworkX
// does. It has exactly Attach·(Nodes−Attach) links, and is connected.
type BarabasiAlbert struct {
	Nodes  int `key:"nodes,required" doc:"Number of nodes."`
	Attach int `key:"attach,required" doc:"Number of links that each new node brings."`
}

// Validate implements Model.
func (m *BarabasiAlbert) Validate() error {
	return validate(m, requireNodes("nodes", m.Nodes),
		param.Require(m.Attach >= 1 && m.Attach < m.Nodes, "attach", "must be at least 1 and below nodes (%d), not %d", m.Nodes, m.Attach))
}

// Size implements Model.
func (m *BarabasiAlbert) Size() (nodes, links int) { return m.Nodes, m.Attach * (m.Nodes - m.Attach) }

// Draw implements Model.
func (m *BarabasiAlbert) Draw(rng *rand.Rand) (*graph.Graph, error) {
	_, size := m.Size()
	links := make([]graph.Link, 0, size)
	for leaf := 1; leaf <= m.Attach; leaf++ {
		links = append(links, link(0, leaf))
	}
	chosenBy := make([]int32, m.Nodes)
	for node := m.Attach + 1; node < m.Nodes; node++ {
		for earlier := len(links); len(links) < earlier+m.Attach; {
			// A uniformly chosen end of a link is a node chosen in proportion to its degree.
			end := rng.IntN(2 * earlier)
			target := [2]int32{links[end/2].U, links[end/2].V}[end%2]
			if chosenBy[target] != int32(node) {
				chosenBy[target] = int32(node)
				links = append(links, link(int(target), node))
			}
		}
	}
	return graph.New(m.Nodes, links)
}
