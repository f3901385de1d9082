package formula

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

// entriesOf evaluates an expression of any kind, where Compile allows only numbers.
func entriesOf(source string, a, b *graph.Graph) (entries []float64, err error) {
	defer catch(&err)
	root := newCompiler().lower(parse(source))
	chooseKept(neededBy(root))
	var f frame
	f.begin(&Metric{}, metrics.Prepare(a), metrics.Prepare(b), metrics.ReuseNone, nil)
	return f.evaluate(root).data, nil
}

func TestFunctionsMatchNetworkXAndSciPy(t *testing.T) {
	data, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Graphs map[string]struct {
			Nodes int
			Edges [][]float64
		}
		Cases []struct {
			Expr, A, B string
			Want       []float64
		}
	}
	if err := json.Unmarshal(data, &reference); err != nil {
		t.Fatal(err)
	}
	named := func(name string) *graph.Graph {
		var links []graph.Link
		for _, edge := range reference.Graphs[name].Edges {
			links = append(links, graph.Link{U: int32(edge[0]), V: int32(edge[1]), Weight: append(edge, 1)[2]})
		}
		return new(graph.Builder).Build(reference.Graphs[name].Nodes, links)
	}
	near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-10*(1+math.Abs(want)) }
	var covered strings.Builder
	for _, c := range reference.Cases {
		covered.WriteString(" " + c.Expr)
		if got, err := entriesOf(c.Expr, named(c.A), named(c.B)); err != nil || !slices.EqualFunc(got, c.Want, near) {
			t.Errorf("%s on %s and %s = %v, %v; want %v", c.Expr, c.A, c.B, got, err, c.Want)
		}
	}
	for _, f := range library() {
		if !strings.Contains(covered.String(), f.name+"(") {
			t.Errorf("no reference value covers %s", f.name)
		}
	}
}

func TestNoArgumentsMakeAFunctionPanic(t *testing.T) {
	awkward := map[kind][]string{
		network: {"a", "b"},
		number:  {"0", "2", "-1", "0.5", "inf", "1e300", "0 / 0"},
		vector:  {"1..0", "[0]", "strength(a)", "histogram(degree(b))", "[1e308, -1e308, 5e-324]"},
		matrix:  {"identity(0)", "laplacian(a)", "laplacian(a)[:1]", "laplacian(b)", "outer([1], 1..0)", "outer(1..0, [1])", "[[1e308, 1], [1e308, 1e308]]", "[[0, 1], [-1, 0]]"},
	}
	a := new(graph.Builder).Build(3, []graph.Link{{U: 0, V: 1, Weight: 1e-3}, {U: 1, V: 2, Weight: 1e3}})
	edgeless := new(graph.Builder).Build(2, nil)
	forms := map[string][]kind{"(§)[§]": {vector | matrix, number}, "(§)[§:§]": {vector | matrix, number, number}, "[§, §]": {vector, vector}, "(§)..(§)": {number, number}, "(§) - (§)": {numeric, numeric}}
	for _, f := range library() {
		forms[f.name+"(§"+strings.Repeat(", §", len(f.params)-1)+") // "+f.signature] = f.params
	}
	var try func(source string, params []kind)
	try = func(source string, params []kind) {
		if len(params) == 0 {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%s: %v", source, cause)
				}
			}()
			_, _ = entriesOf(source, a, edgeless) // any error will do
			return
		}
		for k, values := range awkward {
			if k&params[0] != 0 {
				for _, value := range values {
					try(strings.Replace(source, "§", value, 1), params[1:])
				}
			}
		}
	}
	for source, params := range forms {
		try(source, params)
	}
}
