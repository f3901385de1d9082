package read

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	formats["matrix"] = gridFormat(parseMatrix)
}

// A textMatrix is a grid's rows of numbers, while it is worked out which of them are labels.
type textMatrix struct {
	above     []row // titles, and perhaps a header
	rows      []matrixRow
	firstRow  row // the cells of rows[0]
	header    []string
	rowLabels []string
	options   *Options
	room      []float64
}

type matrixRow struct {
	lead   string    // the first cell, which may be a label
	values []float64 // NaN for a lead that is no number
	padded int
	blank  int // empty cells at the start, not counting the lead
	line   int
}

// at returns a value, or NaN beyond the row's end.
func (r *matrixRow) at(column int) float64 {
	if column < len(r.values) {
		return r.values[column]
	}
	return math.NaN()
}

func parseMatrix(g *grid, o *Options) (*reading, error) {
	if o.Weight != "" {
		return nil, errors.New("weight chooses a column of an edge list, and a matrix has none to choose; binary drops its weights")
	}
	m := &textMatrix{options: o}
	if err := m.scan(g); err != nil {
		return nil, err
	}
	if err := m.findHeader(g.start.separator); err != nil {
		return nil, err
	}
	m.findRowLabels()
	form, err := m.square()
	if err != nil {
		return nil, err
	}
	labels, err := m.labels(g.start.separator)
	if err != nil {
		return nil, err
	}
	values := make([][]float64, len(m.rows))
	for i, r := range m.rows {
		values[i] = r.values
	}
	net := denseNetwork(len(values), func(row, column int) float64 { return values[row][column] })
	net.labels = labels

	how := fmt.Sprintf("a %d×%[1]d %s", net.nodes, form)
	switch {
	case m.header != nil && m.rowLabels != nil:
		how += " with row and column labels"
	case m.header != nil:
		how += " with column labels"
	case m.rowLabels != nil:
		how += " with row labels"
	}
	found := single(net, how)
	found.format = "matrix"
	return found, nil
}

// scan parses every row. Those with words beyond their first cell may only stand at the top.
func (m *textMatrix) scan(g *grid) error {
	numbers := decimals{option: m.options.Decimal}
	s := g.rows(0)
	for {
		r, ok := m.quickRow(s, &numbers)
		if !ok {
			if !s.scan() {
				break
			}
			if len(m.rows) == 0 && (slices.ContainsFunc(s.cells[1:], wordy) || len(s.cells) == 1 && wordy(s.cells[0])) {
				if m.above = append(m.above, s.clone()); len(m.above) > sampleRows {
					break
				}
				continue
			}
			var err error
			if r, err = m.parseRow(&s.row, &numbers); err != nil {
				return err
			}
		}
		if m.rows = append(m.rows, r); len(m.rows) > len(r.values)+len(m.rows[0].values)+sampleRows {
			return atLine(s.line, "there are more rows than a matrix of this width can have; if this is an edge list, set format: edgelist")
		}
	}
	if s.err != nil {
		return s.err
	}
	if len(m.rows) == 0 {
		last := m.above[len(m.above)-1]
		column := 0
		if len(last.cells) > 1 {
			column = 1 + slices.IndexFunc(last.cells[1:], wordy)
		}
		return notANumber(last.line, column, last.cells[column])
	}
	return numbers.settled(s.separator)
}

func (m *textMatrix) parseRow(cells *row, numbers *decimals) (matrixRow, error) {
	if len(m.rows) == 0 {
		m.firstRow = cells.clone()
	}
	r := matrixRow{lead: cells.cells[0], values: make([]float64, len(cells.cells)), padded: cells.padded, line: cells.line}
	r.blank = max(0, slices.IndexFunc(cells.cells[1:], filled))
	for i, cell := range cells.cells {
		var ok bool
		if r.values[i], ok = numbers.parse(cell, r.line); !ok && i > 0 {
			return r, notANumber(r.line, i, cell)
		}
	}
	return r, nil
}

// quickRow takes the next row if it is as wide as a full first row, and plain numbers after its lead.
func (m *textMatrix) quickRow(s *scanner, numbers *decimals) (matrixRow, bool) {
	if len(m.rows) == 0 || len(m.rows[0].values) < wideRow || s.at >= len(s.text) {
		return matrixRow{}, false
	}
	start := len(s.text) - len(strings.TrimLeft(s.text[s.at:], " "))
	end := start + strings.IndexAny(s.text[start:], string([]byte{s.separator, '\t', '\n', '"', '{', '#', '%', '/'}))
	if end <= start || s.text[end] != s.separator {
		return matrixRow{}, false
	}
	before := *s
	width := len(m.rows[0].values)
	if cap(m.room) < width { // for the rows to come, as far as the text can hold them
		m.room = buffer.Empty[float64](max(width, min(width*width, (len(s.text)-s.at)/2, 1<<24)))
	}
	values, ok := s.scanNumbers(end+1, m.room[:1:width], numbers.pointed())
	if !ok || len(values) != width {
		*s = before
		return matrixRow{}, false
	}
	m.room = m.room[width:width]
	lead := strings.TrimSpace(s.text[start:end])
	values[0], _ = numbers.parse(lead, s.line)
	return matrixRow{lead: lead, values: values, padded: len(values), line: s.line}, true
}

func notANumber(line, column int, cell string) error {
	return fmt.Errorf("line %d, column %d: %.40q is not a number", line, column+1, cell)
}

func (m *textMatrix) width() (width int) {
	for _, r := range m.rows {
		width = max(width, len(r.values))
	}
	return width
}

// square makes the rows a full matrix, with NaN in empty cells, and says what form they had.
func (m *textMatrix) square() (form string, err error) {
	if m.rowLabels == nil {
		for _, r := range m.rows {
			if wordy(r.lead) {
				return "", notANumber(r.line, 0, r.lead)
			}
		}
	}
	if form, err := m.triangle(); form != "" || err != nil {
		return form, err
	}
	size, width := len(m.rows), m.width()
	for _, r := range m.rows {
		if r.padded < width {
			return "", atLine(r.line, "the row has %d values where others have %d; the file may be damaged or cut short", len(r.values), width)
		}
	}
	if width > size || slices.ContainsFunc(m.rows, func(r matrixRow) bool { return r.padded < size }) || width < size-1 || size < 2 {
		if n := len(m.above); n > 0 && size == width-1 { // a slip in the first row made it look like a header
			top := m.above[n-1]
			if words := slices.DeleteFunc(slices.Clone(top.cells[1:]), numeric); len(words) == 1 && len(top.cells) >= width {
				return "", notANumber(top.line, 1+slices.Index(top.cells[1:], words[0]), words[0])
			}
		}
		return "", fmt.Errorf("lines %d to %d hold %d rows of %d values, which is not a square matrix; the file may be cut short",
			m.rows[0].line, m.rows[size-1].line, size, width)
	}
	for i := range m.rows {
		m.rows[i].values = widen(m.rows[i].values, 0, size)
	}
	return "matrix", nil
}

// widen places values at a column of a row that is otherwise NaN.
func widen(values []float64, column, size int) []float64 {
	if len(values) == size {
		return values
	}
	wide := slices.Repeat([]float64{math.NaN()}, size)
	copy(wide[column:], values)
	return wide
}
