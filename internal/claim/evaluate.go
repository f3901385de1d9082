package claim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/runexp/runexp/internal/table"
)

// A check may visit this many rows, and this many more for each row of its tables. Counting steps
// rather than seconds gives every machine the same verdict.
const baseSteps, stepsPerRow = 5_000_000, 50

// Finding is a value that a check compared.
type Finding struct {
	Expression, Value string
}

// Evaluate runs the check on the tables <dir>/<analysis>/<table>.csv.
func (c *Check) Evaluate(ctx context.Context, dir string) (holds bool, found []Finding, err error) {
	e := &evaluation{ctx: ctx, check: c, steps: baseSteps, texts: map[ast.Node]string{}, perRow: map[ast.Node]bool{}}
	program, err := expr.Compile(c.source, expr.Optimize(false),
		expr.Patch(visitor(e.survey)), expr.Patch(visitor(e.guard)),
		expr.Function("$cell", e.cell), expr.Function("$only", e.only), expr.Function("$some", e.some),
		expr.Function("$step", e.step), expr.Function("$operand", e.operand))
	if err != nil {
		return false, nil, located(err)
	}
	env := map[string]any{}
	for _, t := range c.tables {
		rows, err := loadRows(ctx, filepath.Join(dir, t.Analysis, t.Name+".csv"), t, c.schemas[t], e.columns)
		if err != nil {
			return false, nil, err
		}
		env[t.String()] = rows
		e.steps += stepsPerRow * len(rows)
	}
	result, err := (&vm.VM{MemoryBudget: uint(e.steps)}).Run(program, env)
	if place := (*file.Error)(nil); errors.As(err, &place) {
		return false, nil, errors.New(place.Message)
	}
	holds, isTruth := result.(bool)
	if err == nil && !isTruth {
		err = errNotTruth
	}
	return holds, e.found, err
}

// evaluation rewrites a check so that it calls the guards below, and holds their state.
type evaluation struct {
	ctx     context.Context
	check   *Check
	texts   map[ast.Node]string // each node as it read before the rewriting
	perRow  map[ast.Node]bool   // the nodes inside predicates
	columns []string
	steps   int // left
	found   []Finding
}

func (e *evaluation) survey(node *ast.Node) {
	e.texts[*node] = (*node).String()
	if predicate, ok := (*node).(*ast.PredicateNode); ok {
		ast.Walk(&predicate.Node, visitor(func(inner *ast.Node) { e.perRow[*inner] = true }))
	}
}

func (e *evaluation) guard(node *ast.Node) {
	original := *node
	switch n := original.(type) {
	case *ast.MemberNode:
		name := property(n)
		owner, _ := n.Node.(*ast.IdentifierNode)
		if owner != nil && slices.Contains(e.check.tables, Table{owner.Value, name}) {
			*node = &ast.IdentifierNode{Value: Table{owner.Value, name}.String()}
		} else if name != "" {
			e.columns = append(e.columns, name)
			*node = call("$cell", n.Node, name)
		}
	case *ast.PredicateNode:
		n.Node = call("$step", n.Node, e.texts[n.Node])
	case *ast.ArrayNode:
		for i, item := range n.Nodes {
			n.Nodes[i] = call("$step", item, e.texts[item])
		}
	case *ast.BuiltinNode:
		if n.Name == "find" {
			n.Name = "filter"
			*node = call("$only", n, e.texts[n])
		} else if slices.Contains(needRows, n.Name) || n.Name == "sort" {
			n.Arguments[0] = call("$some", n.Arguments[0], e.texts[n])
		}
	case *ast.BinaryNode:
		if slices.Contains([]string{"==", "!=", "<", "<=", ">", ">=", "in"}, n.Operator) {
			n.Left, n.Right = e.compared(n, n.Left), e.compared(n, n.Right)
		}
	}
	e.texts[*node] = e.texts[original]
}

// compared guards one side of a comparison, and labels it if its value is worth reporting.
func (e *evaluation) compared(comparison, side ast.Node) ast.Node {
	switch side.(type) {
	case *ast.IntegerNode, *ast.FloatNode, *ast.StringNode, *ast.BoolNode:
		return side
	}
	if e.perRow[comparison] {
		return call("$operand", side, "")
	}
	return call("$operand", side, e.texts[side])
}

func call(guard string, value ast.Node, label string) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: guard}, Arguments: []ast.Node{value, &ast.StringNode{Value: label}}}
}

func (e *evaluation) cell(args ...any) (any, error) {
	r, ok := args[0].(row)
	if !ok {
		return nil, fmt.Errorf(".%s follows something that is not a row", args[1])
	}
	return r.cell(args[1].(string))
}

func (e *evaluation) only(args ...any) (any, error) {
	rows := args[0].([]any)
	if len(rows) != 1 {
		return nil, fmt.Errorf("%s matches %d rows, and find must match exactly one", args[1], len(rows))
	}
	return rows[0], nil
}

func (e *evaluation) some(args ...any) (any, error) {
	n, isList := length(args[0])
	if isList && n == 0 {
		return nil, fmt.Errorf("%s is over no rows, so it tests nothing", args[1])
	}
	return args[0], e.spend(n)
}

func (e *evaluation) step(args ...any) (any, error) {
	if _, isList := length(args[0]); isList {
		return nil, fmt.Errorf("%s is a list, where one value is needed", args[1])
	}
	return args[0], e.spend(1)
}

func (e *evaluation) operand(args ...any) (any, error) {
	value, label := args[0], args[1].(string)
	var text string
	switch v := value.(type) {
	case float64:
		if math.IsNaN(v) {
			return nil, errors.New("a compared value is not a number, as after 0/0")
		}
		if label != "" {
			text = string(table.AppendNumber(nil, v))
		}
	case int, string, bool:
		if label != "" {
			text = fmt.Sprint(v)
		}
	}
	if finding := (Finding{label, text}); text != "" && text != label && !slices.Contains(e.found, finding) {
		e.found = append(e.found, finding)
	}
	if n, isList := length(value); isList {
		return value, e.spend(n)
	}
	return value, nil
}

func (e *evaluation) spend(steps int) error {
	if e.steps -= steps; e.steps < 0 {
		return errors.New("the check visits too many rows; filter its tables first, and keep the result with let")
	}
	return e.ctx.Err()
}

func length(value any) (n int, isList bool) {
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
		return list.Len(), true
	}
	return 0, false
}
