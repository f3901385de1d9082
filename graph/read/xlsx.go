package read

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"github.com/runexp/runexp/graph/read/internal/limit"
	"github.com/runexp/runexp/param"
)

func init() {
	formats["xlsx"] = format{
		extensions: []string{".xlsx", ".xlsm"},
		recognize:  isWorkbook,
		parse:      parseWorkbook,
		variables:  listSheets,
		attributes: true,
	}
}

func isWorkbook(src *source) bool {
	return src.startsWith("PK\x03\x04") && (bytes.Contains(src.data[max(0, len(src.data)-8192):], []byte("xl/workbook")) || strings.HasSuffix(src.name(), ".xlsx"))
}

// A worksheet is a sheet that is not empty, as tab-separated text with one line for each row.
type worksheet struct {
	name          string
	hidden        bool
	text          string
	rows, columns int
}

func (w worksheet) grid() (*grid, error) { return sampleGrid(scanner{text: w.text, separator: '\t'}) }

// worksheets reads every sheet. With shown, numbers keep the leading zeros that their format gives.
func worksheets(src *source, shown bool) (sheets []worksheet, err error) {
	if !src.startsWith("PK") {
		return nil, cmp.Or(refuseForeign(src), errors.New("byte 0: this is not an xlsx workbook"))
	}
	archive, unpacked, err := openZip(src.data, limit.Markup)
	if err != nil {
		return nil, err
	}
	for _, member := range archive.File {
		if err := checkPart(member); err != nil {
			return nil, fmt.Errorf("%s: %w", member.Name, err)
		}
	}
	defer func() { // excelize trusts the indices in a workbook
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the workbook is damaged (%v)", fault)
		}
	}()
	room := int64(unpacked) + 1 // so that nothing is unpacked to a temporary file
	book, err := excelize.OpenReader(bytes.NewReader(src.data), excelize.Options{UnzipSizeLimit: room, UnzipXMLSizeLimit: room})
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged (%w)", err)
	}
	defer book.Close()
	for _, name := range book.GetSheetList() {
		sheet, err := readWorksheet(book, name, shown)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		if sheet.rows > 0 {
			sheets = append(sheets, sheet)
		}
	}
	if len(sheets) == 0 {
		return nil, errors.New("the workbook has no data")
	}
	return sheets, nil
}

// checkPart refuses damaged XML, at which excelize would end a sheet without a word.
func checkPart(member *zip.File) error {
	if !strings.HasSuffix(member.Name, ".xml") || !strings.HasPrefix(member.Name, "xl/") {
		return nil
	}
	stream, err := member.Open()
	if err != nil {
		return err
	}
	defer stream.Close()
	return walkXML(stream, func(xml.Token, int) error { return nil })
}

func readWorksheet(book *excelize.File, name string, shown bool) (worksheet, error) {
	visible, _ := book.GetSheetVisible(name)
	sheet := worksheet{name: name, hidden: !visible}
	stored, err := book.Rows(name)
	if err != nil {
		return sheet, err
	}
	type line struct {
		text       string
		row, cells int
	}
	var lines []line
	formatted, err := book.Rows(name)
	for row := 1; err == nil && stored.Next(); row++ {
		var cells, display []string
		if cells, err = stored.Columns(excelize.Options{RawCellValue: true}); err == nil && shown && formatted.Next() {
			display, err = formatted.Columns()
		}
		for i := range min(len(cells), len(display)) {
			cells[i] = asShown(cells[i], display[i])
		}
		if slices.ContainsFunc(cells, filled) {
			sheet.rows, sheet.columns = row, max(sheet.columns, len(cells))
			lines = append(lines, line{tabSeparated(cells), row, len(cells)})
		}
		if sheet.rows*sheet.columns > limit.Cells || row > excelize.TotalRows {
			return sheet, fmt.Errorf("it spans more than %d cells, which is the limit", limit.Cells)
		}
	}
	var text strings.Builder
	row := 1
	for _, l := range lines {
		text.WriteString(strings.Repeat("\n", l.row-row) + l.text + strings.Repeat("\t", sheet.columns-l.cells))
		row = l.row
	}
	sheet.text = text.String()
	return sheet, cmp.Or(err, stored.Error())
}

func tabSeparated(cells []string) string {
	for i, cell := range cells {
		if strings.ContainsAny(cell, "\"\t\r\n{") {
			cells[i] = `"` + strings.NewReplacer(`"`, `""`, "\n", " ", "\r", "").Replace(cell) + `"`
		}
	}
	return strings.Join(cells, "\t")
}

// asShown prefers a cell's display where that is an id with leading zeros or a truth value, rather
// than a rounded number.
func asShown(stored, display string) string {
	if display == "TRUE" || display == "FALSE" || allDigits(display) && sameLabels([]string{display}, []string{stored}) {
		return display
	}
	return stored
}

func storedSheets(src *source) ([]worksheet, error) {
	return src.sheets.get(func() ([]worksheet, error) { return worksheets(src, false) })
}

func listSheets(src *source) (listed []Variable, err error) {
	sheets, err := storedSheets(src)
	for _, sheet := range sheets {
		listed = append(listed, Variable{sheet.name, fmt.Sprintf("%d×%d sheet", sheet.rows, sheet.columns)})
	}
	return listed, err
}

// tabular returns the sheets that are in view and more than a line or column of notes, if any are.
func tabular(sheets []worksheet) []worksheet {
	tables := slices.DeleteFunc(slices.Clone(sheets), func(w worksheet) bool { return w.hidden || w.rows < 2 || w.columns < 2 })
	if len(tables) == 0 {
		return sheets
	}
	return tables
}

func parseWorkbook(src *source, o *Options) (*reading, error) {
	sheets, err := storedSheets(src)
	if err != nil {
		return nil, err
	}
	if o.Variable == "" {
		sheets = tabular(sheets)
	}
	var names []string
	for _, sheet := range sheets {
		names = append(names, sheet.name)
	}
	at := slices.Index(names, o.Variable)
	switch {
	case o.Variable == "" && len(sheets) > 1:
		return nil, ask("variable", names, "the workbook has %d sheets", len(sheets))
	case o.Variable == "":
		at = 0
	case at < 0:
		return nil, fmt.Errorf("there is no sheet %q; %s", o.Variable, param.Suggest(o.Variable, names))
	}
	parse := matrixOrEdges
	if f := formats[o.Format]; f.parseGrid != nil {
		parse = f.parseGrid
	}
	var found *reading
	g, err := sheets[at].grid()
	if err == nil {
		found, err = parse(g, o)
	}
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", names[at], err)
	}
	found.format, found.variable = "xlsx", names[at]
	return found, nil
}
