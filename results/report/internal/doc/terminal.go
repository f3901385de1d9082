package doc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// maxPadding keeps one long cell from pushing every row of its table past the edge of the screen.
const maxPadding = 72

// Text returns the table in aligned columns, for a terminal. It leaves out columns of code.
func (t *Table) Text() string {
	header := make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		header[i].Text = column.Title
	}
	rows := slices.Concat([][]Cell{header}, t.Shown())
	lines := make([]string, len(rows))
	for i, column := range t.Columns {
		if column.Style == Code {
			continue
		}
		width := 0
		for _, row := range rows {
			width = max(width, runewidth.StringWidth(Visible(row[i].Text)))
		}
		width = min(width, maxPadding)
		pad := runewidth.FillRight
		if column.Style == Number {
			pad = runewidth.FillLeft
		}
		for j, row := range rows {
			lines[j] += "  " + pad(Visible(row[i].Text), width)
		}
	}

	var out strings.Builder
	fmt.Fprintln(&out, Visible(t.Caption))
	for _, line := range lines {
		fmt.Fprintln(&out, strings.TrimRight(line, " "))
	}
	if t.Caveat != "" {
		fmt.Fprintf(&out, "  %s\n", Visible(t.Caveat))
	}
	if len(t.Shown()) < len(t.Rows) {
		fmt.Fprintf(&out, "  %s %s.\n", t.Referral(), Visible(t.Source))
	}
	return out.String()
}
