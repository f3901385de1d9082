package read

import (
	"slices"
	"strings"

	"github.com/runexp/runexp/graph/read/internal/limit"
)

// Two separators that are not a character of the text.
const (
	spaces     = ' '  // any run of spaces and tabs
	wholeLines = '\n' // each line is one cell
)

// A scanner splits text into rows of cells. It skips comments and rows that are empty.
// Unlike encoding/csv it takes runs of spaces and any line length, and does not allocate.
type scanner struct {
	text      string
	separator byte
	indent    int // empty columns to the left of everything

	at, passed int // the next byte, and the lines before it
	row
	hashed hashedLine // the first such line that was passed
	err    error
}

// A hashedLine was skipped as a comment, but could start with a name such as #tag.
type hashedLine struct {
	line int
	text string // after the #
}

// A row is one line's cells, trimmed and unquoted, without the empty ones at its end.
type row struct {
	cells  []string
	padded int // the number of cells with those
	line   int
}

func (r row) clone() row {
	r.cells = slices.Clone(r.cells)
	return r
}

// cell returns a cell, or "" beyond the row's end.
func (r *row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// scan moves to the next row, which is valid until the call after.
func (s *scanner) scan() bool {
	for s.at < len(s.text) && s.err == nil {
		s.passed++
		s.line = s.passed
		if c := s.text[s.at]; (c < '0' || c > '9') && s.skipComment() {
			continue
		}
		s.split()
		cells := s.cells
		s.padded = len(cells)
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if s.cells = cells; len(cells) == 0 {
			continue
		}
		if s.indent > 0 {
			if len(cells) <= s.indent || slices.ContainsFunc(cells[:s.indent], filled) {
				s.err = atLine(s.line, "this row starts further left than the others")
				break
			}
			s.cells, s.padded = slices.Delete(cells, 0, s.indent), s.padded-s.indent
		}
		return s.err == nil
	}
	return false
}

// scanNumbers is the quick way through a row that is plain numbers from byte at on: it appends them
// to values and moves on. For any other row it does nothing, and returns false so that scan can be
// used. That includes decimal points, until the file has shown that they are that.
func (s *scanner) scanNumbers(at int, values []float64, points bool) ([]float64, bool) {
	text, separator := s.text, s.separator
	for s.indent == 0 && len(values) < limit.Columns {
		x, end, pointed := decimalAt(text, at)
		if end == at && at < len(text) && text[at] == ' ' {
			at++
			continue
		}
		if end > at {
			if values = append(values, x); pointed && !points {
				break
			}
			if end < len(text) && (text[end] == separator || text[end] == '\t' && separator == spaces) {
				at = end + 1
				continue
			}
		}
		return values, len(values) > 0 && s.endLine(end)
	}
	return values, false
}

// endLine moves to the next line, if this one ends at the given byte.
func (s *scanner) endLine(at int) bool {
	if at < len(s.text) && s.text[at] == '\r' {
		at++
	}
	if at >= len(s.text) || s.text[at] != '\n' {
		return false
	}
	s.passed++
	s.at, s.line = at+1, s.passed
	return true
}

func filled(cell string) bool { return cell != "" }

func (s *scanner) skipComment() bool {
	line, _, _ := strings.Cut(s.text[s.at:], "\n")
	text := strings.TrimLeft(line, " ")
	if !comment(text) {
		return false
	}
	if s.hashed.line == 0 && len(text) > 1 && text[0] == '#' && text[1] > '#' {
		s.hashed = hashedLine{s.line, text[1:]}
	}
	s.at += len(line) + 1
	return true
}

func comment(line string) bool {
	if strings.HasPrefix(line, "#") { // but not a spreadsheet's #N/A
		return !absent(line[:strings.IndexAny(line+" ", " \t\r,;|")])
	}
	return strings.HasPrefix(line, "%") || strings.HasPrefix(line, "//")
}

// split reads the cells up to the end of the line.
func (s *scanner) split() {
	text, at, separator, cells := s.text, s.at, s.separator, s.cells[:0]
	other := separator
	if separator == spaces {
		other = '\t'
	}
	for len(cells) < limit.Columns {
		for at < len(text) && (text[at] == ' ' || text[at] == '\t' && separator != '\t') {
			at++
		}
		start := at
		if at < len(text) && (text[at] == '"' || text[at] == '{' || text[at] == '#') {
			if cell, end, ok := s.unusualCell(at); ok {
				cells, at, start = append(cells, cell), end, -1
			}
		}
		if start >= 0 {
			for ; at < len(text); at++ {
				if c := text[at]; c == separator || c == '\n' || c == other {
					break
				}
			}
			cell := text[start:at]
			if len(cell) > 0 && (cell[len(cell)-1]-'!' > '~'-'!' || cell[0] > '~') {
				cell = strings.TrimSpace(cell)
			}
			if cell != "" || separator != spaces {
				cells = append(cells, cell)
			}
		}
		if at++; at > len(text) || text[at-1] == '\n' {
			s.at, s.cells = at, cells
			return
		}
	}
	s.cells, s.err = nil, atLine(s.line, "the line has more than %d cells, which is the limit", limit.Columns)
}

// unusualCell reads a quoted cell, or a Python dict or remark that takes the rest of the line.
// It returns where the cell's separator is.
func (s *scanner) unusualCell(at int) (cell string, end int, ok bool) {
	rest := s.text[at:]
	if rest[0] != '"' {
		remark := s.separator == spaces && strings.HasPrefix(rest, "# ")
		if !remark && !dict(rest) {
			return "", 0, false
		}
		line, _, _ := strings.Cut(rest, "\n")
		if remark {
			return "", at + len(line), true
		}
		return strings.TrimSpace(line), at + len(line), true
	}
	for end = 1; ; end++ {
		next := strings.IndexByte(rest[end:], '"')
		if next < 0 {
			s.err = atLine(s.line, "a quote is not closed")
			return "", len(s.text), true
		}
		if end += next + 1; end == len(rest) || rest[end] != '"' {
			break
		}
	}
	cell = rest[1 : end-1]
	s.passed += strings.Count(cell, "\n")
	ends := func(c byte) bool { return c == '\n' || c == s.separator || c == '\t' && s.separator == spaces }
	for ; end < len(rest) && !ends(rest[end]); end++ {
		if rest[end] > ' ' {
			s.err = atLine(s.line, "text follows a closing quote; a quote inside quotes is written twice")
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(cell, `""`, `"`)), at + end, true
}

// dict reports whether text starts as NetworkX writes a link's attributes.
func dict(text string) bool {
	return strings.HasPrefix(text, "{}") || strings.HasPrefix(text, "{'")
}
