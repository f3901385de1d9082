package report

import (
	"context"
	"slices"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/results/report/internal/doc"
)

// How many rows of a table the report and the terminal show, and how many a page shows unasked.
const (
	maxRows     = 100
	maxUnfolded = 50
)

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

// pField is a column of p-values.
func (a *analysis) pField(title, column string) field {
	if a.Invalid {
		title += " (not valid)"
	}
	return numberField(title, column, pValue)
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
	t := &doc.Table{Caption: caption, Caveat: a.caveat(), Alarming: a.Invalid,
		Source: a.file(source.Name + ".csv"), TeX: a.file(source.Name + ".tex"), Limit: maxRows}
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
