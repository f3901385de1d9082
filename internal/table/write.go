package table

import (
	"bufio"
	"io"
	"math"
	"strconv"
	"strings"
)

// Digits is the number of significant digits that a table keeps.
const Digits = 10

// Writer writes CSV cell by cell, without allocating. An error surfaces in Flush.
type Writer struct {
	out    *bufio.Writer
	midRow bool
}

// NewWriter starts a table with its header.
func NewWriter(out io.Writer, columns []Column) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 64<<10)}
	for _, column := range columns {
		w.Text(column.Name)
	}
	w.End()
	return w
}

// Text adds a text cell. One that a spreadsheet would run as a formula gets a leading apostrophe.
func (w *Writer) Text(text string) *Writer {
	w.separate()
	if looksLikeFormula(text) {
		text = "'" + text
	}
	if strings.ContainsAny(text, ",;\t\"\r\n") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	w.out.WriteString(text)
	return w
}

// Number adds a number. NaN stands for a value that is not defined, and leaves the cell empty.
func (w *Writer) Number(x float64) *Writer {
	w.separate()
	w.out.Write(AppendNumber(w.out.AvailableBuffer(), x))
	return w
}

// Int adds a whole number.
func (w *Writer) Int(n int) *Writer {
	w.separate()
	w.out.Write(strconv.AppendInt(w.out.AvailableBuffer(), int64(n), 10))
	return w
}

// Bool adds true or false.
func (w *Writer) Bool(b bool) *Writer { return w.Text(strconv.FormatBool(b)) }

// End finishes the row.
func (w *Writer) End() {
	w.out.WriteByte('\n')
	w.midRow = false
}

// Flush writes what is buffered, and returns the first error of any write.
func (w *Writer) Flush() error { return w.out.Flush() }

func (w *Writer) separate() {
	if w.midRow {
		w.out.WriteByte(',')
	}
	w.midRow = true
}

// AppendNumber appends x as a table shows it.
func AppendNumber(text []byte, x float64) []byte {
	switch {
	case math.IsNaN(x):
		return text
	case x == 0:
		return append(text, '0') // never -0
	}
	return strconv.AppendFloat(text, x, 'g', Digits, 64)
}

// looksLikeFormula sees through leading apostrophes, so that the escape can be undone exactly.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	if text == "" || !strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return false
	}
	number, err := strconv.ParseFloat(text, 64)
	return err != nil || math.IsInf(number, 0)
}
