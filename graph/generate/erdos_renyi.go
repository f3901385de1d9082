package generate

import (
	"math"
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("erdos_renyi", "A uniformly random graph, with a link probability or an exact link count.",
		func() Model { return &ErdosRenyi{} })
}

// ErdosRenyi links each pair independently with probability P, or a uniformly chosen set of Links pairs.
type ErdosRenyi struct {
	Nodes int      `key:"nodes,required" doc:"Number of nodes."`
	P     *float64 `key:"p" doc:"Probability that a pair is linked."`
	Links *int     `key:"links" doc:"Exact number of links, in place of p."`
}

// Validate implements Model.
func (m *ErdosRenyi) Validate() error {
	nodes := requireNodes("nodes", m.Nodes)
	var size error
	switch {
	case m.P == nil && m.Links == nil:
		size = param.Errorf("", "erdos_renyi needs p or links")
	case m.P != nil && m.Links != nil:
		size = param.Errorf("links", "give p or links, not both")
	case m.P != nil:
		size = requireProbability("p", *m.P)
	case nodes == nil:
		size = param.Require(*m.Links >= 0 && *m.Links <= pairs(m.Nodes), "links",
			"must be from 0 to the %d pairs of %d nodes, not %d", pairs(m.Nodes), m.Nodes, *m.Links)
	}
	return validate(m, nodes, size)
}

// Size implements Model.
func (m *ErdosRenyi) Size() (nodes, links int) {
	if m.Links != nil {
		return m.Nodes, *m.Links
	}
	return m.Nodes, int(math.Round(*m.P * float64(pairs(m.Nodes))))
}

// Draw implements Model.
func (m *ErdosRenyi) Draw(rng *rand.Rand) (*graph.Graph, error) {
	links, total := roomFor(m), pairs(m.Nodes)
	if m.P != nil {
		return graph.New(m.Nodes, appendWithin(links, 0, m.Nodes, *m.P, rng))
	}
	// Every set of one size is equally likely under any p. So draw with a p that gives a few links too
	// many, and drop uniformly chosen ones; that needs no table of the pairs already taken.
	want := *m.Links
	for len(links) < want {
		links = appendWithin(links[:0], 0, m.Nodes, min(1, float64(want+margin(want))/float64(total)), rng)
	}
	for len(links) > want {
		links[rng.IntN(len(links))] = links[len(links)-1]
		links = links[:len(links)-1]
	}
	return graph.New(m.Nodes, links)
}
