package param

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A Validator checks its own parameters. It reports each fault as an *Error, several of them
// through errors.Join, so that a spec's diagnostics can point at the keys.
type Validator interface {
	Validate() error
}

// Error is a fault in one parameter's value.
type Error struct {
	Key     string // dotted for a nested parameter, empty for the struct as a whole
	Message string // what is wrong, and the cure
	Offset  int    // for an expression, the 1-based character at fault; otherwise 0
}

func (e *Error) Error() string {
	if e.Key == "" {
		return e.Message
	}
	return e.Key + ": " + e.Message
}

// Errorf returns an *Error for key.
func Errorf(key, format string, args ...any) error {
	return &Error{Key: key, Message: fmt.Sprintf(format, args...)}
}

// Require returns an *Error for key unless ok. A Validate method is usually errors.Join of these.
func Require(ok bool, key, format string, args ...any) error {
	if ok {
		return nil
	}
	return Errorf(key, format, args...)
}

// Suggest words the cure for a name that is not among known: the likely one, or else all of them.
func Suggest(name string, known []string) string {
	const longestName, longestList = 100, 30
	best, least := "", 1+max(1, len(name)/3)
	if len(name) <= longestName {
		for _, candidate := range known {
			typed, meant := strings.ToLower(name), strings.ToLower(candidate)
			edits := levenshtein.ComputeDistance(typed, meant)
			if len(typed) >= 3 && strings.HasPrefix(meant, typed) {
				edits = min(edits, 1)
			}
			if edits < least {
				best, least = candidate, edits
			}
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > longestList:
		return "choose from " + strings.Join(known[:longestList], ", ") + ", …"
	}
	return "choose from " + strings.Join(known, ", ")
}
