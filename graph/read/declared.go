package read

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/runexp/runexp/graph"
)

// A declaredGraph is a graph of GraphML or GML, which declare each node and each edge.
type declaredGraph struct {
	ids      roster  // in the order of first mention, which may be by an edge
	mentions []int   // the line of each of those
	order    []int32 // of declaration
	names    []string
	edges    []graph.Link
	directed []bool
	attributes
}

func (d *declaredGraph) mention(id string, line int) int32 {
	node := d.ids.number(id)
	if int(node) == len(d.mentions) {
		d.mentions = append(d.mentions, line)
	}
	return node
}

func (d *declaredGraph) addNode(id, name string, line int) error {
	if id == "" {
		return atLine(line, "a node has no id")
	}
	d.order, d.names = append(d.order, d.mention(id, line)), append(d.names, name)
	return nil
}

func (d *declaredGraph) addEdge(source, target string, directed bool, line int) error {
	if source == "" || target == "" {
		return atLine(line, "an edge lacks its source or target")
	}
	d.edges = append(d.edges, graph.Link{U: d.mention(source, line), V: d.mention(target, line), Weight: 1})
	d.directed = append(d.directed, directed)
	return nil
}

// network returns the graph, and the attribute that gave its weights.
func (d *declaredGraph) network(o *Options) (*network, string, error) {
	ids := make([]string, len(d.order))
	to := slices.Repeat([]int32{-1}, len(d.mentions))
	for i, node := range d.order {
		if ids[i] = d.ids.names[node]; to[node] >= 0 {
			return nil, "", atLine(d.mentions[node], "the node %.40q is declared twice", ids[i])
		}
		to[node] = int32(i)
	}
	if node := slices.Index(to, -1); node >= 0 {
		return nil, "", atLine(d.mentions[node], "an edge ends at %.40q, which is not among the nodes", d.ids.names[node])
	}
	weight, err := d.weigh(d.edges, o)
	if err != nil {
		return nil, "", err
	}
	net := sparseNetwork(0, asArcs, make([]graph.Link, 0, 2*len(d.edges)))
	for i, edge := range d.edges {
		net.entries = appendEdge(net.entries, edge, d.directed[i])
	}
	net.renumber(to, len(ids))

	// Ids that only count give way to names: igraph writes n0, n1 … and GML has to use numbers.
	names := d.names
	if numbers := integers(ids); distinctIntegers(ids) {
		sorted := slices.Sorted(slices.Values(numbers))
		names = make([]string, len(ids))
		for i, id := range numbers {
			at, _ := slices.BinarySearch(sorted, id)
			names[at] = d.names[i]
		}
		net.sortNodes(ids)
	} else if !countsFrom(ids, "n", 0) {
		names = ids
	}
	net.nameNodes(names)
	return net, weight, nil
}

// countsFrom reports whether labels are a prefix and their own position, counted from first.
func countsFrom(labels []string, prefix string, first int) bool {
	for i, label := range labels {
		if label != prefix+strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// nameNodes labels a sparse network, if every node has a name of its own. Whole numbers are put in
// ascending order, and other names keep theirs.
func (n *network) nameNodes(names []string) {
	switch names = canonical(names); {
	case distinctIntegers(names):
		n.sortNodes(names)
	case countsFrom(names, "v", 1): // as Pajek makes up
	case !slices.Contains(names, "") && len(positions(names)) == len(names):
		n.setLabels(names)
	}
}

func readDeclared(graphs []*declaredGraph, o *Options) (*reading, error) {
	if len(graphs) == 0 {
		return nil, errors.New("the file has no graph")
	}
	networks := make([]*network, len(graphs))
	var weight string
	for i, d := range graphs {
		var err error
		if networks[i], weight, err = d.network(o); err != nil {
			return nil, err
		}
	}
	found := stack(len(graphs), fmt.Sprintf("%d graphs", len(graphs)), func(i int) (*network, error) { return networks[i], nil })
	if len(graphs) == 1 {
		found = single(networks[0], fmt.Sprintf("%d nodes and %d edges", networks[0].nodes, len(graphs[0].edges)))
	}
	if found.variable = weight; weight != "" {
		found.how += ", weighted by " + weight
	}
	return found, nil
}
