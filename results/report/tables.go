package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/doc"
)

// maxRows is how many rows of a table the report and the terminal show.
const maxRows = 60

// undefined stands in a cell that has no value.
const undefined = "–"

// field is a column of the report's table, and how to fill it from a row of a CSV table.
type field struct {
	doc.Column
	cell func(table.Row) doc.Cell
}

func nameField(title, column string) field {
	return field{nameColumn(title), func(row table.Row) doc.Cell { return doc.Cell{Text: row.Text(column)} }}
}

func numberField(title, column string, format func(float64) string) field {
	return field{numberColumn(title), func(row table.Row) doc.Cell { return doc.Cell{Text: format(row.Number(column))} }}
}

func rangeField(title, low, high string, format func(float64) string) field {
	return field{numberColumn(title), func(row table.Row) doc.Cell {
		return doc.Cell{Text: span(row.Number(low), row.Number(high), format)}
	}}
}

func columnsOf(fields []field) []doc.Column {
	columns := make([]doc.Column, len(fields))
	for i, f := range fields {
		columns[i] = f.Column
	}
	return columns
}

func cellsOf(fields []field, row table.Row) []doc.Cell {
	cells := make([]doc.Cell, len(fields))
	for i, f := range fields {
		cells[i] = f.cell(row)
	}
	return cells
}

func nameColumn(title string) doc.Column   { return doc.Column{Title: title, Style: doc.Name} }
func numberColumn(title string) doc.Column { return doc.Column{Title: title, Style: doc.Number} }

// newTable adds a table drawn from one of the analysis's, led by the sweep's columns.
func (a *analysis) newTable(source table.Schema, caption string, columns ...doc.Column) *doc.Table {
	t := &doc.Table{Caption: caption, Caveat: a.caveat(), Source: a.file(source.Name + ".csv"), TeX: a.file(source.Name + ".tex"), Limit: maxRows}
	for _, swept := range a.in.Spec.Sweep {
		column := doc.Column{Title: swept.Name, Style: doc.Name}
		if swept.Kind == table.Number {
			column.Style = doc.Number
		}
		t.Columns = append(t.Columns, column)
	}
	t.Columns = append(t.Columns, columns...)
	a.tables = append(a.tables, t)
	return t
}

func (a *analysis) addRow(t *doc.Table, point int, cells ...doc.Cell) {
	t.Rows = append(t.Rows, slices.Concat(plain(a.in.Spec.Points[point].Sweep...), cells))
}

func plain(texts ...string) []doc.Cell {
	cells := make([]doc.Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// copyTable adds a table with one row for each of the source's, which it also shows to visit, if not nil.
func (a *analysis) copyTable(ctx context.Context, source table.Schema, caption string, fields []field, visit func(point int, row table.Row)) error {
	var t *doc.Table
	return a.scan(ctx, source, func(point int, row table.Row) {
		if t == nil {
			if slices.Contains(row.Header[len(a.in.Spec.Sweep):], table.Skipped.Name) {
				fields = append(fields, numberField("Skipped", table.Skipped.Name, exact))
			}
			t = a.newTable(source, caption, columnsOf(fields)...)
		}
		a.addRow(t, point, cellsOf(fields, row)...)
		if visit != nil {
			visit(point, row)
		}
	}, nil)
}

// formatted returns x in a fmt format, with no sign on a zero.
func formatted(format string, x float64) string {
	if math.IsNaN(x) {
		return undefined
	}
	text := fmt.Sprintf(format, x)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func exact(x float64) string       { return formatted("%.10g", x) }
func onePlace(x float64) string    { return formatted("%.1f", x) }
func threePlaces(x float64) string { return formatted("%.3f", x) }

// rounded shows three significant digits, or all those before the point.
func rounded(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0"
	case 99.95 <= size && size < 1e6:
		return formatted("%.0f", x)
	}
	return formatted("%#.3g", x)
}

func pValue(p float64) string { return formatted("%.3g", p) }

func duration(seconds float64) string {
	if math.IsNaN(seconds) {
		return undefined
	}
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 0.9995 {
			return rounded(seconds) + " " + unit
		}
		seconds *= 1000
	}
	return rounded(seconds) + " ns"
}

func span(low, high float64, format func(float64) string) string {
	if math.IsNaN(low) || math.IsNaN(high) {
		return undefined
	}
	return format(low) + " to " + format(high)
}

// count returns a number with its noun, which takes an s in the plural.
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// list joins items as a sentence does.
func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// shortList is list, cut after the first few items.
func shortList(items []string, most int) string {
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return list(items)
}
