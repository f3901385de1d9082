package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	formats["edgelist"] = gridFormat(parseEdges, ".edgelist", ".edges", ".el", ".ncol")
}

// An edgeList is a grid being read as one link a row.
type edgeList struct {
	*edgeColumns
	grid    *grid
	banner  banner
	options *Options

	entries    []graph.Link
	rows       int
	directed   bool // some row or the banner gives a direction
	highest    int
	largestID  int // beyond which a table by id would waste memory
	numbers    decimals
	attributes attributes
	names      *roster // nil while every id is a small whole number
	hashed     hashedLine
	variable   string
}

func parseEdges(g *grid, o *Options) (*reading, error) {
	l := &edgeList{grid: g, banner: readBanner(g.start.text), options: o}
	if l.banner.bipartite {
		return nil, errors.New("line 1: this KONECT network is bipartite, so its two columns number different nodes; such networks are not read")
	}
	var err error
	if l.edgeColumns, err = findEdgeColumns(g, l.banner, o); err != nil {
		return nil, err
	}
	if err = l.scan(); err == errNamed {
		l.names = &roster{}
		err = l.scan()
	}
	if err != nil {
		return nil, err
	}
	if l.rows < l.banner.lines {
		return nil, fmt.Errorf("the header promises %d links, but the file ends after %d; it may be cut short", l.banner.lines, l.rows)
	}
	if l.titles == nil && o.Header == nil {
		if header, err := l.startsWithHeader(); err != nil {
			return nil, err
		} else if header {
			told := *o
			told.Header = &header
			return parseEdges(g, &told)
		}
	}
	net, err := l.network()
	if err != nil {
		return nil, err
	}
	found := single(net, l.describe(net))
	found.format, found.variable, found.linksOnly = "edgelist", l.variable, true
	return found, nil
}

// errNamed ends the quick scan that takes ids for positions.
var errNamed = errors.New("the nodes have names")

func (l *edgeList) scan() error {
	s := l.grid.rows(l.skip)
	lines := strings.Count(s.text, "\n") + 1
	l.largestID = min(16*lines+1<<16, graph.MaxNodes)
	l.entries, l.rows = buffer.Empty[graph.Link](min(lines, len(s.text)/4+1, graph.MaxLinks)), 0
	l.directed = l.banner.directed
	l.numbers, l.attributes = decimals{option: l.options.Decimal}, attributes{}
	for l.quickRows(s); s.scan(); l.quickRows(s) {
		if err := l.parseRow(&s.row); err != nil {
			return err
		}
		l.rows++
	}
	if s.err != nil {
		return s.err
	}
	l.hashed = s.hashed
	if l.titles != nil && l.weight >= 0 {
		l.variable = l.titles[l.weight]
	}
	if l.dicts {
		var err error
		l.variable, err = l.attributes.weigh(l.entries, l.options)
		return err
	}
	return l.numbers.settled(s.separator)
}

// quickRows takes rows for as long as they are plain numbers with small ids.
func (l *edgeList) quickRows(s *scanner) {
	if l.names != nil || l.dicts || l.kind >= 0 || l.width < 2 || l.width > widestBareList {
		return
	}
	for points := l.numbers.pointed(); ; l.rows++ {
		edge, ok := s.scanLink(l.edgeColumns, 0, l.largestID, points)
		if !ok {
			return
		}
		l.entries, l.highest = append(l.entries, edge), max(l.highest, int(max(edge.U, edge.V)))
	}
}

// scanLink takes the next row if it is plain numbers in the given columns, with ids in a range.
func (s *scanner) scanLink(c *edgeColumns, lowest, highest int, points bool) (graph.Link, bool) {
	if edge, ok := s.scanUsualLink(c, lowest, highest, points); ok {
		return edge, true
	}
	var space [widestBareList]float64
	at, passed := s.at, s.passed
	if values, ok := s.scanNumbers(at, space[:0], points); ok && len(values) == c.width {
		from, to := values[c.from], values[c.to]
		edge := graph.Link{U: int32(from), V: int32(to), Weight: 1}
		if c.weight >= 0 {
			edge.Weight = values[c.weight]
		}
		if float64(edge.U) == from && float64(edge.V) == to && int(min(edge.U, edge.V)) >= lowest && int(max(edge.U, edge.V)) <= highest {
			return edge, true
		}
	}
	s.at, s.passed = at, passed
	return graph.Link{}, false
}

// scanUsualLink is scanLink for the form that large files have: two ids in digits, and perhaps a weight.
func (s *scanner) scanUsualLink(c *edgeColumns, lowest, highest int, points bool) (graph.Link, bool) {
	if c.from != 0 || c.to != 1 || c.width != max(2, c.weight+1) || c.width > 3 || s.indent > 0 {
		return graph.Link{}, false
	}
	text := s.text
	parts := func(at int) bool { return text[at] == s.separator || text[at] == '\t' && s.separator == spaces }
	u, end := digitsAt(text, s.at)
	if u < lowest || u > highest || !parts(end) {
		return graph.Link{}, false
	}
	v, end := digitsAt(text, end+1)
	if v < lowest || v > highest {
		return graph.Link{}, false
	}
	edge := graph.Link{U: int32(u), V: int32(v), Weight: 1}
	if c.width == 3 {
		at, pointed := end, false
		if edge.Weight, end, pointed = decimalAt(text, at+1); !parts(at) || end == at+1 || pointed && !points {
			return graph.Link{}, false
		}
	}
	return edge, s.endLine(end)
}

func (l *edgeList) parseRow(r *row) error {
	if needed := max(l.from, l.to, l.weight) + 1; r.padded < needed || len(r.cells) > l.width || r.cell(l.from) == "" || r.cell(l.to) == "" {
		return l.misfit(r, needed)
	}
	edge := graph.Link{Weight: 1}
	if from, to := r.cells[l.from], r.cells[l.to]; l.names != nil {
		edge.U, edge.V = l.names.number(from), l.names.number(to)
	} else {
		u, v := smallID(from), smallID(to)
		if l.highest = max(l.highest, u, v); min(u, v) < 0 || l.highest > l.largestID {
			return errNamed
		}
		edge.U, edge.V = int32(u), int32(v)
	}
	if l.dicts {
		l.entries = append(l.entries, edge)
		if err := parseDict(r.cells[len(r.cells)-1], func(name, value string) { l.attributes.add(l.rows, name, value, r.line) }); err != nil {
			return atLine(r.line, "%w", err)
		}
		return nil
	}
	if l.weight >= 0 {
		var ok bool
		if edge.Weight, ok = l.numbers.parse(r.cell(l.weight), r.line); !ok {
			return notANumber(r.line, l.weight, r.cell(l.weight))
		}
	}
	undirected := false
	if l.kind >= 0 {
		kind := r.cell(l.kind)
		undirected = strings.EqualFold(kind, "undirected") || strings.EqualFold(kind, "mutual")
		l.directed = l.directed || undirected || strings.EqualFold(kind, "directed")
	}
	l.entries = appendEdge(l.entries, edge, !undirected)
	return nil
}

func (l *edgeList) misfit(r *row, needed int) error {
	switch {
	case len(r.cells) > l.width:
		return atLine(r.line, "the row has %d cells where others have %d; a name that holds the separator needs quotes", len(r.cells), l.width)
	case r.padded < needed:
		return atLine(r.line, "the row has %d of the %d cells that a link needs; the file may be damaged or cut short", r.padded, needed)
	}
	return atLine(r.line, "one end of the link is empty")
}

// smallID returns the value of a whole number that could be a position, and otherwise -1.
func smallID(cell string) int {
	id := 0
	for i := range len(cell) {
		digit := cell[i] - '0'
		if digit > 9 || i == 9 {
			if id, ok := integer(cell); ok && id <= graph.MaxNodes {
				return int(id)
			}
			return -1
		}
		id = 10*id + int(digit)
	}
	return id
}

func (l *edgeList) network() (*network, error) {
	var net *network
	if l.names == nil {
		net = numberedNetwork(l.entries, l.highest)
	} else {
		if err := l.checkNames(); err != nil {
			return nil, err
		}
		net = sparseNetwork(0, asList, l.entries)
		net.sortNodes(l.names.names)
	}
	if l.directed {
		net.layout = asArcs
	}
	net.summed, net.undirected = l.banner.summed, l.banner.undirected
	return net, nil
}

// hashedIsLink reports whether a line such as #tag,a among the links has a link's shape, with a
// known node at one end and, at the other, none that it could be commenting out.
func (l *edgeList) hashedIsLink() bool {
	s := scanner{text: l.hashed.text, separator: l.grid.start.separator}
	known := func(name string) bool { _, found := l.names.index[name]; return found }
	below := l.titles != nil || l.hashed.line > l.grid.head[0].line
	return below && s.scan() && len(s.cells) == l.width && known(s.cell(1)) && !known(s.cell(0))
}

// checkNames refuses names that point to a misreading.
func (l *edgeList) checkNames() error {
	names := l.names.names
	lineOf := func(name string) int {
		s := l.grid.rows(l.skip)
		for s.scan() && s.cells[l.from] != name && s.cells[l.to] != name {
		}
		return s.line
	}
	if l.hashed.line > 0 && (slices.ContainsFunc(names, func(name string) bool { return name[0] == '#' }) || l.hashedIsLink()) {
		return atLine(l.hashed.line, "this could be a comment or a link; put a name that starts with # in quotes, and a space after the # of a comment")
	}
	const fewNames = 10 // among more numbers than this, a single word is a slip
	strays := slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, whole := integer(name); return whole })
	named := slices.ContainsFunc(strays, wordy)
	for _, name := range strays {
		if absent(name) && !named {
			return atLine(lineOf(name), "the node id %q is a missing value", name)
		}
		suspect := len(strays) == 1 && len(names) > fewNames || numeric(name) && hasDigit(name) && strings.ContainsAny(name, ".,")
		if suspect && l.options.Format == "" {
			return atLine(lineOf(name), "the node id %.40q is not a whole number; if it is a name, set format: edgelist", name)
		}
	}
	return nil
}

func (l *edgeList) describe(net *network) string {
	how := fmt.Sprintf("%d links between named nodes", l.rows)
	if net.firstID >= 0 {
		how = fmt.Sprintf("%d links between nodes numbered from %d", l.rows, net.firstID)
	} else if integers(net.labels) != nil {
		how = fmt.Sprintf("%d links between nodes whose ids have gaps and serve as labels", l.rows)
	}
	seen := map[string]string{}
	for _, label := range net.labels[:min(len(net.labels), 10_000)] {
		if other, found := seen[strings.ToLower(label)]; found {
			how += fmt.Sprintf(" (%q and %q are different nodes)", other, label)
			break
		}
		seen[strings.ToLower(label)] = label
	}
	if l.weight >= 0 {
		how += fmt.Sprintf(", with weights in column %d", l.weight+1)
	}
	return how
}
