package formula_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/formula"
	"github.com/runexp/runexp/param"
)

func TestErrorsPointAtTheFault(t *testing.T) {
	// ‸ marks the character that the error must point at.
	for marked, want := range map[string]string{
		"‸":                                      "the formula is empty",
		"norm(‸degre(a))":                        `unknown function "degre"; did you mean "degree"?`,
		"/* é */ ‸std(degree(a))":                `unknown function "std"; did you mean "sd"?`,
		"1 +\n ‸eucliden(a, b)":                  `did you mean "euclidean"?`,
		"‸now()":                                 `unknown function "now"`,
		"len(‸keys({x: 1}))":                     `unknown function "keys"`,
		"‸sortBy(degree(a), #)":                  `unknown function "sortBy"`,
		"‸qqqqq(a)":                              "`runexp list functions` shows them all",
		"links(‸A)":                              `unknown name "A"; did you mean "a"?`,
		"let gap = 1; ‸gaps":                     `did you mean "gap"?`,
		"sum(‸degree)":                           "degree is a function; call it, as in degree(g)",
		"a.‸nodes":                               "write nodes(g)",
		"degree(a).‸sum()":                       "write sum(x)",
		"degree(a) ‸- degree(b)":                 "the formula gives a vector, but a distance is one number; reduce it with norm",
		"norm(‸a - b)":                           "an operand of - must be a number, a vector or a matrix, not a graph; take a property of it",
		"sum(eigenvalues(‸a))":                   "argument 1 of eigenvalues(M) must be a matrix, not a graph; take adjacency(a) or laplacian(a)",
		"links(‸degree(a))":                      "must be a graph, not a vector; pass a or b",
		"‸quantile(degree(a))":                   "wrong number of arguments (1); write quantile(x, q)",
		`norm(adjacency(a), ‸"fro")`:             "text has no place here",
		"‸euclidean(a)":                          "euclidean compares two graphs",
		"euclidean(a, b, ‸{t: 1})":               "euclidean has no parameters",
		"diffusion(a, b, ‸1)":                    "parameters go in braces, as in diffusion(a, b, {t: …})",
		"diffusion(a, b, {‸tt: 1})":              `did you mean "t"?`,
		"diffusion(a, b, {t: ‸links(a)})":        "t must be a fixed number",
		"diffusion(a, b, ‸{t: -1})":              "t: ",
		"diffusion(a, b, t‸=1)":                  "diffusion(a, b, {t: 1})",
		"spectral(a, b, {k: ‸2.5})":              "k must be a whole number",
		`spectral(a, b, {matrix: ‸"laplacan"})`:  `did you mean "laplacian"?`,
		"norm(degree(a‸)":                        "the formula ends too soon",
		"trace(adjacency(a) ‸@ adjacency(b))":    "a matrix product is matmul(x, y)",
		"adjacency(a)[0‸, 1]":                    "a matrix entry is M[i][j]",
		"links(a) ‸# why":                        "a comment starts with //",
		"‸links(a); links(b)":                    "this value is never used",
		"degree(a) ‸> 1 ? 1 : 0":                 "where(x, y, z) chooses entry by entry",
		"links(a) > 1 ? 1 : ‸degree(a)":          "they must agree",
		"sum(degree(a)[degree(a) ‸> 1])":         "select(x, y) for a mask",
		"sum(map(1..3, ‸#acc))":                  "reduce also has #acc",
		"1 ‸in [1]":                              "a formula has no operator in",
		"links(a) + sum([1, 2] ‸+ [1, 2, 3])":    "a formula cannot take values of unequal size (2 entries and 3 entries)",
		"links(a) + sum(1‸..1000000000000)":      "goes past the limit",
		"links(a) + trace(‸identity(10000))":     "limit on memory",
		"links(a) + trace(‸identity(1000000))":   "a matrix of 1000000×1000000 entries",
		"‸sum(1..100000, sum(1..100000, #)) + 1": "limit on work",
		"sum(‸eigenvalues(identity(2000))) + 1":  "limit on work",
		"‸" + strings.Repeat("1 + ", 6000) + "1": "longer than 20000 characters",
	} {
		before, after, _ := strings.Cut(marked, "‸")
		_, err := formula.Compile(before + after)
		fault, ok := errors.AsType[*param.Error](err)
		if at := len([]rune(before)) + 1; !ok || fault.Key != "expr" || fault.Offset != at || !strings.Contains(fault.Message, want) {
			t.Errorf("%.60s: got %#v; want %q at %d", marked, err, want, at)
		}
	}
}

func TestOversizedFormulasAreRejected(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("-", 15000) + "1",
		strings.Repeat("abs(", 3000) + "1" + strings.Repeat(")", 3000),
		strings.Repeat("(0 < ", 60) + "1" + strings.Repeat(" < 2)", 60), // each level doubles the tree
		strings.Repeat("sum([1], ", 70) + "1" + strings.Repeat(")", 70),
	} {
		if _, err := formula.Compile(source); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%.20s…: got %v", source, err)
		}
	}
}

func TestDescribeIgnoresOnlyLayout(t *testing.T) {
	const source = "let k = sort(degree(a)); norm(k - sort(degree(b)), 1) + euclidean(a, b)"
	got := compile(t, source).Describe()
	want := []param.Setting{{Key: "expr", Value: source}, {Key: "language", Value: "1"}, {Key: "calls.euclidean()", Value: "1"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
	respaced := "// shift\nlet k=sort(degree( a ));\n\t(norm(k-(b|degree()|sort()),1)) /* plus */+euclidean(a,b)\n"
	if again := compile(t, respaced).Describe(); !slices.Equal(again, got) {
		t.Errorf("respacing gave %v", again)
	}
	if slices.Equal(compile(t, "1 - (2 - links(a))").Describe(), compile(t, "1 - 2 - links(a)").Describe()) {
		t.Error("brackets that matter were dropped")
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{
		"norm(sort(degree(a)) - sort(degree(b)), 1)",
		"let M = expm(-laplacian(a))[1:]; sum(pinv(M)) + M[0][-1]",
		"reduce(filter(0..3, # > 1), #acc + histogram(core(b))[#], 0)",
		"links(a) > 3 && not false ? spectral(a, b, {k: 2}) : ks(upper(shortest_paths(a)), [1, 2])",
		"sum(matmul(transpose(adjacency(a)[2:2]), adjacency(b)[:0]) + pad(1..0, 4))",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		m, err := formula.Compile(source)
		if err != nil {
			if fault, ok := errors.AsType[*param.Error](err); !ok || fault.Offset < 1 || fault.Offset > max(1, len([]rune(source))) {
				t.Fatalf("%#v does not point into the source", err)
			}
			return
		}
		first, firstErr := metrics.Distance(m, path4, halves4)
		again, againErr := metrics.Distance(compile(t, m.Describe()[0].Value), path4, halves4)
		if first != again || (firstErr == nil) != (againErr == nil) {
			t.Fatalf("got %v, %v, but %v, %v from the canonical text", first, firstErr, again, againErr)
		}
	})
}
