package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

const maxParts = 2000

// A compiler turns a syntax tree into terms, and checks their types on the way.
type compiler struct {
	parts  int
	shared map[string]*term
	names  []binding // in scope, the innermost last
	loops  []*term   // what each loop so far runs over
	open   []*openLoop
	folder frame // computes the terms that need no graph
}

type binding struct {
	name string
	term *term
}

func newCompiler() *compiler {
	c := &compiler{shared: map[string]*term{}}
	c.folder.reset(0)
	for i, name := range []string{"a", "b"} {
		read := &function{signature: "g", eval: func(c *call) { c.out.graph = c.frame.graphs[i] }}
		c.names = append(c.names, binding{name, c.share(name, &term{function: read, kind: network, graphs: 1 << i})})
	}
	c.names = append(c.names, binding{"pi", c.literal(math.Pi)}, binding{"inf", c.literal(math.Inf(1))})
	return c
}

func (c *compiler) lower(node ast.Node) *term {
	if c.parts++; c.parts > maxParts {
		rejectTooLarge(node.Location().From)
	}
	switch n := node.(type) {
	case *ast.IntegerNode:
		return c.literal(float64(n.Value))
	case *ast.FloatNode:
		return c.literal(n.Value)
	case *ast.BoolNode:
		return c.literal(truth(n.Value))
	case *ast.IdentifierNode:
		return c.lookUp(n)
	case *ast.VariableDeclaratorNode:
		c.names = append(c.names, binding{n.Name, c.lower(n.Value)})
		body := c.lower(n.Expr)
		c.names = c.names[:len(c.names)-1]
		return body
	case *ast.UnaryNode:
		return c.lowerOperator(n, n.Operator, n.Node)
	case *ast.BinaryNode:
		return c.lowerOperator(n, n.Operator, n.Left, n.Right)
	case *ast.ConditionalNode:
		return c.lowerConditional(n)
	case *ast.ArrayNode:
		return c.lowerList(n)
	case *ast.MemberNode:
		return c.lowerIndex(n)
	case *ast.SliceNode:
		return c.lowerSlice(n)
	case *ast.PointerNode:
		return c.loopVariable(n)
	case *ast.BuiltinNode:
		return c.lowerCall(n, n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.lowerCall(n, callee.Value, n.Arguments)
		}
		return c.lower(n.Callee) // a method, which lowerIndex rejects
	case *ast.SequenceNode:
		reject(n.Nodes[0], "this value is never used; name it with `let x = …;`")
	case *ast.StringNode:
		reject(n, "text has no place here; only the parameters of a built-in metric take it")
	}
	reject(node, "a formula works on numbers, vectors, matrices and graphs, and this is none of them")
	return nil
}

// lowerAs lowers a node whose value must be of a given kind.
func (c *compiler) lowerAs(node ast.Node, want kind, role string) *term {
	t := c.lower(node)
	if t.kind&want == 0 {
		reject(node, "%s must be %s, not %s; %s", role, want, t.kind, cure(t.kind, want))
	}
	return t
}

// cure says how to get from one kind of value to another.
func cure(have, want kind) string {
	switch {
	case want == network:
		return "pass a or b"
	case have == network && want&vector != 0:
		return "take a property of it, such as degree(a) or adjacency(a)"
	case have == network && want == matrix:
		return "take adjacency(a) or laplacian(a)"
	case have == network:
		return "take a property of it, such as links(a), or compare both, as in euclidean(a, b)"
	case want == number:
		return "reduce it with norm, sum, mean or max"
	case have == matrix:
		return "take its entries with flatten or upper"
	case have == vector:
		return "diag(v) makes a diagonal matrix"
	}
	return "[1, 2, 3] is a vector, and identity(3) a matrix"
}

func (c *compiler) lookUp(n *ast.IdentifierNode) *term {
	var known []string
	for _, bound := range slices.Backward(c.names) {
		if bound.name == n.Value {
			return bound.term
		}
		known = append(known, bound.name)
	}
	if slices.Contains(callableNames(), n.Value) {
		reject(n, "%s is a function; call it, as in %s", n.Value, usage(n.Value))
	}
	slices.Sort(known)
	reject(n, "unknown name %q; %s", n.Value, param.Suggest(n.Value, slices.Compact(known)))
	return nil
}

func (c *compiler) literal(x float64) *term {
	text := strconv.FormatFloat(x, 'g', -1, 64)
	return c.share(text, &term{function: &function{signature: text}, kind: number, constant: &value{rows: 1, cols: 1, data: []float64{x}}})
}

// share returns the one term that has this identity, which is t if there is none yet.
func (c *compiler) share(identity string, t *term) *term {
	if c.shared[identity] == nil {
		t.id = len(c.shared)
		c.shared[identity] = t
	}
	return c.shared[identity]
}

// apply makes the term for a function of arguments whose kinds are known to be right.
func (c *compiler) apply(at ast.Node, f *function, result kind, args ...*term) *term {
	return c.finish(at, combine(f, result, args))
}

func combine(f *function, result kind, args []*term) *term {
	t := &term{function: f, args: args, kind: result}
	for _, arg := range args {
		t.graphs |= arg.graphs
		t.loops |= arg.loops
	}
	t.traceNodes()
	return t
}

// finish shares a new term, and computes it now if it needs no graph, so that its faults show when
// the spec loads.
func (c *compiler) finish(at ast.Node, t *term) *term {
	identity := fmt.Sprint(t.signature, " in ", t.loops)
	for _, arg := range t.args {
		identity += fmt.Sprint(" ", arg.id)
	}
	t = c.share(identity, t)
	if t.graphs != 0 || t.loops != 0 {
		return t
	}
	var err error
	func() {
		defer catch(&err)
		t.constant = c.folder.evaluate(t)
	}()
	if refusal, ok := errors.AsType[*metrics.Refusal](err); ok {
		reject(at, "a formula cannot take %s", refusal.Reason)
	} else if err != nil {
		reject(at, "%v", err)
	}
	return t
}

func (c *compiler) lowerOperator(at ast.Node, symbol string, operands ...ast.Node) *term {
	f := operators()[operator{symbol, len(operands)}]
	if f == nil {
		reject(at, "a formula has no operator %s", symbol)
	}
	var args []*term
	for _, operand := range operands {
		args = append(args, c.lowerAs(operand, f.params[0], "an operand of "+symbol))
	}
	if decided, ok := decidesEarly[symbol]; ok && f.resultFor(args) == number {
		// Like a conditional, "and" and "or" may guard what would otherwise be refused.
		branches := []*term{c.apply(at, f, number, c.literal(1-decided), args[1]), c.literal(decided)}
		if decided == 1 {
			slices.Reverse(branches)
		}
		return c.apply(at, conditional, number, args[0], branches[0], branches[1])
	}
	return c.apply(at, f, f.resultFor(args), args...)
}

// decidesEarly has the result of each operator that its left operand can settle.
var decidesEarly = map[string]float64{"&&": 0, "and": 0, "||": 1, "or": 1}

var conditional = &function{signature: "if", order: joins, lazy: true, eval: func(c *call) {
	condition := c.frame.evaluate(c.term.args[0])
	condition.requireFinite()
	branch := c.term.args[2]
	if condition.number() != 0 {
		branch = c.term.args[1]
	}
	c.assign(c.frame.evaluate(branch))
}}

func (c *compiler) lowerConditional(n *ast.ConditionalNode) *term {
	condition, yes, no := c.lower(n.Cond), c.lowerAs(n.Exp1, numeric, "a branch"), c.lowerAs(n.Exp2, numeric, "a branch")
	if condition.kind != number {
		reject(n.Cond, "the condition is %s, not one truth value; where(x, y, z) chooses entry by entry", condition.kind)
	}
	if yes.kind != no.kind {
		reject(n.Exp2, "this branch gives %s and the other %s; they must agree", no.kind, yes.kind)
	}
	return c.apply(n.Cond, conditional, yes.kind, condition, yes, no)
}

// lowerList makes a vector of numbers, or a matrix of rows.
func (c *compiler) lowerList(n *ast.ArrayNode) *term {
	if len(n.Nodes) == 0 {
		reject(n, "the list is empty")
	}
	var items []*term
	for _, node := range n.Nodes {
		item := c.lowerAs(node, number|vector, "an item of a list")
		if len(items) > 0 && item.kind != items[0].kind {
			reject(node, "a list holds numbers or rows, not both; concat(x, y) joins values into one vector")
		}
		items = append(items, item)
	}
	return c.apply(n, list, items[0].kind<<1, items...)
}

func (c *compiler) lowerIndex(n *ast.MemberNode) *term {
	if name, ok := n.Property.(*ast.StringNode); ok {
		if !slices.Contains(callableNames(), name.Value) {
			rejectUnknown(name, name.Value)
		}
		reject(name, "values have no properties or methods; write %s", usage(name.Value))
	}
	from, at := c.lowerAs(n.Node, vector|matrix, "what is indexed"), c.lower(n.Property)
	if at.kind != number {
		reject(n.Property, "an index is one number, not %s; write v[i:j] for a slice, or select(x, y) for a mask", at.kind)
	}
	return c.apply(n, index, from.kind>>1, from, at)
}

func (c *compiler) lowerSlice(n *ast.SliceNode) *term {
	args := []*term{c.lowerAs(n.Node, vector|matrix, "what is sliced"), c.literal(0), c.literal(math.Inf(1))}
	for i, end := range []ast.Node{n.From, n.To} {
		if end != nil {
			args[1+i] = c.lowerAs(end, number, "the end of a slice")
		}
	}
	return c.apply(n, slice, args[0].kind, args...)
}
