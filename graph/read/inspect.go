package read

import (
	"regexp"
	"strconv"
)

// Setting is one option with its value.
type Setting struct {
	Key, Value string
}

// String returns the setting as a line of YAML.
func (s Setting) String() string { return s.Key + ": " + s.quoted() }

func (s Setting) quoted() string {
	if plain, _ := regexp.MatchString(`^[\w/][\w./-]*$`, s.Value); plain {
		return s.Value
	}
	return strconv.Quote(s.Value)
}
