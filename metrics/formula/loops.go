package formula

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"
)

const maxLoops = 64 // a term has one bit for each

// loopForms are the functions whose second argument is run for each entry of the first.
var loopForms = []Function{
	{"map", "map(x, body)", "The vector of the body's values, with # standing for each entry of x and #index for its position."},
	{"filter", "filter(x, body)", "The entries of x for which the body is true."},
	{"sum", "sum(x, body)", "The sum of the body's values."},
	{"count", "count(x, body)", "How many entries make the body true."},
	{"all", "all(x, body)", "Whether every entry makes the body true."},
	{"any", "any(x, body)", "Whether some entry makes the body true."},
	{"reduce", "reduce(x, body, start)", "The body's last value, with #acc standing for its previous one, and at first for start."},
}

// An openLoop is one whose body is being compiled.
type openLoop struct {
	id        int
	total     kind // of #acc; 0 outside reduce
	usesIndex bool
}

// A loopState is the pass that a running loop has reached.
type loopState struct {
	pass        uint64
	item, index float64
	total       *value
}

func (c *compiler) lowerLoop(at ast.Node, name string, nodes []ast.Node, written *ast.PredicateNode) *term {
	if !slices.ContainsFunc(loopForms, func(f Function) bool { return f.Name == name }) {
		rejectUnknown(at, name)
	}
	source := c.lowerAs(nodes[0], vector|matrix, "what "+name+" runs over")
	if name == "reduce" {
		if len(nodes) != 3 {
			reject(at, "reduce needs a starting value; write %s", usage(name))
		}
		start := c.lowerAs(nodes[2], numeric, "the start of reduce")
		return c.loop(at, written, source, start)
	}
	values := c.loop(at, written, source, nil)
	switch name {
	case "filter":
		return c.applyNamed(at, "select", c.applyNamed(at, "flatten", source), values)
	case "all":
		return c.apply(at, operators()[operator{"==", 2}], number, c.applyNamed(at, "count", values), c.applyNamed(at, "len", values))
	case "any":
		return c.apply(at, operators()[operator{">", 2}], number, c.applyNamed(at, "count", values), c.literal(0))
	case "map":
		return values
	}
	return c.applyNamed(at, name, values)
}

// loop compiles a reduce if there is a start, and otherwise a map.
func (c *compiler) loop(at ast.Node, written *ast.PredicateNode, source, start *term) *term {
	if len(c.loops) == maxLoops {
		rejectTooLarge(at.Location().From)
	}
	open := &openLoop{id: len(c.loops)}
	c.loops, c.open = append(c.loops, source), append(c.open, open)
	f := &function{signature: fmt.Sprint("map ", len(c.open)), order: joins, lazy: true, flat: true}
	var t *term
	if start == nil {
		body := c.lowerAs(written.Node, number, "the body of a loop")
		if open.usesIndex {
			f.order = picks
		}
		f.eval = func(c *call) { runMap(c, open.id) }
		t = combine(f, vector, []*term{source, body})
	} else {
		open.total = start.kind
		body := c.lower(written.Node)
		if body.kind != start.kind {
			reject(written.Node, "the body gives %s, but the start is %s; they must agree", body.kind, start.kind)
		}
		f.signature, f.order = fmt.Sprint("reduce ", len(c.open)), picks
		f.eval = func(c *call) { runReduce(c, open.id) }
		t = combine(f, start.kind, []*term{source, body, start})
	}
	c.open = c.open[:len(c.open)-1]

	// A loop runs on every pass of those written around it, so that their lengths multiply in the
	// budget just as they do on the page.
	t.loops = 0
	for _, outer := range c.open {
		t.loops |= 1 << outer.id
	}
	return c.finish(at, t)
}

func (c *compiler) loopVariable(n *ast.PointerNode) *term {
	open := c.open[len(c.open)-1] // the parser allows # only in a body
	t := &term{function: &function{signature: fmt.Sprint(n, len(c.open)), lazy: true}, kind: number, loops: 1 << open.id}
	switch {
	case n.Name == "":
		t.eval = func(c *call) { c.setNumber(c.frame.loops[open.id].item) }
	case n.Name == "index":
		open.usesIndex = true
		t.eval = func(c *call) { c.setNumber(c.frame.loops[open.id].index) }
	case n.Name == "acc" && open.total != 0:
		t.kind = open.total
		t.eval = func(c *call) { c.assign(c.frame.loops[open.id].total) }
	default:
		reject(n, "unknown name %s; a loop has # and #index, and reduce also has #acc", n)
	}
	return c.share(fmt.Sprint(n, " of loop ", open.id), t)
}

func runMap(c *call, loop int) {
	source := c.frame.evaluate(c.term.args[0])
	out := c.setVector(len(source.data))
	runLoop(c, loop, source, func(i int, body *value) {
		out[i] = body.number()
		c.out.inheritFault(body)
	})
	if c.out.fault != nil {
		c.out.inheritFault(source)
	}
}

func runReduce(c *call, loop int) {
	c.assign(c.frame.evaluate(c.term.args[2]))
	c.frame.loops[loop].total = &c.out
	runLoop(c, loop, c.frame.evaluate(c.term.args[0]), func(_ int, body *value) { c.assign(body) })
}

func runLoop(c *call, loop int, source *value, take func(i int, body *value)) {
	f, state := c.frame, &c.frame.loops[loop]
	for i, item := range source.data {
		if item != item {
			source.requireFinite()
		}
		state.pass, state.item, state.index = f.tick(), item, float64(i)
		before := f.budget
		f.budget.spend(0)
		take(i, f.evaluate(c.term.args[1]))
		if i == 1 { // the first pass also computed what all of them share
			f.budget.foresee(before, len(source.data)-2)
		}
	}
}
