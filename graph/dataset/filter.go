package dataset

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"
	exprfile "github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/runexp/runexp/param"
)

// MaxWhere is the longest that a where expression may be, in bytes.
const MaxWhere = 20_000

// filter is a compiled where expression. It has the syntax of expr but its own evaluation: cells are
// text until a comparison says otherwise, and without loops the time for a row follows the length.
type filter struct {
	columns []string // as the expression names them
	root    term
}

// A row gives the cell in a column, and whether it is known. Only the id of a file without a row is.
type row func(column string) (text string, known bool)

// A term is a compiled part of an expression. Its values are those of values.go.
type term func(row) (any, error)

// keeps reports whether the expression holds for a row. It fails with errUnknown if that depends on
// an unknown cell.
func (f *filter) keeps(r row) (bool, error) { return f.root.holds(r) }

var errUnknown = errors.New("a cell is unknown")

func (t term) holds(r row) (bool, error) {
	value, err := t(r)
	if err != nil {
		return false, err
	}
	return truth(value)
}

func compileFilter(source string) (*filter, error) {
	if len(source) > MaxWhere {
		return nil, param.Errorf("where", "is longer than the limit of %d bytes; mark the subjects in a column instead", MaxWhere)
	}
	tree, err := parser.Parse(source)
	if fault, ok := errors.AsType[*exprfile.Error](err); ok {
		if strings.Contains(fault.Message, `Operator("=")`) {
			fault.Message = "write == to compare"
		}
		return nil, &param.Error{Key: "where", Message: fault.Message, Offset: fault.From + 1}
	} else if err != nil {
		return nil, param.Errorf("where", "%v", err)
	}
	c := &compiler{}
	root := c.term(tree.Node)
	return &filter{columns: c.columns, root: root}, c.err
}

type compiler struct {
	columns []string
	err     error // the first fault
}

func (c *compiler) fail(node ast.Node, format string, args ...any) term {
	if c.err == nil {
		c.err = &param.Error{Key: "where", Message: fmt.Sprintf(format, args...), Offset: node.Location().From + 1}
	}
	return nil
}

func (c *compiler) term(node ast.Node) term {
	switch n := node.(type) {
	case *ast.NilNode:
		return constant(nil)
	case *ast.BoolNode:
		return constant(n.Value)
	case *ast.IntegerNode:
		return constant(float64(n.Value))
	case *ast.FloatNode:
		return constant(n.Value)
	case *ast.StringNode:
		return constant(n.Value)
	case *ast.IdentifierNode:
		return c.column(n.Value)
	case *ast.MemberNode:
		if name, ok := n.Property.(*ast.StringNode); ok && n.Node.String() == "$env" {
			return c.column(name.Value)
		}
		return c.fail(node, `to name a column with spaces or punctuation, leave them out or write $env["its name"]`)
	case *ast.UnaryNode:
		if n.Operator == "not" || n.Operator == "!" {
			operand := c.term(n.Node)
			return func(r row) (any, error) {
				holds, err := operand.holds(r)
				return !holds, err
			}
		}
		return apply(operator(n.Operator), constant(0.0), c.term(n.Node))
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return choice(c.term(n.Cond), c.term(n.Exp1), c.term(n.Exp2))
	case *ast.BuiltinNode:
		if function := function(n.Name); function != nil && len(n.Arguments) == 1 {
			return apply(function, c.term(n.Arguments[0]), constant(nil))
		}
	}
	return c.fail(node, "where takes columns, values, comparisons, arithmetic, and, or, not, in, contains, startsWith, endsWith, matches, ?? and the functions %s", functionNames)
}

func constant(value any) term { return func(row) (any, error) { return value, nil } }

func (c *compiler) column(name string) term {
	c.columns = append(c.columns, name)
	return func(r row) (any, error) {
		text, known := r(name)
		switch {
		case !known:
			return nil, errUnknown
		case text == "":
			return nil, nil
		}
		return cell(text), nil
	}
}

func (c *compiler) binary(n *ast.BinaryNode) term {
	left := c.term(n.Left)
	switch n.Operator {
	case "and", "&&":
		return settledBy(false, left, c.term(n.Right))
	case "or", "||":
		return settledBy(true, left, c.term(n.Right))
	case "in":
		return c.membership(left, n.Right)
	case "matches":
		pattern, ok := n.Right.(*ast.StringNode)
		if !ok {
			return c.fail(n.Right, "matches takes a pattern in quotes")
		}
		compiled, err := regexp.Compile(pattern.Value)
		if err != nil {
			return c.fail(n.Right, "%v", err)
		}
		return apply(onText(func(text, _ string) bool { return compiled.MatchString(text) }), left, constant(""))
	}
	if op := operator(n.Operator); op != nil {
		return apply(op, left, c.term(n.Right))
	}
	return c.fail(n, "where cannot use %s here", n.Operator)
}

// membership evaluates the item once, so that nested tests cannot multiply the work.
func (c *compiler) membership(item term, set ast.Node) term {
	var tests func(value term) term
	if list, ok := set.(*ast.ArrayNode); ok {
		var members []term
		for _, member := range list.Nodes {
			members = append(members, c.term(member))
		}
		tests = func(value term) term {
			equalities := make([]term, len(members))
			for i, member := range members {
				equalities[i] = apply(equal, value, member)
			}
			return settledBy(true, equalities...)
		}
	} else if span, ok := set.(*ast.BinaryNode); ok && span.Operator == ".." {
		from, to := c.term(span.Left), c.term(span.Right)
		tests = func(value term) term {
			return settledBy(false, apply(operator(">="), value, from), apply(operator("<="), value, to))
		}
	} else {
		return c.fail(set, `in takes a list, such as ["a", "b"], or a range, such as 18..65`)
	}
	return func(r row) (any, error) {
		value, err := item(r)
		if err != nil {
			return nil, err
		}
		return tests(constant(value))(r)
	}
}

// settledBy joins terms by "and" (for false) or "or" (for true). The first term with that value decides, even
// after one that is unknown.
func settledBy(decisive bool, terms ...term) term {
	return func(r row) (any, error) {
		var unknown error
		for _, t := range terms {
			switch holds, err := t.holds(r); {
			case err == errUnknown:
				unknown = err
			case err != nil || holds == decisive:
				return decisive, err
			}
		}
		return !decisive, unknown
	}
}

func choice(condition, yes, no term) term {
	return func(r row) (any, error) {
		holds, err := condition.holds(r)
		switch {
		case err != nil:
			return nil, err
		case holds:
			return yes(r)
		}
		return no(r)
	}
}

func apply(op operation, left, right term) term {
	return func(r row) (any, error) {
		a, err := left(r)
		if err != nil {
			return nil, err
		}
		b, err := right(r)
		if err != nil {
			return nil, err
		}
		return op(a, b)
	}
}
