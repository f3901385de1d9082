package read

import (
	"errors"
	"slices"
	"strings"
)

// The rows at the top of a grid decide how it is read: sampleRows of them, or fewer that are wide.
const (
	sampleRows     = 24
	sampleWideRows = 6
	wideRow        = 16 // cells
)

// A grid is delimited text whose separator is known.
type grid struct {
	start scanner
	head  []row // the first rows
	last  row
	whole bool // head holds every row
}

// newGrid finds the separator of text, which is fallback where no delimiter is in use.
func newGrid(text string, fallback byte) (*grid, error) {
	text = strings.TrimRight(text, "\x1a") // the end-of-file mark of DOS
	start := scanner{text: text}
	first, _, _ := strings.Cut(text, "\n")
	if hint := strings.Trim(first, "\"\r"); len(hint) >= 5 && strings.EqualFold(hint[:4], "sep=") {
		start.separator, start.at, start.passed = hint[4], len(first)+1, 1
	} else {
		start.separator = findSeparator(sampleLines(text), fallback)
	}
	return sampleGrid(start)
}

func sampleGrid(start scanner) (*grid, error) {
	g := &grid{start: start}
	s := g.rows(0)
	for wide := 0; len(g.head) < sampleRows && wide < sampleWideRows && s.scan(); {
		if g.head = append(g.head, s.clone()); len(s.cells) >= wideRow {
			wide++
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	if len(g.head) == 0 {
		return nil, errors.New("the file has no data")
	}
	g.last, g.whole = g.head[len(g.head)-1], s.at >= len(s.text)

	// A table may start at any column of a sheet, below titles that do not. An upper triangle only
	// seems to be indented.
	titles := max(0, slices.IndexFunc(g.head, func(r row) bool { return len(r.cells) > 1 || !wordy(r.cells[0]) }))
	indent, lastIndent := len(g.last.cells), slices.IndexFunc(g.last.cells, filled)
	for _, r := range g.head[titles:] {
		indent = min(indent, slices.IndexFunc(r.cells, filled))
	}
	if indent > 0 && (lastIndent == indent || lastIndent == indent+1 && len(g.last.cells) > indent+2) {
		start = *g.rows(titles)
		start.indent, start.cells = start.indent+indent, nil
		return sampleGrid(start)
	}
	return g, nil
}

// rows returns a scanner that has passed so many rows.
func (g *grid) rows(skip int) *scanner {
	s := g.start
	for range skip {
		s.scan()
	}
	return &s
}

// sampleLines returns the last few lines of data, which no title or header is likely to be among.
// Quoted text and NetworkX's dicts, which may hold any character, are cut out.
func sampleLines(text string) []string {
	const most, longest = 9, 1000
	var lines []string
	for text != "" && len(lines) < most {
		start := strings.LastIndexByte(text, '\n')
		line := strings.TrimRight(text[start+1:min(len(text), start+1+longest)], " \r")
		text = text[:max(start, 0)]
		if strings.TrimSpace(line) == "" || comment(strings.TrimSpace(line)) {
			continue
		}
		line, _, _ = strings.Cut(line, "{'")
		line, _, _ = strings.Cut(line, " # ")
		parts := strings.Split(line, `"`)
		for i := 1; i < len(parts); i += 2 {
			parts[i] = "q"
		}
		lines = append(lines, strings.Join(parts, ""))
	}
	return lines
}

func findSeparator(lines []string, fallback byte) byte {
	best, most := fallback, 0
	for _, separator := range []string{"\t", ";", "|", ","} {
		count := 0
		for _, line := range lines {
			if strings.Contains(line, separator) && (fallback != spaces || !spaced(line, separator)) {
				count++
			}
		}
		// A comma in one more line than the semicolon is a title's.
		if 3*count > len(lines) && (most == 0 || count > most+1 || count > most && separator != ",") {
			best, most = separator[0], count
		}
	}
	return best
}

// spaced reports whether a line is separated by spaces although it has the separator: they are
// mixed with its tabs, or its commas are all decimal.
func spaced(line, separator string) bool {
	switch separator {
	case "\t":
		for cell := range strings.SplitSeq(line, "\t") {
			if words := strings.Fields(cell); len(words) > 1 && !slices.ContainsFunc(words, wordy) {
				return true
			}
		}
	case ",":
		words := strings.Fields(line)
		return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool {
			return strings.Contains(word, ",") && (word[0] == ',' || word[len(word)-1] == ',' || wordy(word))
		})
	}
	return false
}

func wordy(cell string) bool { return !numeric(cell) }
