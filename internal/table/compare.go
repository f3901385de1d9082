package table

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strconv"
)

// Tolerance is how far two numbers may differ, relative to the larger or to 1, and still agree.
const Tolerance = 1e-7

// Compare words how the table at stored differs from the one at fresh: numbers beyond Tolerance,
// and anything else at all.
func Compare(stored, fresh string) []string {
	current, err := Open(fresh)
	if errors.Is(err, fs.ErrNotExist) {
		return []string{stored + ": the spec no longer makes this table"}
	} else if err != nil {
		return []string{err.Error()}
	}
	defer current.Close()
	old, err := Open(stored)
	if errors.Is(err, fs.ErrNotExist) {
		return []string{stored + ": the table is missing"}
	} else if err != nil {
		return []string{err.Error()}
	}
	defer old.Close()
	if !slices.Equal(old.Header, current.Header) {
		return []string{fmt.Sprintf("%s: the columns are %q, and recomputed %q", stored, old.Header, current.Header)}
	}
	return compareRows(stored, old, current, numberColumns(filepath.Base(stored)))
}

func compareRows(name string, old, current *Reader, numbers map[string]bool) []string {
	const shown = 5
	var differences []string
	count := 0
	for row := 1; ; row++ {
		a, errA := old.Next()
		b, errB := current.Next()
		endA, endB := errors.Is(errA, io.EOF), errors.Is(errB, io.EOF)
		switch {
		case endA && endB && count > shown:
			return append(differences, fmt.Sprintf("%s: and %d more cells", name, count-shown))
		case endA && endB:
			return differences
		case endA:
			return append(differences, fmt.Sprintf("%s: row %d and any after it are missing", name, row))
		case endB:
			return append(differences, fmt.Sprintf("%s: row %d and any after it are extra", name, row))
		case errA != nil || errB != nil:
			return append(differences, errors.Join(errA, errB).Error())
		}
		for i, column := range a.Header {
			if a.Cells[i] == b.Cells[i] || numbers[column] && agree(a.Cells[i], b.Cells[i]) {
				continue
			}
			if count++; count <= shown {
				differences = append(differences, fmt.Sprintf("%s: row %d (line %d), column %s: stored %q, recomputed %q", name, row, row+1, column, a.Cells[i], b.Cells[i]))
			}
		}
	}
}

func agree(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	gap := math.Abs(x - y)
	return errX == nil && errY == nil && !math.IsInf(gap, 0) && gap <= Tolerance*max(1, math.Abs(x), math.Abs(y))
}

// numberColumns keeps an id such as 007 from passing for 7.
func numberColumns(file string) map[string]bool {
	numbers := map[string]bool{}
	schemas := []Schema{Graphs}
	for _, more := range ByAnalysis {
		schemas = append(schemas, more...)
	}
	for _, schema := range schemas {
		for _, column := range schema.Columns {
			if schema.Name+".csv" == file {
				numbers[column.Name] = column.Kind == Number
			}
		}
	}
	return numbers
}
