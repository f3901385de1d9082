// Package doc holds a report as plain text and tables, and renders it as HTML, Markdown, TeX or
// aligned text. No string in a document is markup: each renderer escapes all that it is given.
package doc

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode"
)

// Document is a whole report.
type Document struct {
	Title    string
	Lead     string
	Sections []Section
}

// Section is a titled run of blocks.
type Section struct {
	Title  string
	Tags   []string // a few words each, shown beside the title
	Blocks []Block
}

// A Block is a Heading, Paragraph, Quotation, Warning, *Table or *Figure.
type Block interface {
	// Kind names the block's HTML template.
	Kind() string
}

type (
	// Heading starts a part of a section.
	Heading string
	// Paragraph is running text.
	Paragraph string
	// Quotation is text that is meant to be copied whole.
	Quotation string
	// Warning is something that a reader must not miss.
	Warning string
)

// Figure is an SVG file beside the report.
type Figure struct {
	Path    string // relative to the report, with forward slashes
	Caption string
}

// Table is a table of formatted cells.
type Table struct {
	Caption  string
	Caveat   string // printed with the table in every format, so that no copy of it goes without
	Alarming bool   // the caveat is a warning
	Source   string // the file with every row and digit, relative to the report
	TeX      string // where its TeX goes, relative to the report; empty for nowhere
	Limit    int    // how many rows a page or a terminal shows; 0 for all
	Folded   bool   // a page hides it until asked
	Columns  []Column
	Rows     [][]Cell
}

// Column is a table's column.
type Column struct {
	Title string
	Style Style
}

// Style is how a column is set. Its value is the column's HTML class.
type Style string

// The styles of column.
const (
	Name   Style = "name"
	Prose  Style = "prose"
	Number Style = "number"
	Code   Style = "code"
)

// Cell is a table's cell.
type Cell struct {
	Text string
	Tone Tone
}

// Tone is the emphasis that a page gives a cell. Its value is the cell's HTML class.
type Tone string

// The tones.
const (
	Good  Tone = "good"
	Bad   Tone = "bad"
	Muted Tone = "muted"
)

func (Heading) Kind() string   { return "heading" }
func (Paragraph) Kind() string { return "paragraph" }
func (Quotation) Kind() string { return "quotation" }
func (Warning) Kind() string   { return "warning" }
func (*Figure) Kind() string   { return "figure" }
func (*Table) Kind() string    { return "table" }

// Shown returns the rows within the table's limit.
func (t *Table) Shown() [][]Cell {
	if t.Limit > 0 && len(t.Rows) > t.Limit {
		return t.Rows[:t.Limit]
	}
	return t.Rows
}

// Referral returns the words that lead up to the table's source, and say if rows were left out.
func (t *Table) Referral() string {
	if shown := len(t.Shown()); shown < len(t.Rows) {
		return fmt.Sprintf("The first %d of %d rows; all are in", shown, len(t.Rows))
	}
	return "From"
}

// Visible returns text on one line, with each character that would steer a terminal, reorder a
// line or break an XML file spelled out as an escape.
func Visible(text string) string {
	var visible strings.Builder
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t':
			visible.WriteByte(' ')
		case unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r):
			visible.WriteRune(r)
		default:
			visible.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return visible.String()
}

// link returns the address of a file beside the report.
func link(path string) string {
	return (&url.URL{Path: path}).String()
}
