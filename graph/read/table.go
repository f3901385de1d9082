package read

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Sheet is a table of text.
type Sheet struct {
	Header []string
	Rows   [][]string // each as long as Header; a missing value, such as n/a, is ""
	Lines  []int      // where each row is in the file, from 1
}

// Table reads a CSV, TSV or xlsx table with a header. It passes over titles, comments and empty
// rows. Cells stay text, leading zeros included, but decimal commas become points.
func Table(path string) (*Sheet, error) {
	sheet, err := readTable(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sheet, nil
}

func readTable(path string) (*Sheet, error) {
	src, err := load(path)
	if err != nil {
		return nil, err
	}
	return parseTable(src)
}

// tableGrid opens a table, in which a space may be part of a cell.
func tableGrid(src *source) (*grid, error) {
	if isWorkbook(src) {
		sheets, err := worksheets(src, true)
		if err != nil {
			return nil, err
		}
		return tabular(sheets)[0].grid()
	}
	if err := refuseForeign(src); err != nil {
		return nil, err
	}
	text, err := src.text()
	if err != nil {
		return nil, err
	}
	return newGrid(text, wholeLines)
}

func parseTable(src *source) (*Sheet, error) {
	g, err := tableGrid(src)
	if err != nil {
		return nil, err
	}
	if g.start.separator == wholeLines {
		if spaced, err := sampleGrid(scanner{text: g.start.text, separator: spaces}); err == nil &&
			!slices.ContainsFunc(spaced.head, func(r row) bool { return len(r.cells) != len(spaced.last.cells) }) {
			g = spaced
		}
	}
	skip := tableHeader(g.head)
	s := g.rows(skip)
	sheet := &Sheet{}
	for s.scan() {
		if at := slices.IndexFunc(s.cells, func(cell string) bool { return !utf8.ValidString(cell) }); at >= 0 {
			return nil, atLine(s.line, "%.40q is not UTF-8; save the table as CSV UTF-8 or as xlsx", s.cells[at])
		}
		if sheet.Header == nil {
			if sheet.Header, err = tableTitles(s.row, g.head[skip+1:]); err != nil {
				return nil, err
			}
			continue
		}
		if len(s.cells) > len(sheet.Header) {
			return nil, atLine(s.line, "the row has %d cells but the header %d; text that holds the separator needs quotes", len(s.cells), len(sheet.Header))
		}
		cells := make([]string, len(sheet.Header))
		for i, cell := range s.cells {
			if !absent(cell) {
				cells[i] = norm.NFC.String(cell)
			}
		}
		sheet.Rows, sheet.Lines = append(sheet.Rows, cells), append(sheet.Lines, s.line)
	}
	for i := range sheet.Header {
		sheet.pointDecimals(i, s.separator)
	}
	return sheet, s.err
}

// tableHeader returns how many rows of titles stand above the header: those that are much
// narrower than the table.
func tableHeader(head []row) int {
	widths := make([]int, len(head))
	for i, r := range head {
		widths[i] = len(r.cells)
	}
	slices.Sort(widths)
	usual := widths[len(widths)*3/4]
	return slices.IndexFunc(head, func(r row) bool {
		return len(r.cells) >= usual || len(r.cells) > 1 && 3*len(r.cells) > 2*usual-1 && r.padded < usual
	})
}

func tableTitles(header row, body []row) ([]string, error) {
	titles := slices.Clone(header.cells)
	for i, title := range titles {
		if title != "" && slices.Contains(titles[:i], title) {
			return nil, atLine(header.line, "two columns are called %q", title)
		}
	}
	if len(body) > 0 && !slices.ContainsFunc(body, func(r row) bool { return r.padded != header.padded+1 }) && distinctIntegers(column(body, 0)) &&
		slices.ContainsFunc(body, func(r row) bool { return len(r.cells) > header.padded }) {
		return slices.Insert(titles, 0, ""), nil // R gives its row names no title
	}
	for _, r := range body { // a column without a title
		for len(titles) < min(len(r.cells), header.padded) {
			titles = append(titles, "")
		}
	}
	return titles, nil
}

// pointDecimals rewrites a column of numbers with commas as plain numbers, if only one decimal mark
// fits them all. Where both do, semicolons between the cells speak for the comma.
func (s *Sheet) pointDecimals(column int, separator byte) {
	fits := func(mark string) bool {
		return !slices.ContainsFunc(s.Rows, func(cells []string) bool {
			_, ok := (&decimals{option: mark}).parseAsTold(cells[column])
			return !ok
		})
	}
	if !slices.ContainsFunc(s.Rows, func(cells []string) bool { return strings.Contains(cells[column], ",") }) {
		return
	}
	var plain *strings.Replacer
	switch comma, point := fits("comma"), fits("point"); {
	case comma && (!point || separator == ';'):
		plain = strings.NewReplacer(".", "", ",", ".")
	case point && !comma:
		plain = strings.NewReplacer(",", "")
	default:
		return
	}
	for _, cells := range s.Rows {
		cells[column] = plain.Replace(cells[column])
	}
}
