package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/param"
)

const noColumn = -1

// table is a subjects table with the keys that say how to use it.
type table struct {
	*read.Sheet
	path      string
	id, group int // columns, or noColumn
	labels    map[string]string
	filter    *filter
	columns   map[string]int // those that the filter names
	kept      []bool         // by row
}

func openTable(path string, s *Subjects) (*table, error) {
	sheet, err := read.Table(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("subjects: %s", explainAbsence(path))
	}
	if err != nil {
		return nil, fmt.Errorf("subjects: %w", err)
	}
	if len(sheet.Rows) == 0 {
		return nil, fmt.Errorf("subjects: %s has a header but no rows", path)
	}
	for _, row := range sheet.Rows {
		for i, cell := range row {
			row[i] = strings.TrimSpace(cell)
		}
	}
	t := &table{Sheet: sheet, path: path, labels: s.Labels, kept: slices.Repeat([]bool{true}, len(sheet.Rows))}
	if t.id, err = t.column("id", s.ID); err != nil {
		return nil, err
	}
	if t.group, err = t.column("group", s.Group); err != nil {
		return nil, err
	}
	if s.Where != "" {
		err = t.applyFilter(s.Where)
	}
	return t, err
}

// column finds the column that a key names: as written, or else whatever its case, spaces and punctuation.
func (t *table) column(key, name string) (int, error) {
	if name == "" {
		return noColumn, nil
	}
	if exact := slices.Index(t.Header, name); exact >= 0 {
		return exact, nil
	}
	found := noColumn
	for i, title := range t.Header {
		if title == "" || plain(title) != plain(name) {
			continue
		}
		if found != noColumn {
			return 0, fmt.Errorf("subjects.%s: %q could be the column %q or %q of %s; write it exactly", key, name, t.Header[found], title, t.path)
		}
		found = i
	}
	if found != noColumn {
		return found, nil
	}
	cure := param.Suggest(name, slices.DeleteFunc(slices.Clone(t.Header), func(title string) bool { return title == "" }))
	if key == "where" && slices.ContainsFunc(t.Rows, func(row []string) bool { return slices.Contains(row, name) }) {
		cure = fmt.Sprintf("to mean the text, put it in quotes: %q", name)
	}
	return 0, fmt.Errorf("subjects.%s: %s has no column %q; %s", key, t.path, name, cure)
}

// plain keeps the letters and digits of a name, in lower case.
func plain(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), separates), "")
}

// separates reports whether a character stands between the tokens of a name.
func separates(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

func (t *table) applyFilter(source string) (err error) {
	if t.filter, err = compileFilter(source); err != nil {
		return err
	}
	t.columns = map[string]int{}
	for _, name := range t.filter.columns {
		if t.columns[name], err = t.column("where", name); err != nil {
			return err
		}
	}
	for i, row := range t.Rows {
		if t.kept[i], err = t.filter.keeps(func(name string) (string, bool) { return row[t.columns[name]], true }); err != nil {
			return t.errorAt(i, "subjects.where: %w", err)
		}
	}
	if !slices.Contains(t.kept, true) {
		return fmt.Errorf("subjects.where is false for all %d rows of %s", len(t.Rows), t.path)
	}
	return nil
}

func (t *table) errorAt(row int, format string, args ...any) error {
	return fmt.Errorf("%s: line %d: %w", t.path, t.Lines[row], fmt.Errorf(format, args...))
}

// annotate gives each member its row and group, drops those that the filter leaves out, and names the groups.
func (t *table) annotate(members []Member, rows []int) (kept []Member, groups []string, err error) {
	names := newGroupNames(t.labels)
	for i, m := range members {
		row := rows[i]
		if !t.kept[row] {
			continue
		}
		m.Columns = make(map[string]string, len(t.Header))
		for column, title := range t.Header {
			if title != "" {
				m.Columns[title] = t.Rows[row][column]
			}
		}
		if t.group != noColumn {
			value, title := t.Rows[row][t.group], t.Header[t.group]
			if value == "" {
				return nil, nil, t.errorAt(row, "subject %s has no %s; fill it in, or leave such subjects out with where: %s != nil", m.ID, title, plain(title))
			}
			if m.Group, err = names.of(value); err != nil {
				return nil, nil, t.errorAt(row, "column %s %w", title, err)
			}
			groups = append(groups, m.Group)
		}
		kept = append(kept, m)
	}
	if len(kept) == 0 {
		return nil, nil, fmt.Errorf("subjects.where leaves out all %d graphs", len(members))
	}
	slices.Sort(groups)
	return kept, slices.Compact(groups), nil
}

// groupNames turns the values of the group column into names, and never lets one group pass as two.
type groupNames struct {
	labels map[string]string
	loose  map[string]string // the labels, by the essence of their values
	first  map[string]string // the first value without a label, by its essence
}

func newGroupNames(labels map[string]string) *groupNames {
	g := &groupNames{labels: labels, loose: map[string]string{}, first: map[string]string{}}
	for _, value := range slices.Sorted(maps.Keys(labels)) {
		if other, taken := g.loose[essence(value)]; taken && other != labels[value] {
			g.loose[essence(value)] = "" // these labels tell spellings apart, so no third one is guessed
		} else {
			g.loose[essence(value)] = labels[value]
		}
	}
	for _, name := range slices.Sorted(maps.Values(labels)) {
		g.first[essence(name)] = name
	}
	return g
}

func (g *groupNames) of(value string) (string, error) {
	key := essence(value)
	if name := cmp.Or(g.labels[value], g.loose[key]); name != "" {
		return name, nil
	}
	first := cmp.Or(g.first[key], value)
	if first != value {
		return "", fmt.Errorf("has %q, which would be another group than %q; spell them alike, or give both a name in subjects.labels", value, first)
	}
	g.first[key] = value
	return value, nil
}

// essence returns what is left of a value apart from its case, its spacing and the spelling of a number.
func essence(value string) string {
	if x, ok := number(value); ok {
		return strconv.FormatFloat(x+0, 'g', -1, 64)
	}
	return strings.Join(strings.Fields(strings.ToLower(value)), "")
}

// number reads a cell as a finite number. Word processors write a minus sign as U+2212.
func number(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64)
	return x, err == nil && x-x == 0
}
