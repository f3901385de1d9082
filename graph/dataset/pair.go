package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/runexp/runexp/internal/words"
)

// pairStack returns the row of each graph in a stack. The table may describe the whole stack, the
// graphs that a slice takes from it, or these among other subjects that the filter leaves out.
func (t *table) pairStack(stack stacking) ([]int, error) {
	var all, kept []int
	for row := range t.Rows {
		if all = append(all, row); t.kept[row] {
			kept = append(kept, row)
		}
	}
	for _, rows := range [][]int{all, kept} {
		if len(rows) == stack.size {
			selected := make([]int, len(stack.places))
			for i, place := range stack.places {
				selected[i] = rows[place-1]
			}
			return selected, nil
		}
		if len(rows) == len(stack.places) {
			return rows, nil
		}
	}
	return nil, fmt.Errorf("%s has %d rows for a stack of %d graphs; the rows follow the stack's order, so each graph needs one",
		t.path, len(all), stack.size)
}

// pairFiles returns the files that the filter keeps, and the row of each.
func (t *table) pairFiles(files []file) (kept []file, rows []int, err error) {
	id := t.id
	if id == noColumn {
		if id, err = t.evidentID(files); err != nil {
			return nil, nil, err
		}
	}
	rowOf, err := t.index(id)
	if err != nil {
		return nil, nil, err
	}
	fileOf := make([]string, len(t.Rows))
	var strays []file
	for _, f := range files {
		matches := match(f, rowOf)
		switch {
		case len(matches) == 0:
			strays = append(strays, f)
		case !slices.ContainsFunc(matches, func(row int) bool { return t.kept[row] }):
		case len(matches) > 1:
			return nil, nil, t.errorAt(matches[1], "%s matches both the id %q and, on line %d, %q; write the ids in full, as the file names have them",
				f.shown, t.Rows[matches[1]][id], t.Lines[matches[0]], t.Rows[matches[0]][id])
		case fileOf[matches[0]] != "":
			return nil, nil, t.errorAt(matches[0], "the id %q matches both %s and %s; narrow files to one of them, or give each a row with a longer id",
				t.Rows[matches[0]][id], fileOf[matches[0]], f.shown)
		default:
			fileOf[matches[0]] = f.shown
			kept, rows = append(kept, f), append(rows, matches[0])
		}
	}
	var idle []int
	for row := range t.Rows {
		if t.kept[row] && fileOf[row] == "" {
			idle = append(idle, row)
		}
	}
	if strays = t.withoutExcluded(strays, id); len(strays)+len(idle) > 0 {
		return nil, nil, t.unpaired(strays, idle, id)
	}
	return kept, rows, nil
}

// index maps each id to its row. An id may repeat where the filter keeps at most one of its rows.
func (t *table) index(id int) (map[string]int, error) {
	rowOf := make(map[string]int, len(t.Rows))
	for row, cells := range t.Rows {
		other, repeated := rowOf[cells[id]]
		switch {
		case cells[id] == "":
		case !repeated || !t.kept[other]:
			rowOf[cells[id]] = row
		case t.kept[row]:
			return nil, t.errorAt(row, "the id %q is also on line %d; remove one of the rows, or leave it out with subjects.where", cells[id], t.Lines[other])
		}
	}
	return rowOf, nil
}

// evidentID returns the column whose values match the most files, where no other pairs them differently.
func (t *table) evidentID(files []file) (int, error) {
	best, most, rival := noColumn, 0, noColumn
	var bestRows []int
	for column := range t.Header {
		rowOf, err := t.index(column)
		if err != nil {
			continue
		}
		var rows []int
		for _, f := range files {
			if matches := match(f, rowOf); len(matches) == 1 {
				rows = append(rows, matches[0])
			}
		}
		if count := len(slices.Compact(slices.Sorted(slices.Values(rows)))); count > most {
			best, most, rival, bestRows = column, count, noColumn, rows
		} else if count == most && !slices.Equal(rows, bestRows) {
			rival = column
		}
	}
	titled := slices.IndexFunc(t.Header, func(title string) bool {
		return slices.Contains([]string{"id", "participantid", "participant", "subjectid", "subject"}, plain(title))
	})
	switch {
	case titled != noColumn && (best == noColumn || t.Header[best] == ""):
		return titled, nil // its own faults make the clearest message
	case best == noColumn:
		return 0, fmt.Errorf("no column of %s has ids that match file names such as %s; set subjects.id to one of %s", t.path, files[0].name(), words.Some(t.Header, 10))
	case rival != noColumn:
		return 0, fmt.Errorf("the columns %q and %q of %s both match the file names; set subjects.id to one of them", t.Header[best], t.Header[rival], t.path)
	}
	return best, nil
}

// match returns the rows whose ids are a file's name, its stem or a run of whole tokens in the stem.
// An id that lies within a longer one that matches does not count.
func match(f file, rowOf map[string]int) []int {
	stem := f.stem()
	for _, whole := range []string{f.name(), stem} {
		if row, found := rowOf[whole]; found {
			return []int{row}
		}
	}
	var rows []int
	covered := 0
	for _, run := range tokenRuns(stem) {
		if row, found := rowOf[stem[run.start:run.end]]; found && run.end > covered {
			if covered = run.end; !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

type span struct {
	start, end int
}

// tokenRuns lists the runs of whole tokens in a name, from the left and the longest first.
func tokenRuns(name string) []span {
	var tokens, runs []span
	at := 0
	for token := range strings.FieldsFuncSeq(name, separates) {
		start := at + strings.Index(name[at:], token)
		at = start + len(token)
		tokens = append(tokens, span{start, at})
	}
	for i, first := range tokens {
		for _, last := range slices.Backward(tokens[i:]) {
			runs = append(runs, span{first.start, last.end})
		}
	}
	return runs
}

// findRun returns the first run of tokens in a file's stem whose key is among keys.
func findRun(f file, key func(string) string, keys map[string]string) (run string, found bool) {
	stem := f.stem()
	for _, s := range tokenRuns(stem) {
		if run = stem[s.start:s.end]; keys[key(run)] != "" {
			return run, true
		}
	}
	return stem, false
}

// withoutExcluded drops the files without a row that the filter leaves out by their id alone. Such a
// file's id is the part of its stem that looks like the table's ids but for its digits.
func (t *table) withoutExcluded(strays []file, id int) []file {
	if t.filter == nil {
		return strays
	}
	shape := func(id string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return '0'
			}
			return r
		}, id)
	}
	shapes := map[string]string{}
	for _, cells := range t.Rows {
		shapes[shape(cells[id])] = cells[id]
	}
	return slices.DeleteFunc(strays, func(f file) bool {
		own, _ := findRun(f, shape, shapes)
		kept, err := t.filter.keeps(func(name string) (string, bool) { return own, t.columns[name] == id })
		return err == nil && !kept
	})
}

// unpaired lists the files without a row and the rows without a file.
func (t *table) unpaired(strays []file, idle []int, id int) error {
	text := fmt.Sprintf("the files do not pair up with the column %q of %s:", t.Header[id], t.path)
	var names, ids []string
	for _, f := range strays {
		names = append(names, f.shown)
	}
	loose := map[string]string{}
	for _, row := range idle {
		ids = append(ids, fmt.Sprintf("%q (line %d)", t.Rows[row][id], t.Lines[row]))
		loose[essence(t.Rows[row][id])] = t.Rows[row][id]
	}
	if len(names) > 0 {
		text += "\n  files without a row: " + words.Some(names, 10)
	}
	if len(ids) > 0 {
		text += "\n  rows without a file: " + words.Some(ids, 10)
	}
	for _, f := range strays {
		if run, found := findRun(f, essence, loose); found {
			return fmt.Errorf("%s\n  ids match as text, letter case and leading zeros included, so %q is not %q; a spreadsheet strips the zeros unless the column is formatted as text",
				text, loose[essence(run)], run)
		}
	}
	return errors.New(text + "\n  add what is missing, narrow files, or leave these subjects out with subjects.where")
}
