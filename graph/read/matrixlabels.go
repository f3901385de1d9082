package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// byChance is how many weights may well count 1, 2, 3 … without being labels.
const byChance = 5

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
	case len(first) > 2 && len(rest[0].values) == 1 && len(rest[1].values) == 2: // a lower triangle follows
		return distinctIntegers(first) || len(first) == len(rest)+1, nil
	case len(first) == len(rest)+1 && corner != "" && rest[0].lead == "" && rest[1].blank == 1 && distinctIntegers(first):
		// An upper triangle follows, which lacks its diagonal if this row is not part of it.
		_, even := evenDiagonal(len(first), func(i int) float64 { return m.rows[i].at(i) })
		return !even || numbering(first) >= 0 && len(first) > byChance, nil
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
	counts := numbering(side) >= 0 && len(side) > byChance
	holed := missing(rest[0].at(2)) != missing(rest[1].at(1))
	if missing(m.rows[0].values[0]) && (!missing(rest[0].at(1)) || holed || counts) {
		return true, nil
	}
	if corner == "" || counts {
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
	case len(side) > 2 && len(m.rows[0].values) == 1 && m.rows[0].padded == len(side)+1 && distinctIntegers(side):
		// A lower triangle without its diagonal starts with an empty row, or else with a label.
		labelled = m.rows[0].line == 1 || numbering(side) >= 0 && len(side) > byChance
	case wide && distinctIntegers(side):
		// A matrix that has lost its last row is as wide, so the rest must look right.
		_, even := evenDiagonal(len(side), func(i int) float64 { return m.rows[i].at(i + 1) })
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
