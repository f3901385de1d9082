// Package claim checks statements about result tables, written in the expr language.
//
// A check is read twice: Compile types it against the tables' columns, and Evaluate runs it with
// guards in the places where expr would let a claim hold by accident, such as a test over no rows.
package claim

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/param"
)

const longestCheck = 10_000 // bytes

// Check is a well-typed claim.
type Check struct {
	source  string
	schemas map[Table]table.Schema // of the tables that it reads
	tables  []Table                // the same, in the order of their first use
}

// Table names one table of one analysis.
type Table struct {
	Analysis, Name string
}

func (t Table) String() string { return t.Analysis + "." + t.Name }

// Tables lists the tables that the check reads.
func (c *Check) Tables() []Table { return c.tables }

// Compile checks source against the tables of each analysis. Its error is a *param.Error.
func Compile(source string, tables map[string][]table.Schema) (*Check, error) {
	if len(source) > longestCheck {
		return nil, param.Errorf("check", "longer than %d characters; split it into several claims", longestCheck)
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, located(err)
	}
	check := &Check{source: source, schemas: map[Table]table.Schema{}}
	if err := check.resolve(tree.Node, tables); err != nil {
		return nil, err
	}
	kinds := kindChecker{check: check}
	program, err := expr.Compile(source, expr.Env(check.types()), expr.Optimize(false), expr.Patch(&kinds))
	switch {
	case kinds.err != nil:
		return nil, kinds.err
	case err != nil:
		return nil, located(err)
	}
	if kind := program.Node().Type().Kind(); kind != reflect.Bool && kind != reflect.Interface {
		return nil, param.Errorf("check", "%v", errNotTruth)
	}
	return check, nil
}

var errNotTruth = errors.New("a check must be true or false; compare the value with something, as in ... <= 0.05")

// types describes the tables that the check reads to expr's type checker.
func (c *Check) types() types.Map {
	cellTypes := map[table.Kind]types.Type{table.Text: types.String, table.Number: types.Float64, table.Bool: types.Bool}
	env := types.Map{}
	for t, schema := range c.schemas {
		row := types.Map{}
		for _, column := range schema.Columns {
			row[column.Name] = cellTypes[column.Kind]
		}
		if env[t.Analysis] == nil {
			env[t.Analysis] = types.Map{}
		}
		env[t.Analysis].(types.Map)[t.Name] = types.Array(row)
	}
	return env
}

// kindChecker sees the tree once expr has typed it, and words the faults that concern columns.
type kindChecker struct {
	check *Check
	err   error
}

func (k *kindChecker) Visit(node *ast.Node) {
	if k.err != nil {
		return
	}
	switch n := (*node).(type) {
	case *ast.MemberNode:
		name := property(n)
		// Tables are resolved already, and have no type yet where expr stopped at an earlier fault.
		if _, isTable := k.check.schemas[Table{n.Node.String(), name}]; name == "" || isTable {
			return
		}
		if n.Node.Type().Kind() == reflect.Slice {
			k.err = fault(n.Property, "%s is a list of rows; pick one with find(%[1]s, ...).%s", n.Node, name)
		} else if columns := k.columns(n.Node); !slices.Contains(columns, name) {
			k.err = fault(n.Property, "unknown column %q; %s", name, param.Suggest(name, columns))
		}
	case *ast.BinaryNode:
		if n.Operator == "+" && n.Type().Kind() == reflect.String {
			k.err = fault(n, "+ adds numbers, not text")
		}
	}
}

// columns lists a row's columns or, where expr has lost track of its table, those of every table.
func (k *kindChecker) columns(row ast.Node) []string {
	if nature := row.Nature(); nature.TypeData != nil && len(nature.Fields) > 0 {
		return slices.Sorted(maps.Keys(nature.Fields))
	}
	var names []string
	for _, schema := range k.check.schemas {
		for _, column := range schema.Columns {
			names = append(names, column.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func fault(at ast.Node, format string, args ...any) error {
	err := param.Errorf("check", format, args...).(*param.Error)
	err.Offset = at.Location().From + 1
	return err
}

// located turns one of expr's errors into a *param.Error, in the words that the tables use.
func located(err error) error {
	var place *file.Error
	if !errors.As(err, &place) {
		return param.Errorf("check", "%v", err)
	}
	words := strings.NewReplacer("[]interface {}", "list", "map[string]interface {}", "row", "float64", "number",
		"(mismatched types string and int)", `compares text with a number; ids and names are text, as in .subject == "1"`)
	return &param.Error{Key: "check", Message: words.Replace(place.Message), Offset: place.From + 1}
}
