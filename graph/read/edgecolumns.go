package read

import (
	"slices"
	"strconv"
	"strings"
)

// endsHeader returns the place of the first row that names the ends of a link, or -1. Among spaces
// it must be as wide as the data, or a title such as "from A to B" would pass.
func endsHeader(g *grid) int {
	return slices.IndexFunc(g.head[:min(len(g.head), titleRows)], func(r row) bool {
		_, _, named := namedEnds(r)
		spare := len(g.last.cells) - len(r.cells)
		return named && (g.start.separator != spaces || spare >= -1 && spare <= 1)
	})
}

// declaresEdges reports whether a header or a comment says that a grid is an edge list.
func declaresEdges(g *grid) bool {
	return endsHeader(g) >= 0 || readBanner(g.start.text).known
}

// A banner is what the comments at the top of a SNAP or KONECT file say.
type banner struct {
	known, konect        bool
	directed, undirected bool
	bipartite, summed    bool
	lines                int // of data, or 0 if not given
}

func readBanner(text string) (b banner) {
	for line := range strings.Lines(text[:min(len(text), 2048)]) {
		words := strings.Fields(strings.ToLower(strings.TrimLeft(line, "#%")))
		switch {
		case !comment(line):
			return b
		case len(words) < 2:
		case line[0] == '%' && slices.Contains([]string{"sym", "asym", "bip"}, words[0]):
			b.known, b.konect = true, true
			b.undirected, b.directed, b.bipartite = words[0] == "sym", words[0] == "asym", words[0] == "bip"
			b.summed = words[1] == "positive"
		case b.konect && len(words) == 3 && integers(words) != nil:
			b.lines, _ = strconv.Atoi(words[0])
		case words[0] == "directed" && (slices.Contains(words, "graph") || words[1] == "graph:"):
			b.directed = true
		case words[0] == "nodes:" && slices.Contains(words, "edges:"), words[0] == "fromnodeid":
			b.known = true
		}
	}
	return b
}

// titleRows is how many rows of titles may stand above a header.
const titleRows = 8

// edgeColumns says where an edge list keeps what. A column that it lacks is -1.
type edgeColumns struct {
	skip         int      // rows of titles and header
	titles       []string // nil without a header
	width        int
	from, to     int
	weight, kind int // kind is Gephi's Type: Directed or Undirected
	dicts        bool
	indexed      bool // the first column comes before the ends
}

func findEdgeColumns(g *grid, b banner, o *Options) (*edgeColumns, error) {
	c := &edgeColumns{to: 1, weight: -1, kind: -1}
	c.findHeader(g, o)
	if c.skip == len(g.head) {
		return nil, atLine(g.last.line, "there is a header but no links")
	}
	body := g.head[c.skip:]
	c.dicts = dict(body[0].cells[len(body[0].cells)-1])
	if c.titles == nil {
		for _, r := range body {
			c.width = max(c.width, len(r.cells))
		}
		onlyTitles := len(body) == 1 && c.width > 2 && wordy(body[0].cells[2]) && !c.dicts
		if (c.width > widestBareList || onlyTitles) && o.Format == "" && o.Weight == "" {
			return nil, atLine(body[0].line, "rows of %d cells, not all of them numbers, are no matrix; an edge list so wide needs a header such as source,target", c.width)
		}
	} else {
		if !slices.ContainsFunc(body, func(r row) bool { return len(r.cells) != len(c.titles)+1 }) && distinctIntegers(column(body, 0)) && c.titles[0] != "" {
			c.titles = slices.Insert(slices.Clone(c.titles), 0, "") // R gives its row names no title
		}
		c.width = len(c.titles)
		c.kind = slices.IndexFunc(c.titles, func(title string) bool { return heading(title) == "type" })
	}
	if err := c.findEnds(body, o); err != nil || c.dicts {
		return c, err
	}
	return c, c.findWeight(body, b, o)
}

func column(rows []row, at int) []string {
	cells := make([]string, len(rows))
	for i := range rows {
		cells[i] = rows[i].cell(at)
	}
	return cells
}

// findHeader passes the rows at the top that cannot be links, and takes the last for the header.
func (c *edgeColumns) findHeader(g *grid, o *Options) {
	if at := endsHeader(g); at >= 0 && (o.Header == nil || *o.Header) {
		c.skip, c.titles = at+1, g.head[at].cells
		return
	}
	for i, r := range g.head[:min(len(g.head)-1, titleRows)] {
		below := g.head[max(i+1, len(g.head)/2):]
		title := len(r.cells) == 1 && wordy(r.cells[0])
		if !title && !standsOut(r, below) {
			break
		}
		c.skip, c.titles = i+1, nil
		if width := len(g.last.cells); !title && (len(r.cells) >= width-1 && g.start.separator != spaces || len(r.cells) == width) {
			c.titles = r.cells
		}
	}
	if o.Header != nil && *o.Header && c.titles == nil {
		c.titles = g.head[c.skip].cells
		c.skip++
	}
}

// standsOut reports whether a row has titles where the rows below it have numbers.
func standsOut(r row, below []row) bool {
	if numbering(r.cells) == 0 && len(r.cells) > 1 { // pandas' default titles
		return !slices.ContainsFunc(slices.Concat(column(below, 0), column(below, 1)), numeric)
	}
	if r.cells[0] == "" && len(r.cells) == 3 && r.cells[1] == "" { // and those of a stacked matrix
		return below[0].cells[0] != ""
	}
	if r.cells[0] == "" {
		return below[0].cells[0] != "" && distinctIntegers(column(below, 0))
	}
	if !wordy(r.cells[0]) || !wordy(r.cell(1)) {
		return false
	}
	for i, cell := range r.cells {
		under := column(below, i)
		if wordy(cell) && slices.ContainsFunc(under, filled) && !slices.ContainsFunc(under, wordy) && (i >= 2 || !slices.ContainsFunc(column(below, 1-i), wordy)) {
			return true
		}
	}
	return false
}

func (c *edgeColumns) findWeight(body []row, b banner, o *Options) error {
	var names []string
	var columns []int
	for i := range c.width {
		name, cells := strconv.Itoa(i+1), column(body, i)
		if c.titles != nil {
			name = c.titles[i]
		}
		numbers := slices.ContainsFunc(cells, func(cell string) bool { return numeric(cell) && !absent(cell) })
		numbers = numbers && !(c.indexed && i == 0) || c.titles == nil && i == c.to+1 && slices.ContainsFunc(cells, hasDigit)
		if i != c.from && i != c.to && (numbers || heading(name) == "weight" || name == o.Weight) {
			names, columns = append(names, name), append(columns, i)
		}
	}
	if o.Weight == "" && len(columns) > 0 {
		third := columns[len(columns)-1] == c.to+1 && c.width == c.to+2
		switch {
		case b.konect && c.width > 2:
			c.weight = 2 // a fourth column is a time
			return nil
		case third && !notWeights(names[len(names)-1]):
			c.weight = c.to + 1
			return nil
		}
	}
	at, err := chooseWeight(names, o)
	if err == nil && at >= 0 {
		c.weight = columns[at]
	}
	return err
}

func hasDigit(cell string) bool { return strings.ContainsAny(cell, "0123456789") }

// notWeights reports whether a column's title shows it to hold something other than strengths.
func notWeights(title string) bool {
	return slices.Contains([]string{"id", "edgeid", "key", "label", "type", "time", "timestamp", "t", "date", "year",
		"layer", "subject", "group", "p", "pvalue", "length", "distance"}, heading(title))
}
