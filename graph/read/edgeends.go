package read

import (
	"slices"
	"strings"
)

// endHeadings are the titles that programs give to the two ends of a link.
var endHeadings = [][2]string{
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"},
	{"source", "destination"}, {"origin", "destination"}, {"sourceid", "targetid"}, {"sourcenode", "targetnode"},
	{"fromnode", "tonode"}, {"fromnodeid", "tonodeid"}, {"fromid", "toid"}, {"sender", "receiver"},
	{"row", "col"}, {"row", "column"}, {"pre", "post"}, {"endnodes1", "endnodes2"}, {"level0", "level1"},
}

// namedEnds returns the columns that a row calls the ends of a link.
func namedEnds(r row) (from, to int, ok bool) {
	if len(r.cells) > 64 || !slices.ContainsFunc(r.cells, wordy) {
		return 0, 0, false
	}
	titles := make([]string, len(r.cells))
	for i, cell := range r.cells {
		titles[i] = heading(cell)
	}
	for _, names := range endHeadings {
		if from, to := slices.Index(titles, names[0]), slices.Index(titles, names[1]); from >= 0 && to >= 0 {
			return from, to, true
		}
	}
	return 0, 0, false
}

// commonStem returns what two titles share if they make a pair, as roi1 and roi2 or u and v do.
func commonStem(first, second string) (stem string, paired bool) {
	a, b := heading(first), heading(second)
	if a == "" || len(a) != len(b) {
		return "", false
	}
	stem = a[:len(a)-1]
	return stem, strings.HasPrefix(b, stem) && slices.Contains([]string{"12", "ab", "ij", "uv"}, a[len(stem):]+b[len(stem):])
}

// findEnds chooses the columns of the two nodes. Where no title names them they are the first two,
// or those after a first column that cannot be one of them.
func (c *edgeColumns) findEnds(body []row, o *Options) error {
	var named bool
	if c.from, c.to, named = namedEnds(row{cells: c.titles}); named {
		return nil
	}
	c.from, c.to = 0, 1
	if c.indexed = c.width > 2 && c.startsWithIndex(body); c.indexed {
		c.from, c.to = 1, 2
	}
	if o.Format != "" {
		return nil
	}
	return c.checkSpareColumns(body)
}

// startsWithIndex reports whether the first of three or more columns is something other than a node.
func (c *edgeColumns) startsWithIndex(body []row) bool {
	if c.titles != nil {
		first := heading(c.titles[0])
		if first == "" && c.titles[1] != "" || slices.Contains([]string{"unnamed0", "index", "weight"}, first) {
			return true
		}
		_, leadingPair := commonStem(c.titles[0], c.titles[1])
		_, laterPair := commonStem(c.titles[1], c.titles[2])
		if laterPair && !leadingPair && numbering(column(body, 0)) >= 0 {
			return true
		}
	}
	return holdsWords(body, 1) && holdsWords(body, 2) && distinctIntegers(column(body, 0))
}

// checkSpareColumns refuses a later column of words that could be an end as well as the two chosen.
func (c *edgeColumns) checkSpareColumns(body []row) error {
	if c.titles == nil {
		if stem, paired := commonStem(body[0].cell(0), body[0].cell(1)); paired && stem != "" {
			return nil // a header that only the rest of the list can confirm
		}
	} else {
		// In Cytoscape's table of links, the column after the index is the kind of link, and never varies.
		constant := c.indexed && len(body) > 1 && len(slices.Compact(column(body, c.from))) == 1
		if !constant && holdsWords(body, c.from) == holdsWords(body, c.to) {
			return nil
		}
	}
	for spare := c.to + 1; spare < c.width; spare++ {
		almostNumber := body[0].cell(spare) != "" && allDigits(body[0].cell(spare)[:1]) // a spoilt weight, such as 20%
		if holdsWords(body, spare) && !almostNumber {
			return atLine(body[0].line, "column %d holds words too, so it is unclear which two columns are the nodes; title them source and target, "+
				"put names that hold spaces in quotes, or set format: edgelist to take columns %d and %d", spare+1, c.from+1, c.to+1)
		}
	}
	return nil
}

func holdsWords(rows []row, at int) bool {
	return !slices.ContainsFunc(column(rows, at), func(cell string) bool { return numeric(cell) || dict(cell) })
}
