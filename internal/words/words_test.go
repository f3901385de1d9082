package words

import (
	"strings"
	"testing"
)

func TestSomeCutsOnlyWhereThatShortens(t *testing.T) {
	for items, want := range map[string]string{"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c", "a b c d": "a, b and 2 more"} {
		if got := Some(strings.Fields(items), 2); got != want {
			t.Errorf("%q gives %q, want %q", items, got, want)
		}
	}
}
