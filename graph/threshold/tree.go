package threshold

import (
	"fmt"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/internal/partition"
)

// markSpanningTree sets inTree for the links of the maximum spanning tree, the earlier first among
// equals. That order is strict, so the tree is unique, and Borůvka's method finds it without sorting:
// in each of at most log₂(nodes) passes, every part takes the strongest link that leaves it.
func markSpanningTree(nodes int, links []graph.Link, inTree []bool) error {
	type exit struct {
		weight float64
		link   int
	}
	const none = -1
	var part partition.Partition
	part.Reset(nodes)
	best := make([]exit, nodes)
	for parts := nodes; parts > 1; {
		for node := range best {
			best[node].link = none
		}
		for i, link := range links {
			a, b := part[link.U], part[link.V]
			if a == b {
				continue
			}
			if link.Weight > best[a].weight || best[a].link == none {
				best[a] = exit{link.Weight, i}
			}
			if link.Weight > best[b].weight || best[b].link == none {
				best[b] = exit{link.Weight, i}
			}
		}
		before := parts
		for _, e := range best {
			if e.link != none && part.Join(links[e.link].U, links[e.link].V) {
				inTree[e.link] = true
				parts--
			}
		}
		for node := range part {
			part[node] = part.Root(int32(node))
		}
		if parts == before {
			apart := slices.IndexFunc(part, func(p int32) bool { return p != part[0] })
			return fmt.Errorf("the graph has no spanning tree: it falls into %d parts, and no path joins nodes 1 and %d (counted from 1); use threshold method strongest, or remove the nodes that have no links",
				parts, apart+1)
		}
	}
	return nil
}
