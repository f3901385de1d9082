package claim

import (
	"context"
	"fmt"
	"math"
	"slices"
	"unique"

	"github.com/runexp/runexp/internal/table"
)

// sheet holds the columns of a table that a check names.
type sheet struct {
	name    Table
	columns map[string]*column
}

type column struct {
	kind    table.Kind
	numbers []float64 // NaN for an empty cell; 0 and 1 for truth values
	texts   []unique.Handle[string]
}

// row is what a check sees of one line of a table.
type row struct {
	sheet *sheet
	index int
}

func loadRows(ctx context.Context, path string, name Table, schema table.Schema, wanted []string) ([]any, error) {
	s := &sheet{name, map[string]*column{}}
	for _, c := range schema.Columns {
		if slices.Contains(wanted, c.Name) {
			s.columns[c.Name] = &column{kind: c.Kind}
		}
	}
	var rows []any
	err := table.Scan(path, func(line table.Row) error {
		for name, c := range s.columns {
			c.add(line, name)
		}
		rows = append(rows, row{s, len(rows)})
		return ctx.Err()
	})
	return rows, err
}

func (c *column) add(line table.Row, name string) {
	switch {
	case c.kind == table.Text:
		c.texts = append(c.texts, unique.Make(line.Text(name)))
	case line.Bool(name):
		c.numbers = append(c.numbers, 1)
	case line.Text(name) == "false":
		c.numbers = append(c.numbers, 0)
	default:
		c.numbers = append(c.numbers, line.Number(name))
	}
}

func (r row) cell(name string) (any, error) {
	c := r.sheet.columns[name]
	switch {
	case c == nil:
		return nil, fmt.Errorf("%s has no column %q", r.sheet.name, name)
	case c.kind == table.Text:
		return c.texts[r.index].Value(), nil
	case math.IsNaN(c.numbers[r.index]):
		return nil, fmt.Errorf("%s is empty in row %d of %s, so it cannot be compared; leave that row out with filter", name, r.index+1, r.sheet.name)
	case c.kind == table.Bool:
		return c.numbers[r.index] == 1, nil
	}
	return c.numbers[r.index], nil
}
