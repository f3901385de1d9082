package dataset

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// The values of a where expression are nil (a missing cell), bool, float64, string and cell.

// cell is text from the table, which stands for a number or a truth value where it meets one.
type cell string

// An operation is an operator, or a function of its first argument.
type operation func(a, b any) (any, error)

func operator(symbol string) operation {
	switch symbol {
	case "==":
		return equal
	case "!=":
		return func(a, b any) (any, error) {
			same, err := equal(a, b)
			return same == false, err
		}
	case "<":
		return onOrder(func(order int) bool { return order < 0 })
	case "<=":
		return onOrder(func(order int) bool { return order <= 0 })
	case ">":
		return onOrder(func(order int) bool { return order > 0 })
	case ">=":
		return onOrder(func(order int) bool { return order >= 0 })
	case "contains":
		return onText(strings.Contains)
	case "startsWith":
		return onText(strings.HasPrefix)
	case "endsWith":
		return onText(strings.HasSuffix)
	case "??":
		return func(a, b any) (any, error) { return cmp.Or(a, b), nil }
	case "+":
		return onNumbers(func(x, y float64) float64 { return x + y })
	case "-":
		return onNumbers(func(x, y float64) float64 { return x - y })
	case "*":
		return onNumbers(func(x, y float64) float64 { return x * y })
	case "/":
		return onNumbers(func(x, y float64) float64 { return x / y })
	case "%":
		return onNumbers(math.Mod)
	case "**", "^":
		return onNumbers(math.Pow)
	}
	return nil
}

const functionNames = "abs, float, int, len, lower, string, trim and upper"

func function(name string) operation {
	ofNumber := func(f func(float64) float64) operation {
		return func(a, _ any) (any, error) { return onNumbers(func(x, _ float64) float64 { return f(x) })(a, 0.0) }
	}
	ofText := func(f func(string) any) operation {
		return func(a, _ any) (any, error) {
			if a == nil {
				return nil, nil
			}
			return f(fmt.Sprint(a)), nil
		}
	}
	switch name {
	case "abs":
		return ofNumber(math.Abs)
	case "float":
		return ofNumber(func(x float64) float64 { return x })
	case "int":
		return ofNumber(math.Trunc)
	case "len":
		return ofText(func(text string) any { return float64(utf8.RuneCountInString(text)) })
	case "lower":
		return ofText(func(text string) any { return strings.ToLower(text) })
	case "upper":
		return ofText(func(text string) any { return strings.ToUpper(text) })
	case "string", "trim":
		return ofText(func(text string) any { return strings.TrimSpace(text) })
	}
	return nil
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func asNumber(value any) (float64, error) {
	if x, ok := value.(float64); ok {
		return x, nil
	}
	if x, ok := number(fmt.Sprint(value)); ok {
		return x, nil
	}
	return 0, fmt.Errorf("%q is not a number; leave a missing value empty or write n/a", fmt.Sprint(value))
}

func truth(value any) (bool, error) {
	if value == nil {
		return false, nil
	}
	switch essence(fmt.Sprint(value)) {
	case "true", "yes", "y", "1":
		return true, nil
	case "false", "no", "n", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false; compare it with something", fmt.Sprint(value))
}

// equal compares as numbers or truth values if either side is one, and otherwise as text.
func equal(a, b any) (any, error) {
	switch {
	case a == nil || b == nil:
		other, _ := cmp.Or(a, b).(string)
		return a == b || other == "n/a" || other == "NA" || cmp.Or(a, b) == "", nil
	case is[bool](a) || is[bool](b):
		x, errA := truth(a)
		y, errB := truth(b)
		return x == y, cmp.Or(errA, errB)
	case is[float64](a) || is[float64](b):
		x, errA := asNumber(a)
		y, errB := asNumber(b)
		return x == y && errA == nil && errB == nil, nil
	}
	x, y := fmt.Sprint(a), fmt.Sprint(b)
	if is[cell](a) && is[cell](b) {
		return essence(x) == essence(y), nil
	}
	if isDate(x) != isDate(y) {
		return nil, notComparable(x, y)
	}
	if x != y && (is[cell](a) || is[cell](b)) && strings.EqualFold(x, y) {
		return nil, fmt.Errorf("%q and %q differ only in letter case; spell them alike, or compare lower() of the column, or string() to tell them apart", x, y)
	}
	return x == y, nil
}

// onOrder compares numbers by value, and other text, such as ISO dates, by its characters.
// Nothing is less or greater than a missing value.
func onOrder(holds func(order int) bool) operation {
	return func(a, b any) (any, error) {
		if a == nil || b == nil {
			return false, nil
		}
		x, errA := asNumber(a)
		y, errB := asNumber(b)
		p, q := fmt.Sprint(a), fmt.Sprint(b)
		switch {
		case isDate(p) != isDate(q):
			return nil, notComparable(p, q)
		case errA == nil || errB == nil:
			return holds(cmp.Compare(x, y)), cmp.Or(errA, errB)
		case !isDate(p) && (startsWithDigit(p) || startsWithDigit(q)): // such as 01/02/2020, or 9 years
			return nil, notComparable(p, q)
		}
		return holds(strings.Compare(p, q)), nil
	}
}

// isDate reports whether text starts with a date in the one form that sorts as it should.
func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	return err == nil
}

func startsWithDigit(text string) bool { return strings.IndexFunc(text, unicode.IsDigit) == 0 }

func notComparable(a, b string) error {
	return fmt.Errorf("%q cannot be compared with %q; write numbers plainly, and dates as 2021-06-30", a, b)
}

func onText(holds func(text, part string) bool) operation {
	return func(a, b any) (any, error) {
		return a != nil && b != nil && holds(fmt.Sprint(a), fmt.Sprint(b)), nil
	}
}

// onNumbers gives a missing result for a missing operand, and where there is no result, as for 0/0.
func onNumbers(f func(x, y float64) float64) operation {
	return func(a, b any) (any, error) {
		if a == nil || b == nil {
			return nil, nil
		}
		x, errA := asNumber(a)
		y, errB := asNumber(b)
		if result := f(x, y); !math.IsNaN(result) {
			return result, cmp.Or(errA, errB)
		}
		return nil, cmp.Or(errA, errB)
	}
}
