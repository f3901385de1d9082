package read

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// plainNumber parses a cell that is nothing but a plain decimal number.
func plainNumber(cell string) (x float64, pointed, ok bool) {
	x, end, pointed := decimalAt(cell, 0)
	return x, pointed, end > 0 && end == len(cell)
}

// number parses a cell with a decimal point. A missing value is NaN.
func number(cell string) (float64, bool) {
	if x, _, ok := plainNumber(cell); ok {
		return x, true
	}
	if x, err := strconv.ParseFloat(cell, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return x, true
	}
	if rest, found := strings.CutPrefix(cell, "−"); found && !strings.HasPrefix(rest, "−") {
		x, ok := number(rest)
		return -x, ok
	}
	switch strings.ToLower(cell) {
	case "true", "wahr", "vrai", "verdadero":
		return 1, true
	case "false", "falsch", "faux", "falso":
		return 0, true
	case "-", "–", "—", ".", "?", "none", "-nan":
		return math.NaN(), true
	}
	return math.NaN(), absent(cell)
}

// absent reports whether a cell is one of the ways in which programs write that there is no value.
func absent(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "nan", "<na>", "null", "#n/a", "#div/0!", "#num!", "#value!", "#null!", "#nv", "#n/d", "#zahl!", "#wert!":
		return true
	}
	return false
}

// numeric reports whether a cell is a number or a missing value, under either decimal mark.
func numeric(cell string) bool {
	_, ok := new(decimals).parse(cell, 0)
	return ok
}

// integer parses a whole number, also in the forms 3.0 and 3.000e+00 that NumPy gives it.
func integer(cell string) (int64, bool) {
	if cell == "" || cell[len(cell)-1]-'0' > 9 {
		return 0, false
	}
	if n, err := strconv.ParseInt(cell, 10, 64); err == nil {
		return n, true
	}
	if !strings.Contains(cell, ".") && !strings.Contains(cell, "e+") { // 1e5 may be a name
		return 0, false
	}
	x, err := strconv.ParseFloat(cell, 64)
	return int64(x), err == nil && x == math.Trunc(x) && math.Abs(x) <= 1<<53
}

// decimals parses the numbers of one file, and finds out whether their decimal mark is beyond doubt.
type decimals struct {
	option       string // Options.Decimal
	point, comma mark
}

// A mark records how a file uses the point or the comma.
type mark struct {
	cell    string // the first number that has it
	line    int
	decimal bool // it stands somewhere where it cannot be grouping thousands
}

func (m *mark) see(cell string, line int, sign string) {
	if m.cell == "" {
		m.cell, m.line = cell, line
	}
	m.decimal = !grouped(cell, sign)
}

// grouped reports whether whole could be an integer whose thousands are set off by sign.
func grouped(whole, sign string) bool {
	lead, rest, found := strings.Cut(strings.TrimPrefix(whole, "-"), sign)
	if !found || len(lead) > 3 || !allDigits(lead) || lead[0] == '0' {
		return false
	}
	for group := range strings.SplitSeq(rest, sign) {
		if len(group) != 3 || !allDigits(group) {
			return false
		}
	}
	return true
}

func allDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// pointed reports whether a point is known to be the decimal mark.
func (d *decimals) pointed() bool { return d.point.decimal || d.option == "point" }

func (d *decimals) parse(cell string, line int) (float64, bool) {
	x, pointed, ok := plainNumber(cell)
	if ok && (!pointed || d.pointed()) {
		return x, true
	}
	if d.option != "" {
		return d.parseAsTold(cell)
	}
	if !ok && strings.IndexByte(cell, ',') >= 0 {
		if x, ok = number(strings.Replace(cell, ",", ".", 1)); !ok && groupedNumber(cell) {
			d.point.see(cell, line, ".") // both marks count as used, which leads to the question
			ok = true
		}
		if ok && !d.comma.decimal {
			d.comma.see(cell, line, ",")
		}
		return x, ok
	}
	if x, ok = number(cell); ok && !d.point.decimal && len(cell) > 1 && strings.Contains(cell, ".") {
		d.point.see(cell, line, ".")
	}
	return x, ok
}

func groupedNumber(cell string) bool {
	_, point := (&decimals{option: "point"}).parseAsTold(cell)
	_, comma := (&decimals{option: "comma"}).parseAsTold(cell)
	return point || comma
}

func (d *decimals) parseAsTold(cell string) (float64, bool) {
	decimal, thousands := ".", ","
	if d.option == "comma" {
		decimal, thousands = ",", "."
	}
	whole, fraction, found := strings.Cut(cell, decimal)
	if grouped(whole, thousands) {
		whole = strings.ReplaceAll(whole, thousands, "")
	} else if strings.Contains(whole, thousands) {
		return 0, false
	}
	if found {
		whole += "." + fraction
	}
	return number(whole)
}

// settled returns a question if the numbers so far could mean something else. Where no number
// shows which mark is decimal, semicolons go with the comma and other separators with the point.
func (d *decimals) settled(separator byte) error {
	doubt := mark{}
	switch {
	case d.comma.cell != "" && d.point.cell != "":
		return ask("decimal", []string{"point", "comma"}, "line %d has %s and line %d has %s, so the decimal mark is unclear",
			d.comma.line, d.comma.cell, d.point.line, d.point.cell)
	case separator == ';' && !d.point.decimal:
		doubt = d.point
	case separator != ';' && !d.comma.decimal:
		doubt = d.comma
	}
	if doubt.cell == "" {
		return nil
	}
	return ask("decimal", []string{"point", "comma"}, "line %d: %s could have decimals or thousands", doubt.line, doubt.cell)
}
