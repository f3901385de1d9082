package read

import (
	"fmt"
	"strconv"

	"github.com/runexp/runexp/graph"
)

// A network is one graph as its file holds it: perhaps asymmetric, signed or with missing values.
type network struct {
	nodes   int
	labels  []string
	firstID int // as Contents.FirstID
	layout  layout

	dense      func(row, column int) float64 // a full matrix, or else nil
	entries    []graph.Link                  // from U to V, in any order; NaN is a missing weight
	undirected bool                          // each entry stands for both directions
	summed     bool                          // the format says that repeated entries add up
	hint       string                        // another reading, to mention if this one is asymmetric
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

// checkDenseLinks refuses a matrix with too many links, before anything is allocated for them.
func (n *network) checkDenseLinks(most int) error {
	if n.nodes*(n.nodes-1)/2 <= most {
		return nil
	}
	links := 0
	for u := 0; u < n.nodes && links <= most; u++ {
		for v := range u {
			if n.dense(u, v) != 0 || n.dense(v, u) != 0 {
				links++
			}
		}
	}
	if links > most {
		return fmt.Errorf("the matrix has more than %d links, the limit for a file of this size; if the data is real, save it uncompressed or with fewer links", most)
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
