package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Place is a position in a spec.
type Place struct {
	File         string
	Line, Column int    // from 1; 0 where the fault has no line, as for a --set value
	Source       string // the text of the line
}

// Errorf returns a diagnostic at this place. It understands %w.
func (p Place) Errorf(format string, args ...any) *Diagnostic {
	return &Diagnostic{At: p, Err: fmt.Errorf(format, args...)}
}

// Diagnostic is a fault at a place in a spec.
type Diagnostic struct {
	At  Place
	Err error // what is wrong, and the cure
}

// Error renders the place, the message, and the source line with a caret under the column.
func (d *Diagnostic) Error() string {
	switch {
	case d.At.File == "":
		return d.Err.Error()
	case d.At.Line == 0:
		return fmt.Sprintf("%s: %v", d.At.File, d.Err)
	}
	excerpt, caret := d.At.excerpt()
	number := fmt.Sprint(d.At.Line)
	return fmt.Sprintf("%s:%d:%d: %v\n  %s | %s\n  %*s | %*s", d.At.File, d.At.Line, d.At.Column, d.Err,
		number, excerpt, len(number), "", caret, "^")
}

func (d *Diagnostic) Unwrap() error { return d.Err }

// excerpt returns the part of the line around the column, and the column within that part.
func (p Place) excerpt() (string, int) {
	const width = 160
	line := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, p.Source))
	start := max(0, min(p.Column-width/2, len(line)-width))
	return string(line[start:min(len(line), start+width)]), p.Column - start
}

// Diagnostics is every fault found in a spec.
type Diagnostics []*Diagnostic

func (list Diagnostics) Unwrap() []error {
	errs := make([]error, len(list))
	for i, d := range list {
		errs[i] = d
	}
	return errs
}

// Error renders the faults in the order of the file.
func (list Diagnostics) Error() string {
	const most = 50
	sorted := slices.SortedStableFunc(slices.Values(list), func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column))
	})
	var lines []string
	for _, d := range sorted[:min(most, len(sorted))] {
		lines = append(lines, d.Error())
	}
	if len(sorted) > most {
		lines = append(lines, fmt.Sprintf("and %d more errors", len(sorted)-most))
	}
	return strings.Join(lines, "\n")
}
