package read

import (
	"slices"
	"strings"

	"github.com/runexp/runexp/graph"
)

// fewRows is how many links a list can have and still start like a header by chance.
const fewRows = 10

// startsWithHeader looks again at a first row that was read as a link. It may be titles if neither
// name comes up again, or the counts of nodes and links that some programs start with.
func (l *edgeList) startsWithHeader() (bool, error) {
	first := l.grid.head[l.skip]
	doubt := ask("header", []string{"true", "false"}, "line %d (%.40s, %.40s) could be a header or a link", first.line, first.cell(0), first.cell(1))
	if l.startsLikePandas() {
		return false, doubt
	}
	if l.rows < 2 || l.weight >= 0 || l.dicts || l.indexed || l.banner.known {
		return false, nil
	}
	if l.names == nil {
		if l.startsWithCounts() {
			return false, doubt
		}
		return false, nil
	}
	uses := make([]int, len(l.names.names))
	for _, e := range l.entries {
		uses[e.U]++
		uses[e.V]++
	}
	alone := func(e graph.Link) bool { return uses[e.U] == 1 && uses[e.V] == 1 }
	if !alone(l.entries[0]) || !wordy(first.cells[0]) || !wordy(first.cells[1]) {
		return false, nil
	}
	others := l.names.names[2:]
	stem, paired := commonStem(first.cells[0], first.cells[1])
	if paired && !slices.ContainsFunc(others, func(name string) bool { return strings.HasPrefix(heading(name), stem) }) {
		return true, nil
	}
	lower := func(name string) bool { return name == strings.ToLower(name) }
	letters := len(first.cells[0]) == 1 && !slices.ContainsFunc(others, func(name string) bool { return len(name) > 1 || lower(name) != lower(first.cells[0]) })
	if letters || slices.ContainsFunc(l.entries[1:], alone) {
		return false, nil
	}
	return false, doubt
}

// startsWithCounts reports whether the first row gives the numbers of nodes and links below it.
func (l *edgeList) startsWithCounts() bool {
	nodes, links := l.entries[0].U, l.entries[0].V
	return int(links) == l.rows-1 && (links > nodes+1 || l.rows > fewRows) &&
		!slices.ContainsFunc(l.entries[1:], func(e graph.Link) bool { return max(e.U, e.V) > nodes })
}

// startsLikePandas reports whether a first row of 0,1 or 0,1,2 is unlike the links below it: node 0
// never comes up again, or all their weights are written with a point.
func (l *edgeList) startsLikePandas() bool {
	first, below := l.grid.head[l.skip], l.grid.head[l.skip+1:]
	if l.names != nil || l.rows <= fewRows || l.grid.start.separator == spaces {
		return false
	}
	zeroOnce := func() bool {
		return !slices.ContainsFunc(l.entries[1:], func(e graph.Link) bool { return min(e.U, e.V) == 0 })
	}
	if slices.Equal(first.cells, []string{"0", "1"}) {
		return l.rows > l.highest && zeroOnce() // a path or a tree often does start at a leaf
	}
	return slices.Equal(first.cells, []string{"0", "1", "2"}) && (zeroOnce() || !slices.ContainsFunc(column(below, 2), allDigits))
}
