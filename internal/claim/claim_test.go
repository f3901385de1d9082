package claim

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/param"
)

var schemas = map[string][]table.Schema{
	"fig2": {table.Tests.In([]table.Column{{Name: "degree", Kind: table.Number}}, false), table.Discriminability},
	"fig3": {table.Runtime},
}

// evaluate runs a check in a folder that holds fig2.tests alone, so that loading any other table fails.
func evaluate(ctx context.Context, t *testing.T, source string) (bool, []Finding, error) {
	t.Helper()
	const tests = `degree,metric,level,statistic,effect,p,p_adjusted,significant
3,euclidean,1,2.5,0.5,0.01,0.02,true
3,euclidean,2,1.5,0.25,0.2,0.4,false
6,euclidean,1,0.5,,0.6,0.9,false
6,'=1+1,1,-3,-1,0.001,0.002,true
`
	dir := t.TempDir()
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "fig2"), 0o777),
		os.WriteFile(filepath.Join(dir, "fig2", "tests.csv"), []byte(tests), 0o666)); err != nil {
		t.Fatal(err)
	}
	check, err := Compile(source, schemas)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return check.Evaluate(ctx, dir)
}

func TestVerdicts(t *testing.T) {
	for source, want := range map[string]bool{
		`find(fig2.tests, .degree == 3 && .level == 1).p <= 0.05`:  true,
		`find(fig2.tests, .metric == "=1+1").significant`:          true,
		`all(fig2.tests, .significant)`:                            false,
		`any(fig2.tests, {#.p > 0.5})`:                             true,
		`none(filter(fig2.tests, .degree == 6), .p < 0.0001)`:      true,
		`count(fig2.tests, .significant) == 2`:                     true,
		`len(filter(fig2.tests, .p > 1)) == 0`:                     true,
		`max(map(fig2.tests, abs(.statistic))) == 3`:               true,
		`max(fig2.tests[0].p, 0.5) == 0.5`:                         true,
		`abs(mean(map(fig2.tests, .statistic)) - 0.375) < 1e-9`:    true,
		`sum(fig2.tests, .level) == 5`:                             true,
		`first(sortBy(fig2.tests, .p, "desc")).degree == 6`:        true,
		`sortBy(fig2.tests, .p)[0].metric == "euclidean"`:          false,
		`fig2.tests | filter(.degree in [3]) | all(.effect > 0)`:   true,
		`all(fig2.tests, .level in 1..2)`:                          true,
		`let rows = fig2.tests; 0 < rows[1].p < 0.3`:               true,
		`all(fig2.tests, let r = #; any(fig2.tests, .p >= r.p))`:   true,
		`map(filter(fig2.tests, .significant), .degree) == [3, 6]`: true,
		`one(fig2.tests, .metric startsWith "=" or not (.p < 1))`:  true,
	} {
		if got, _, err := evaluate(t.Context(), t, source); err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", source, got, err, want)
		}
	}
}

func TestFindings(t *testing.T) {
	_, found, err := evaluate(t.Context(), t, `find(fig2.tests, .level == 2).p > 0.1 && count(fig2.tests, .p < 0.05) >= 1`)
	want := []Finding{{"find(fig2.tests, .level == 2).p", "0.2"}, {"count(fig2.tests, .p < 0.05)", "2"}}
	if err != nil || !slices.Equal(found, want) {
		t.Errorf("found %v, %v; want %v", found, err, want)
	}
}

func TestNothingHoldsByAccident(t *testing.T) {
	for source, want := range map[string]string{
		`find(fig2.tests, .metric == "euclidean").p < 1`:       "matches 3 rows",
		`find(fig2.tests, .metric == "euclidian").p < 1`:       "matches 0 rows",
		`all(filter(fig2.tests, .degree == 4), .significant)`:  "over no rows",
		`none(filter(fig2.tests, .degree == 4), .significant)`: "over no rows",
		`!any(filter(fig2.tests, .degree == 4), .significant)`: "over no rows",
		`mean(map(filter(fig2.tests, .degree == 4), .p)) < 1`:  "over no rows",
		`all(fig2.tests, .effect != 7)`:                        "effect is empty in row 3 of fig2.tests",
		`(fig2.tests[0].p - 0.01) / 0 != 1`:                    "not a number",
		`fig2.tests[9].p < 1`:                                  "out of range",
		`let r = 1..3000; all(r, all(r, all(r, true)))`:        "too many rows",
		`len(1..1000000000) > 0`:                               "memory budget",
	} {
		if _, _, err := evaluate(t.Context(), t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", source, err, want)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := evaluate(ctx, t, `all(fig2.tests, .p < 1)`); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCompileErrors(t *testing.T) {
	for _, c := range []struct {
		source, want string
		offset       int
	}{
		{`let last = 1; all(fig2.tests, .p < last)`, `"last" is a function`, 5},
		{`all(fig22.tests, .p < 1)`, `unknown analysis "fig22"; did you mean "fig2"?`, 5},
		{`all(fig2.test, .p < 1)`, `no table "test"; did you mean "tests"?`, 10},
		{`all(fig2.tests, .p_ajusted < 1)`, `unknown column "p_ajusted"; did you mean "p_adjusted"?`, 18},
		{`find(fig2.tests, .p < 1).efect > 0`, `did you mean "effect"?`, 26},
		{`all(filter(fig2.tests, .p < 1), .efect > 0)`, `did you mean "effect"?`, 34},
		{`first(sortBy(fig2.tests, .p)).efect > 0`, `did you mean "effect"?`, 31},
		{`let r = fig2.tests[0]; r.efect > 0`, `did you mean "effect"?`, 26},
		{`all(fig2.tests, .metric == euclidean)`, `text as "euclidean"`, 28},
		{`all(fig2.tests, .degree == "3")`, `number and string`, 25},
		{`fig2.tests.p < 1`, `is a list of rows`, 12},
		{`len(fig2) > 0`, `write fig2.<table>`, 5},
		{`now() > now()`, `unknown function "now"`, 1},
		{`fnd(fig2.tests, true).p < 1`, `did you mean "find"?`, 1},
		{`fig2.tests[0].p`, `must be true or false`, 0},
		{`"a" + "b" == "ab"`, `adds numbers`, 5},
		{`fig2.tests[0].p != nil`, `cannot contain nil`, 20},
		{`all(fig2.tests, .p <`, `unexpected token`, 20},
		{strings.Repeat("(", 20_000), `longer than`, 0},
	} {
		_, err := Compile(c.source, schemas)
		var fault *param.Error
		if !errors.As(err, &fault) || fault.Key != "check" || !strings.Contains(fault.Message, c.want) || fault.Offset != c.offset {
			t.Errorf("%.60s: got %#v, want %q at %d", c.source, err, c.want, c.offset)
		}
	}
}
