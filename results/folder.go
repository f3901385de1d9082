package results

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/runexp/runexp/internal/table"
)

// folder is a set of open tables. It keeps its first error, so that rows can be added unchecked.
type folder struct {
	dir    string
	sweep  []table.Column
	skip   bool
	sheets map[string]*sheet
	err    error
}

// sheet is one open table.
type sheet struct {
	file   *os.File
	out    *table.Writer
	counts bool // it ends with the number of skipped pairs
}

// table returns the named table, which it creates on first use.
func (f *folder) table(schema table.Schema) *sheet {
	if s := f.sheets[schema.Name]; s != nil {
		return s
	}
	columns := schema.In(f.sweep, f.skip).Columns
	file := f.create(schema.Name + ".csv")
	s := &sheet{file, table.NewWriter(file, columns), columns[len(columns)-1] == table.Skipped}
	if f.sheets == nil {
		f.sheets = map[string]*sheet{}
	}
	f.sheets[schema.Name] = s
	return s
}

// create returns a new file, or after a failure a nil one, whose writes fail harmlessly.
func (f *folder) create(name string) *os.File {
	f.fail(os.MkdirAll(f.dir, 0o777))
	file, err := os.Create(filepath.Join(f.dir, name))
	f.fail(err)
	return file
}

func (f *folder) fail(err error) {
	if f.err == nil && err != nil {
		f.err = fmt.Errorf("writing the tables: %w", err)
	}
}

func (f *folder) close() error {
	for _, s := range f.sheets {
		if s.file != nil {
			f.fail(errors.Join(s.out.Flush(), s.file.Close()))
			s.file = nil
		}
	}
	return f.err
}

// row starts a row with a point's cells.
func (s *sheet) row(sweep []string) *table.Writer {
	for _, cell := range sweep {
		s.out.Text(cell)
	}
	return s.out
}

// end finishes a row that summarises pairs, some of which a metric may have refused.
func (s *sheet) end(skipped int) {
	if s.counts {
		s.out.Int(skipped)
	}
	s.out.End()
}
