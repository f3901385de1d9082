package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A nodeSet is what the nodes option says: a count, a table of labels, or nothing.
type nodeSet struct {
	count   int
	columns [][]string
	inputs  []Input
}

// labelHeadings are the titles that mark a column of labels, the likeliest first.
var labelHeadings = []string{"label", "labels", "name", "names", "regionname", "roiname", "nodename",
	"region", "regions", "roi", "rois", "node", "nodes", "id", "nodeid", "regionid", "index", "x"}

// heading reduces a column's title to its letters and digits, in lower case.
func heading(title string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _.-:#", r) {
			return -1
		}
		return r
	}, strings.ToLower(title))
}

func loadNodes(o *Options) (*nodeSet, error) {
	if count, ok := o.nodeCount(); ok || o.Nodes == "" {
		return &nodeSet{count: count}, checkSize(count, 0)
	}
	set, err := loadLabels(o.Nodes)
	if err != nil {
		return nil, fmt.Errorf("nodes: %s: %w", o.Nodes, err)
	}
	return set, nil
}

func loadLabels(path string) (*nodeSet, error) {
	src, err := load(path)
	if err != nil {
		return nil, err
	}
	g, err := tableGrid(src)
	if err != nil {
		return nil, err
	}
	set := &nodeSet{inputs: src.inputs(), columns: make([][]string, len(g.head[0].cells))}
	s := g.rows(0)
	for s.scan() {
		for i := range set.columns {
			set.columns[i] = append(set.columns[i], s.cell(i))
		}
	}
	if len(g.head) == 1 { // all on one line
		set.columns = [][]string{g.head[0].cells}
	}
	return set, s.err
}

// complete gives a network the nodes of the set.
func (set *nodeSet) complete(net *network) error {
	if set.columns == nil {
		if set.count == 0 {
			return nil
		}
		return net.extend(set.count)
	}
	labels, err := set.labelsFor(net)
	if err != nil {
		return err
	}
	if own := net.ids(); own != nil && includes(labels, own) {
		return net.arrange(labels)
	}
	if net.labels != nil && (integers(net.labels) == nil || integers(labels) != nil) {
		position := positions(labels)
		at := slices.IndexFunc(net.labels, func(label string) bool { _, found := position[label]; return !found })
		return fmt.Errorf("node %q is not in the file that nodes names", net.labels[at])
	}
	if err := net.extend(len(labels)); err != nil {
		return err
	}
	net.setLabels(labels)
	return nil
}

// labelsFor picks the column that names a network's nodes, and drops its title.
func (set *nodeSet) labelsFor(net *network) ([]string, error) {
	own := net.ids()
	rank := func(column []string) int { return slices.Index(labelHeadings, heading(column[0])) }
	titled := slices.ContainsFunc(set.columns, func(column []string) bool {
		return !slices.Contains(net.labels, column[0]) &&
			(column[0] == "" || rank(column) >= 0 || wordy(column[0]) && integers(column[1:]) != nil)
	}) || net.layout == asMatrix && len(set.columns[0]) == net.nodes+1

	var best []string
	bestRank := 0
	for _, column := range set.columns {
		at := rank(column)
		if titled {
			column = column[1:]
		}
		column = canonical(column)
		switch {
		case len(column) == 0 || slices.Contains(column, "") || len(positions(column)) < len(column):
			continue
		case own != nil && includes(column, own):
			return column, nil
		case at < 0 && slices.ContainsFunc(column, wordy):
			at = len(labelHeadings)
		case at < 0:
			at = len(labelHeadings) + 1
		}
		if best == nil || at < bestRank {
			best, bestRank = column, at
		}
	}
	if best == nil {
		return nil, errors.New("the file that nodes names has no column of distinct labels")
	}
	return best, nil
}

func includes(all, some []string) bool {
	position := positions(all)
	return !slices.ContainsFunc(some, func(label string) bool { _, found := position[label]; return !found })
}

// ids returns what the file calls the nodes, or nil where it only places them.
func (n *network) ids() []string {
	if n.labels != nil || n.firstID < 0 {
		return n.labels
	}
	ids := make([]string, n.nodes)
	for i := range ids {
		ids[i] = fmt.Sprint(n.firstID + i)
	}
	return ids
}

// arrange puts the nodes in the order of labels, which include their own.
func (n *network) arrange(labels []string) error {
	if n.layout == asMatrix && len(labels) != n.nodes {
		return n.extend(len(labels))
	}
	position, to, from := positions(labels), make([]int32, n.nodes), make([]int, len(labels))
	for i, id := range n.ids() {
		to[i], from[position[id]] = int32(position[id]), i
	}
	if at := n.dense; at != nil {
		n.dense = func(row, column int) float64 { return at(from[row], from[column]) }
	}
	n.renumber(to, len(labels))
	n.setLabels(labels)
	return nil
}

// extend adds the isolated nodes that a list of numbered nodes leaves out.
func (n *network) extend(count int) error {
	ids := integers(n.labels)
	switch {
	case count == n.nodes:
		return nil
	case count < n.nodes || n.layout == asMatrix:
		return fmt.Errorf("nodes gives %d nodes, but the file has %d", count, n.nodes)
	case n.labels == nil:
		n.nodes = count
		return nil
	case ids == nil:
		return fmt.Errorf("the file names %d of the %d nodes; set nodes to a file of all their labels, one a line", n.nodes, count)
	}
	lowest, highest := slices.Min(ids), slices.Max(ids)
	first := min(lowest, 1)
	switch {
	case lowest < 0 || highest-first >= int64(count):
		return fmt.Errorf("ids from %d to %d do not number %d nodes; set nodes to a file of all their ids, one a line", lowest, highest, count)
	case lowest > 1 && highest < int64(count):
		return fmt.Errorf("ids from %d to %d do not show whether the %d nodes count from 0 or 1; set nodes to a file of all their ids, one a line", lowest, highest, count)
	}
	to := make([]int32, len(ids))
	for i, id := range ids {
		to[i] = int32(id - first)
	}
	n.renumber(to, count)
	n.labels, n.firstID = nil, int(first)
	return nil
}
