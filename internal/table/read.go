package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Row is one row of a table that Scan is reading. Its slices are valid until the next row.
type Row struct {
	Header []string
	Cells  []string
}

// Text returns the cell in the named column, or "" if there is no such column.
func (r Row) Text(column string) string {
	if i := slices.Index(r.Header, column); i >= 0 {
		return r.Cells[i]
	}
	return ""
}

// Number returns the cell in the named column, or NaN if it is empty.
func (r Row) Number(column string) float64 {
	x, err := strconv.ParseFloat(r.Text(column), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// Bool reports whether the cell in the named column is true.
func (r Row) Bool(column string) bool { return r.Text(column) == "true" }

// Reader reads a table that a Writer wrote, one row at a time.
type Reader struct {
	Header []string
	file   *os.File
	csv    *csv.Reader
}

// Open reads a table's header.
func Open(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, csv: csv.NewReader(file)}
	if r.Header, err = r.csv.Read(); err != nil {
		file.Close()
		return nil, fmt.Errorf("%s has no header: %w", path, err)
	}
	r.csv.ReuseRecord = true
	return r, nil
}

// Next returns the next row, or io.EOF after the last.
func (r *Reader) Next() (Row, error) {
	cells, err := r.csv.Read()
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s: %w", r.file.Name(), err)
	}
	for i, cell := range cells {
		if strings.HasPrefix(cell, "'") && looksLikeFormula(cell) {
			cells[i] = cell[1:]
		}
	}
	return Row{r.Header, cells}, err
}

// Close closes the file.
func (r *Reader) Close() error { return r.file.Close() }

// Scan calls visit with each row of the table at path, and stops at its first error.
func Scan(path string, visit func(Row) error) error {
	r, err := Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
}
