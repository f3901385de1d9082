package formula_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/formula"
)

var update = flag.Bool("update", false, "rewrite the table of functions in the guide")

func TestGuideListsEveryFunction(t *testing.T) {
	const guide, header = "../../docs/custom-metrics.md", "| Function | Gives |\n|---|---|"
	text, err := os.ReadFile(guide)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, found := strings.Cut(string(text), header)
	table, after, _ := strings.Cut(rest, "\n\n")
	var want strings.Builder
	for _, f := range formula.Functions() {
		if !slices.Contains(metrics.Builtins.Names(), f.Name) {
			fmt.Fprintf(&want, "\n| `%s` | %s |", f.Signature, f.Summary)
		}
	}
	if found && *update {
		err = os.WriteFile(guide, []byte(before+header+want.String()+"\n\n"+after), 0o644)
	} else if table != want.String() {
		t.Error("the guide's table of functions is out of date; run go test ./metrics/formula -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
