package param

import (
	"errors"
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

// Under returns the faults of a nested struct's Validate with key put before their own keys.
func Under(key string, err error) error {
	switch e := err.(type) {
	case nil:
		return nil
	case *Error:
		return &Error{Key: strings.TrimSuffix(key+"."+e.Key, "."), Message: e.Message, Offset: e.Offset}
	case interface{ Unwrap() []error }:
		var faults []error
		for _, fault := range e.Unwrap() {
			faults = append(faults, Under(key, fault))
		}
		return errors.Join(faults...)
	}
	return &Error{Key: key, Message: err.Error()}
}

// Closest returns the known name that a misspelt one most likely stands for.
func Closest(name string, known []string) (best string, found bool) {
	const longest = 100
	if len(name) > longest {
		return "", false
	}
	typed, least := strings.ToLower(name), 1+max(1, (len(name)+1)/3)
	for _, candidate := range known {
		meant := strings.ToLower(candidate)
		edits := levenshtein.ComputeDistance(typed, meant)
		if len(typed) >= 3 && strings.HasPrefix(meant, typed) {
			edits = min(edits, 1)
		}
		if edits < least && edits < len(typed) {
			best, least, found = candidate, edits, true
		}
	}
	return best, found
}

// Suggest words the cure for a name that is not among known: the likely one, or else all of them.
func Suggest(name string, known []string) string {
	const most = 30
	switch best, found := Closest(name, known); {
	case found:
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > most:
		return "choose from " + strings.Join(known[:most], ", ") + ", …"
	}
	return "choose from " + strings.Join(known, ", ")
}
