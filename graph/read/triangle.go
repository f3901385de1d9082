package read

import (
	"math"
	"slices"
	"strconv"
)

// triangle fills in a matrix of which the rows give one triangle, each a value longer or shorter
// than the last. It returns "" for rows of any other shape.
func (m *textMatrix) triangle() (form string, err error) {
	if m.rowLabels != nil && len(m.rows) > 2 && len(m.rows[0].values) == 0 && len(m.rows[1].values) == 1 {
		// The first row is only a number for a label, and joins the rows of words above.
		m.above, m.rows, m.rowLabels = append(m.above, row{cells: m.rowLabels[:1]}), m.rows[1:], m.rowLabels[1:]
	}
	steps := m.steps()
	count := len(steps)
	lower, upper := count > 1 && count == len(m.rows), count > 1
	for i, values := range steps {
		lower = lower && len(values) == i+1 && len(m.rows[i].values) == i+1
		upper = upper && len(values) == count-i
	}
	if count == 2 && m.rows[1].padded == 2 && len(m.rows[1].values) == 1 { // only the diagonal is empty
		upper = false
	}
	if !lower && !upper {
		return "", nil
	}
	size, err := m.triangleSize(steps, lower)
	if err != nil {
		return "", err
	}

	// Without its diagonal, a triangle has no first or no last row.
	form, shift := "triangle with its diagonal", size-count
	m.rows = m.rows[:count]
	for i, values := range steps {
		if lower {
			m.rows[i].values = widen(values, 0, size)
		} else {
			m.rows[i].values = widen(values, i+shift, size)
		}
	}
	if shift == 1 {
		form = "triangle without its diagonal"
		empty := matrixRow{values: widen(nil, 0, size), line: m.rows[0].line}
		if lower {
			m.rows = slices.Insert(m.rows, 0, empty)
		} else {
			m.rows = append(m.rows, empty)
		}
		if label := m.bareLabel(); lower && m.rowLabels != nil && label != "" {
			m.rowLabels = slices.Insert(m.rowLabels, 0, label)
		} else if len(m.rowLabels) != size {
			m.rowLabels = nil
		}
	}
	for i, r := range m.rows {
		for j := range i {
			if lower {
				m.rows[j].values[i] = r.values[j]
			} else {
				r.values[j] = m.rows[j].values[i]
			}
		}
	}
	return form, nil
}

// steps returns each row's values from the first that is not an empty cell, if the rows are
// indented as an upper triangle is. A last row that is only a label is left out.
func (m *textMatrix) steps() [][]float64 {
	var steps [][]float64
	indented := len(m.rows) > 1 && (m.rows[1].blank > 0 || m.rowLabels == nil && m.rows[1].lead == "")
	for _, r := range m.rows {
		blank := r.blank
		if m.rowLabels == nil && r.lead == "" {
			blank++
		} else if m.rowLabels == nil {
			blank = 0
		}
		if indented {
			r.values = r.values[blank:]
		}
		steps = append(steps, r.values)
	}
	if last := len(steps) - 1; len(steps[last]) == 0 {
		return steps[:last]
	}
	return steps
}

// bareLabel returns a lone cell just above the rows: a title, or the label of a row with no values.
func (m *textMatrix) bareLabel() string {
	if n := len(m.above); n > 0 && len(m.above[n-1].cells) == 1 {
		return m.above[n-1].cells[0]
	}
	return ""
}

// triangleSize works out whether a triangle has its diagonal, and so how many nodes there are.
func (m *textMatrix) triangleSize(steps [][]float64, lower bool) (int, error) {
	count := len(steps)
	if !lower && (len(m.rows) > count || len(m.rows[0].values) > count) {
		return count + 1, nil
	}
	labels := len(m.header)
	if labels > 0 && m.rowLabels != nil && !slices.Contains(m.rowLabels, m.header[0]) && (m.header[0] == "" || m.header[0] != m.bareLabel()) {
		labels-- // the corner
	}
	told, _ := m.options.nodeCount()
	for _, size := range []int{labels, told} {
		if size == count || size == count+1 {
			return size, nil
		}
	}
	diagonal, even := evenDiagonal(count, func(i int) float64 {
		if lower {
			return steps[i][i]
		}
		return steps[i][0]
	})
	binary := !slices.ContainsFunc(steps, func(values []float64) bool {
		return slices.ContainsFunc(values, func(x float64) bool { return x != 0 && x != 1 })
	})
	padded := m.rows[0].padded
	boxed := padded == m.rows[count-1].padded
	switch {
	case boxed && padded == count:
		return count, nil
	case boxed && padded == count+1 && !even:
		return count + 1, nil
	case !boxed && even && (diagonal != 1 || !binary):
		return count, nil
	case m.rowLabels != nil && (!lower || m.bareLabel() == ""):
		return count, nil
	case m.rowLabels != nil && !even:
		return count + 1, nil
	}
	return 0, ask("nodes", []string{strconv.Itoa(count + 1), strconv.Itoa(count)},
		"this triangle has %d nodes if it leaves out the diagonal, and %d if not", count+1, count)
}

// evenDiagonal reports whether values are all 0, all 1 or all missing, as a diagonal's usually are.
func evenDiagonal(count int, at func(i int) float64) (value float64, even bool) {
	value = at(0)
	for i := range count {
		if x := at(i); missing(x) != missing(value) || math.Abs(x-value) > roundingNoise {
			return value, false
		}
	}
	if math.Abs(value-1) <= roundingNoise {
		value = 1
	}
	return value, value == 0 || value == 1 || missing(value)
}
