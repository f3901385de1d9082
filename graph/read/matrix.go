package read

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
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
		m.room = allocate[float64](max(width, min(width*width, (len(s.text)-s.at)/2, 1<<24)))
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

func leads(rows []matrixRow) []string {
	cells := make([]string, len(rows))
	for i, r := range rows {
		cells[i] = r.lead
	}
	return cells
}

// findHeader takes the column labels from the last row of words, or from the first row of numbers
// where that cannot be data.
func (m *textMatrix) findHeader(separator byte) error {
	told := m.options.Header
	if told != nil && !*told {
		return nil
	}
	for _, r := range slices.Backward(m.above) {
		titled := separator == spaces && len(r.cells) != m.width() && len(r.cells) != len(m.rows)
		if len(r.cells) > 1 && !titled && (len(r.cells) > 2 || m.width() <= 3) {
			m.header = r.cells
			return nil
		}
	}
	labelled, err := m.startsWithLabels()
	if told != nil || labelled {
		if len(m.rows) == 1 {
			return errors.New("there is a header but no matrix")
		}
		m.header, m.rows, m.above = m.firstRow.cells, m.rows[1:], nil
		return nil
	}
	return err
}

// startsWithLabels reports whether the first row of numbers is a header.
func (m *textMatrix) startsWithLabels() (bool, error) {
	first, rest := m.firstRow.cells, m.rows[1:]
	if len(rest) < 2 || !distinctIntegers(first[1:]) {
		return false, nil
	}
	side, corner := leads(rest), first[0]
	switch {
	case len(first) == len(rest) && distinctIntegers(first) && len(rest[0].values) > len(first):
		return sameLabels(first, side) || slices.ContainsFunc(side, wordy), nil // R leaves out the corner
	case len(first) == len(rest) && distinctIntegers(first):
		return numbering(first) >= 0 || symmetricRows(rest, 0), nil
	case len(first) != len(rest)+1:
		return false, nil
	case slices.ContainsFunc(side, wordy):
		return !slices.ContainsFunc(side, numeric) || corner == "", nil
	case wordy(corner):
		return distinctIntegers(side), nil
	case !sameLabels(first[1:], side):
		return corner == "" && numbering(first[1:]) >= 0 && distinctIntegers(side), nil
	}
	// The first row repeats the first column, as both labels and a symmetric matrix do.
	const byChance = 5 // so few weights may well count 1, 2, 3 …
	blankDiagonal := len(rest[0].values) < 2 || missing(rest[0].values[1])
	if missing(m.rows[0].values[0]) && !blankDiagonal {
		return true, nil
	}
	if numbering(side) >= 0 && (corner == "" || len(side) > byChance) {
		return false, ask("header", []string{"true", "false"}, "line %d and the first column could be node numbers or weights", m.rows[0].line)
	}
	return false, nil
}

// findRowLabels takes the first column for labels where it cannot be data.
func (m *textMatrix) findRowLabels() {
	side := leads(m.rows)
	wide := m.width() == len(side)+1
	var labelled bool
	switch {
	case slices.ContainsFunc(side, wordy):
		labelled = m.width() != len(side) || !slices.ContainsFunc(side, numeric)
	case m.header != nil && m.header[0] == "":
		labelled = true
	case wide && distinctIntegers(side):
		// A matrix that has lost its last row is as wide, so the rest must look right.
		_, even := evenDiagonal(len(side), func(i int) float64 { return widen(m.rows[i].values, 0, len(side)+1)[i+1] })
		labelled = len(m.header) >= len(side) && sameLabels(m.header[len(m.header)-len(side):], side) ||
			(len(side) > 2 || m.header != nil) && (symmetricRows(m.rows, 1) || even && numbering(side) >= 0)
	}
	if !labelled {
		return
	}
	m.rowLabels = side
	for i := range m.rows {
		m.rows[i].values = m.rows[i].values[1:]
		m.rows[i].padded--
	}
}

// symmetricRows reports whether rows are a symmetric matrix or a triangle after skip columns.
func symmetricRows(rows []matrixRow, skip int) bool {
	if slices.ContainsFunc(rows, func(r matrixRow) bool { return len(r.values) != skip+len(rows) }) {
		return false
	}
	pairs := denseNetwork(len(rows), func(row, column int) float64 { return rows[row].values[skip+column] }).densePairs()
	return pairs.mostAsymmetric() < 0 || pairs.triangular()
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

// labels returns the nodes' names, having put the columns in the order of the rows.
func (m *textMatrix) labels(separator byte) ([]string, error) {
	size := len(m.rows)
	switch {
	case len(m.header) == size+1 && m.rowLabels != nil:
		m.header = m.header[1:]
	case m.header != nil && len(m.header) != size && separator != spaces:
		return nil, fmt.Errorf("the header has %d labels for %d columns; if it is a title, set header: false", len(m.header), size)
	case len(m.header) != size:
		m.header = nil
	}
	rows, columns := canonical(m.rowLabels), canonical(m.header)
	switch {
	case rows != nil && columns != nil && !slices.Equal(rows, columns) && sameLabels(rows, columns):
		position := positions(columns)
		for i, r := range m.rows {
			m.rows[i].values = make([]float64, size)
			for j, label := range rows {
				m.rows[i].values[j] = r.values[position[label]]
			}
		}
	case rows == nil || placeholders(rows) && columns != nil:
		rows = columns
	case columns != nil && !placeholders(columns):
		for i := range rows {
			if rows[i] != columns[i] && mangled(rows[i]) != mangled(columns[i]) {
				return nil, atLine(m.rows[i].line, "row %d is labelled %q but column %[1]d %[3]q; rows and columns must name the same nodes", i+1, rows[i], columns[i])
			}
		}
	}
	if placeholders(rows) {
		return nil, nil
	}
	if at := slices.Index(rows, ""); at >= 0 {
		return nil, fmt.Errorf("node %d has no label, though others have", at+1)
	}
	position := positions(rows)
	for i, label := range rows {
		if position[label] != i {
			return nil, fmt.Errorf("nodes %d and %d are both labelled %.40q; give each a name of its own", i+1, position[label]+1, label)
		}
	}
	return rows, nil
}

// placeholders reports whether labels only count: 0, 1, 2 …, or V1, V2 … as R, MATLAB and Excel make up.
func placeholders(labels []string) bool {
	counts := func(prefix string) bool { return countsFrom(labels, prefix, 1) }
	return numbering(labels) >= 0 || slices.ContainsFunc([]string{"V", "X", "Var", "Column"}, counts)
}

// mangled reduces a label to what survives when R or MATLAB make a column's name of it.
func mangled(label string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ._-()/", r) {
			return -1
		}
		return r
	}, strings.ToLower(label)), "x")
}
