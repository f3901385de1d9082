package read

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/runexp/runexp/graph"
)

// integers parses labels that are all whole numbers, and returns nil otherwise.
func integers(labels []string) []int64 {
	var ids []int64
	for _, label := range labels {
		id, ok := integer(label)
		if !ok {
			return nil
		}
		ids = append(ids, id)
	}
	return ids
}

func distinctIntegers(labels []string) bool {
	ids := integers(labels)
	slices.Sort(ids)
	return ids != nil && len(slices.Compact(ids)) == len(labels)
}

// numbering returns 0 or 1 for labels that count up from there, and otherwise -1.
func numbering(labels []string) int {
	ids := integers(labels)
	for i, id := range ids {
		if id != ids[0]+int64(i) {
			return -1
		}
	}
	if len(ids) == 0 || ids[0] != 0 && ids[0] != 1 {
		return -1
	}
	return int(ids[0])
}

// canonical spells labels in one way, so that 7, 07 and 7.0 match where all are whole numbers, and
// so do the two forms that Unicode has for é.
func canonical(labels []string) []string {
	ids := integers(labels)
	plain := slices.Clone(labels)
	for i, label := range labels {
		if ids == nil {
			plain[i] = norm.NFC.String(label)
		} else {
			plain[i] = strconv.FormatInt(ids[i], 10)
		}
	}
	return plain
}

func positions(labels []string) map[string]int {
	position := make(map[string]int, len(labels))
	for i, label := range labels {
		position[label] = i
	}
	return position
}

// sameLabels reports whether a and b hold the same distinct labels, in any order.
func sameLabels(a, b []string) bool {
	a, b = slices.Sorted(slices.Values(canonical(a))), slices.Sorted(slices.Values(canonical(b)))
	return slices.Equal(a, b) && len(slices.Compact(a)) == len(b)
}

// A roster numbers names in the order in which they appear.
type roster struct {
	index map[string]int32
	names []string
}

func (r *roster) number(name string) int32 {
	at, known := r.index[name]
	if !known {
		if r.index == nil {
			r.index = map[string]int32{}
		}
		at = int32(len(r.names))
		r.index[name], r.names = at, append(r.names, name)
	}
	return at
}

// renumber moves each node i of a sparse network to position to[i] among so many nodes.
func (n *network) renumber(to []int32, nodes int) {
	for i := range n.entries {
		e := &n.entries[i]
		e.U, e.V = to[e.U], to[e.V]
	}
	n.nodes = nodes
}

// setLabels names the nodes, unless the names only count them.
func (n *network) setLabels(labels []string) {
	if n.firstID = numbering(labels); n.firstID >= 0 {
		labels = nil
	}
	n.labels = labels
}

// sortNodes labels a sparse network's nodes, and puts whole numbers in ascending order and other
// names in the order of their bytes. Two spellings of a name become one node.
func (n *network) sortNodes(names []string) {
	names = canonical(names)
	ids, order := integers(names), countFrom(0, len(names))
	if ids != nil {
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ids[a], ids[b]) })
	} else {
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(names[a], names[b]) })
	}
	labels, to := make([]string, 0, len(names)), make([]int32, len(names))
	for _, i := range order {
		if len(labels) == 0 || names[i] != labels[len(labels)-1] {
			labels = append(labels, names[i])
		}
		to[i] = int32(len(labels) - 1)
	}
	n.renumber(to, len(labels))
	n.setLabels(labels)
}

// numberedNetwork is sortNodes for entries whose ends are ids from 0 to highest, without the strings.
func numberedNetwork(entries []graph.Link, highest int) *network {
	to := make([]int32, highest+1)
	for _, e := range entries {
		to[e.U], to[e.V] = 1, 1
	}
	net := sparseNetwork(highest+1, asList, entries)
	net.firstID = 1 - int(to[0])
	gaps := slices.Contains(to[net.firstID:], 0)
	if !gaps && net.firstID == 0 {
		return net
	}
	nodes := int32(0)
	for id, used := range to {
		to[id] = nodes
		nodes += used
		if gaps && used == 1 {
			net.labels, net.firstID = append(net.labels, strconv.Itoa(id)), -1
		}
	}
	net.renumber(to, int(nodes))
	return net
}
