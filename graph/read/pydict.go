package read

import (
	"errors"
	"strings"
)

// parseDict calls add for each item of a Python dict such as {'weight': np.float64(0.5), 'kind': 'a'}.
func parseDict(text string, add func(name, value string)) error {
	body, closed := strings.CutSuffix(text, "}")
	if !dict(text) || !closed {
		return errors.New("the link's attributes are not a whole Python dict; the file may be damaged or cut short")
	}
	body = body[1:] + ","
	var quote byte
	start, depth := 0, 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case quote != 0:
			if c == '\\' {
				i++
			} else if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == ',' && depth == 0:
			if name, value, found := strings.Cut(body[start:i], "': "); found {
				add(strings.TrimLeft(name, " '"), bareNumber(value))
			}
			start = i + 1
		}
	}
	if start != len(body) {
		return errors.New("the link's attributes have a quote or bracket that is not closed")
	}
	return nil
}

// bareNumber strips the type from a number that NumPy has printed, as in np.float64(0.5).
func bareNumber(value string) string {
	if kind, inner, wrapped := strings.Cut(value, "("); wrapped && strings.HasPrefix(strings.ToLower(kind), "np.") {
		return strings.TrimSuffix(inner, ")")
	}
	return value
}
