package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	gonum "gonum.org/v1/gonum/graph"
)

// FromGonum copies an undirected gonum graph, with its weights if it has any. Nodes are ordered by
// id. The ids become labels, unless they run from 0 or 1 without gaps and so are positions already.
// It refuses directed graphs, loops, parallel links and weights that are not finite and positive.
func FromGonum(source gonum.Graph) (*Graph, error) {
	if _, ok := source.(gonum.Undirected); !ok {
		return nil, errors.New("the graph is not undirected; wrap a directed one in gonum's graph.Undirect or graph.UndirectWeighted")
	}
	var ids []int64
	for _, node := range gonum.NodesOf(source.Nodes()) {
		ids = append(ids, node.ID())
	}
	slices.Sort(ids)

	var links []Link
	for u, id := range ids {
		for _, other := range gonum.NodesOf(source.From(id)) {
			v, found := slices.BinarySearch(ids, other.ID())
			if !found {
				return nil, fmt.Errorf("link %d-%d ends at a node that is not in the graph", id, other.ID())
			}
			if v < u {
				continue
			}
			weight, err := gonumWeight(source, id, other.ID())
			if err != nil {
				return nil, fmt.Errorf("link %d-%d %w", id, other.ID(), err)
			}
			links = append(links, Link{int32(u), int32(v), weight})
		}
	}
	g, err := New(len(ids), links)
	if n := int64(len(ids)); err != nil || n == 0 || (ids[0] == 0 || ids[0] == 1) && ids[n-1] == ids[0]+n-1 {
		return g, err
	}
	labels := make([]string, len(ids))
	for i, id := range ids {
		labels[i] = strconv.FormatInt(id, 10)
	}
	return g.WithLabels(labels)
}

// gonumWeight checks a link here rather than in New, so that an error can name the ids.
func gonumWeight(source gonum.Graph, from, to int64) (float64, error) {
	if from == to {
		return 0, errors.New("is a loop")
	}
	if multi, ok := source.(gonum.Multigraph); ok && len(gonum.LinesOf(multi.Lines(from, to))) > 1 {
		return 0, errors.New("is given more than once")
	}
	weighted, ok := source.(gonum.Weighted)
	if !ok {
		return 1, nil
	}
	weight, _ := weighted.Weight(from, to)
	if !(weight > 0) || math.IsInf(weight, 1) {
		return 0, fmt.Errorf("has weight %v; a weight must be finite and above 0", weight)
	}
	return weight, nil
}
