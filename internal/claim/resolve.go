package claim

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/param"
)

// The functions of expr that a check may call. None reads the clock or depends on map order.
var (
	needRows  = []string{"all", "any", "count", "first", "last", "max", "mean", "median", "min", "none", "one", "sum"}
	functions = append([]string{"abs", "ceil", "filter", "find", "floor", "len", "map", "round", "sort", "sortBy"}, needRows...)
)

type visitor func(*ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }

// resolve notes the tables that the check names, and refuses what a check may not contain.
func (c *Check) resolve(root ast.Node, tables map[string][]table.Schema) error {
	var nodes []ast.Node
	variables := map[string]bool{}
	owners := map[ast.Node]ast.Node{} // the member or call of which a name is the first part
	ast.Walk(&root, visitor(func(node *ast.Node) {
		nodes = append(nodes, *node)
		switch n := (*node).(type) {
		case *ast.VariableDeclaratorNode:
			variables[n.Name] = true
		case *ast.MemberNode:
			owners[n.Node] = n
		case *ast.CallNode:
			owners[n.Callee] = n
		}
	}))
	for _, node := range nodes {
		var err error
		switch n := node.(type) {
		case *ast.IdentifierNode:
			if _, called := owners[n].(*ast.CallNode); called {
				err = unknownFunction(n, n.Value)
			} else if !variables[n.Value] {
				err = c.use(n, owners[n], tables)
			}
		case *ast.VariableDeclaratorNode:
			if _, taken := tables[n.Name]; taken {
				err = fault(n, "%q is an analysis; give the variable another name", n.Name)
			} else if _, taken := builtin.Index[n.Name]; taken {
				err = fault(n, "%q is a function; give the variable another name", n.Name)
			}
		case *ast.BuiltinNode:
			if !slices.Contains(functions, n.Name) {
				err = unknownFunction(n, n.Name)
			}
		case *ast.CallNode, *ast.MapNode, *ast.NilNode, *ast.ChainNode, *ast.BytesNode, *ast.SequenceNode:
			err = fault(n, "a check cannot contain %s", n)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unknownFunction(at ast.Node, name string) error {
	return fault(at, "unknown function %q; %s", name, param.Suggest(name, slices.Sorted(slices.Values(functions))))
}

// use records the table that follows the name of an analysis.
func (c *Check) use(analysis *ast.IdentifierNode, owner ast.Node, tables map[string][]table.Schema) error {
	schemas, known := tables[analysis.Value]
	member, isMember := owner.(*ast.MemberNode)
	if !known && !isMember {
		return fault(analysis, "unknown name %q; write a column as .%[1]s, and text as %[1]q", analysis.Value)
	}
	if !known {
		return fault(analysis, "unknown analysis %q; %s", analysis.Value, param.Suggest(analysis.Value, slices.Sorted(maps.Keys(tables))))
	}
	var names []string
	for _, schema := range schemas {
		names = append(names, schema.Name)
	}
	if !isMember || property(member) == "" {
		return fault(analysis, "write %s.<table>; %s", analysis.Value, param.Suggest("", names))
	}
	t := Table{analysis.Value, property(member)}
	i := slices.Index(names, t.Name)
	if i < 0 {
		return fault(member.Property, "analysis %q has no table %q; %s", t.Analysis, t.Name, param.Suggest(t.Name, names))
	}
	if !slices.Contains(c.tables, t) {
		c.tables, c.schemas[t] = append(c.tables, t), schemas[i]
	}
	return nil
}

// property returns the name after the dot, or "" for an index.
func property(member *ast.MemberNode) string {
	if name, ok := member.Property.(*ast.StringNode); ok {
		return name.Value
	}
	return ""
}
