package generate

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/rewire"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("configuration", "A random simple graph with exactly the given degrees.",
		func() Model { return &Configuration{} })
}

// Configuration draws a simple graph with exactly the given degrees, close to uniformly among all such
// graphs. It builds one by the Havel-Hakimi method and mixes it with degree-preserving swaps.
type Configuration struct {
	Degrees     []int  `key:"degrees" doc:"Each node's degree."`
	DegreesFrom string `key:"degrees_from" doc:"A dataset or generator whose degrees to copy, subject by subject."`
}

// Validate implements Model. DegreesFrom is for the caller to resolve: it is valid alone, but Draw
// needs Degrees.
func (m *Configuration) Validate() error {
	switch {
	case m.DegreesFrom != "":
		return param.Require(len(m.Degrees) == 0, "degrees_from", "give degrees or degrees_from, not both")
	case len(m.Degrees) == 0:
		return param.Errorf("", "configuration needs degrees, or degrees_from another source")
	}
	return validate(m, checkGraphical(m.Degrees))
}

// checkGraphical applies the Erdős-Gallai conditions.
func checkGraphical(degrees []int) error {
	n, sum := len(degrees), 0
	for _, degree := range degrees {
		if degree < 0 || degree >= n {
			return param.Errorf("degrees", "among %d nodes a degree must be from 0 to %d, not %d", n, n-1, degree)
		}
		sum += degree
	}
	if sum%2 != 0 {
		return param.Errorf("degrees", "must sum to an even number, since a link has two ends, not to %d", sum)
	}
	sorted := slices.Clone(degrees)
	slices.Sort(sorted)
	below := make([]int, n+1) // sums of the lowest degrees
	for i, degree := range sorted {
		below[i+1] = below[i] + degree
	}
	for k := 1; k <= n && sorted[n-k] >= k-1; k++ {
		small := sort.SearchInts(sorted[:n-k], k)
		if need, offer := sum-below[n-k], k*(k-1)+below[small]+k*(n-k-small); need > offer {
			return param.Errorf("degrees", "no simple graph has these degrees: the %d highest sum to %d, but can reach at most %d", k, need, offer)
		}
	}
	return nil
}

// Size implements Model.
func (m *Configuration) Size() (nodes, links int) {
	for _, degree := range m.Degrees {
		links += degree
	}
	return len(m.Degrees), links / 2
}

// Draw implements Model.
func (m *Configuration) Draw(rng *rand.Rand) (*graph.Graph, error) {
	if len(m.Degrees) == 0 {
		return nil, errors.New("configuration has no degrees to draw from")
	}
	// Most swaps fail in a dense graph, so its complement is drawn instead.
	if n, links := m.Size(); 2*links > pairs(n) {
		sparse := Configuration{Degrees: make([]int, n)}
		for node, degree := range m.Degrees {
			sparse.Degrees[node] = n - 1 - degree
		}
		g, err := sparse.Draw(rng)
		if err != nil {
			return nil, err
		}
		return complement(g)
	}
	g, err := graph.New(len(m.Degrees), havelHakimi(m.Degrees, rng))
	if err != nil {
		return nil, err
	}
	const attemptsPerLink, leastAttempts = 10, 200
	return rewire.Mix(g, attemptsPerLink*g.Links()+leastAttempts, rng), nil
}

func complement(g *graph.Graph) (*graph.Graph, error) {
	links := make([]graph.Link, 0, pairs(g.Nodes())-g.Links())
	for u := range g.Nodes() {
		row := g.Neighbors(u)
		for v := range u {
			if len(row) > 0 && int(row[0]) == v {
				row = row[1:]
			} else {
				links = append(links, link(u, v))
			}
		}
	}
	return graph.New(g.Nodes(), links)
}

// havelHakimi realizes graphical degrees in linear time after one sort: the node that lacks the fewest
// links takes them all from those that lack the most. Nodes of equal degree come in a random order.
func havelHakimi(degrees []int, rng *rand.Rand) []graph.Link {
	nodes := rng.Perm(len(degrees))
	slices.SortStableFunc(nodes, func(u, v int) int { return cmp.Compare(degrees[v], degrees[u]) })
	lacking, sum := make([]int, len(nodes)), 0
	for rank, node := range nodes {
		lacking[rank] = degrees[node]
		sum += degrees[node]
	}
	links := make([]graph.Link, 0, sum/2)
	for last := len(nodes) - 1; last > 0; last-- {
		need := lacking[last]
		if need == 0 {
			continue
		}
		// Among the nodes tied at the boundary take the latest, which keeps lacking in descending order.
		tied := lacking[need-1]
		tiesStart := sort.Search(need, func(rank int) bool { return lacking[rank] <= tied })
		tiesEnd := sort.Search(last, func(rank int) bool { return lacking[rank] < tied })
		for rank := range need {
			if rank >= tiesStart {
				rank += tiesEnd - need
			}
			lacking[rank]--
			links = append(links, link(nodes[rank], nodes[last]))
		}
	}
	return links
}
