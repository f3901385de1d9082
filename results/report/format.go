package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// undefined stands in a cell that has no value.
const undefined = "–"

// formatted returns x in a fmt format, with no sign on a zero.
func formatted(format string, x float64) string {
	if math.IsNaN(x) {
		return undefined
	}
	text := fmt.Sprintf(format, x)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func exact(x float64) string       { return formatted("%.10g", x) }
func onePlace(x float64) string    { return formatted("%.1f", x) }
func threePlaces(x float64) string { return formatted("%.3f", x) }

// rounded shows three significant digits, or all those before the point.
func rounded(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0"
	case 99.95 <= size && size < 1e6:
		return formatted("%.0f", x)
	}
	return formatted("%#.3g", x)
}

func pValue(p float64) string { return formatted("%.3g", p) }

func duration(seconds float64) string {
	if math.IsNaN(seconds) {
		return undefined
	}
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 0.9995 {
			return rounded(seconds) + " " + unit
		}
		seconds *= 1000
	}
	return rounded(seconds) + " ns"
}

func span(low, high float64, format func(float64) string) string {
	if math.IsNaN(low) || math.IsNaN(high) {
		return undefined
	}
	return format(low) + " to " + format(high)
}

// count returns a number with its noun.
func count(n int, noun string) string { return english.Plural(n, noun, "") }
