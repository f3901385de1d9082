package formula

import (
	"crypto/sha256"
	"math/bits"
	"sync"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/metrics"
)

// A frame is one evaluation: of a formula on a pair, or of a kept term on its graph. Frames are
// reused, so that a stream of pairs allocates nothing.
type frame struct {
	metric  *Metric
	graphs  [2]*metrics.Prepared
	reuse   metrics.Reuse
	filling *term // the kept term that is being computed, rather than fetched
	budget  budget

	calls []*call // by term id
	loops [maxLoops]loopState
	clock uint64 // numbers the evaluations and the passes of their loops
	began uint64

	scratch [3][]float64
	spread  [3][]float64 // the operands of an entry-by-entry function, all of one length
	beyond  [4]float64   // those operands, and the result, past the end of an open vector
	tally   []int32
	dense   [3]linalg.Matrix
}

// A call is a term's place in a frame.
type call struct {
	frame *frame
	term  *term
	args  []*value
	out   value

	result *value // out, or the value that the graph keeps
	pass   uint64 // when result was computed
	held   int    // entries charged to the budget
}

func (f *frame) begin(m *Metric, a, b *metrics.Prepared, reuse metrics.Reuse, filling *term) {
	f.metric, f.graphs, f.reuse, f.filling = m, [2]*metrics.Prepared{a, b}, reuse, filling
	f.reset(max(a.Graph.Nodes(), b.Graph.Nodes()))
}

func (f *frame) reset(nodes int) {
	f.began, f.budget = f.tick(), budgetFor(nodes)
}

func (f *frame) tick() uint64 {
	f.clock++
	return f.clock
}

// evaluate returns a term's value, and computes it only if something that it depends on has changed.
func (f *frame) evaluate(t *term) *value {
	if t.constant != nil {
		return t.constant
	}
	for len(f.calls) <= t.id {
		f.calls = append(f.calls, &call{frame: f})
	}
	c, pass := f.calls[t.id], f.began
	if t.loops != 0 {
		pass = f.loops[bits.Len64(t.loops)-1].pass // the innermost loop has the highest number
	}
	if c.pass == pass {
		return c.result
	}
	if c.pass < f.began {
		c.term, c.held = t, 0
	}
	if t.kept && t != f.filling {
		c.result = f.fetch(t)
		c.hold(len(c.result.data))
	} else {
		c.compute()
		c.result = &c.out
	}
	c.pass = pass
	return c.result
}

func (c *call) compute() {
	t := c.term
	c.args, c.out.fault, c.out.open = c.args[:0], nil, false
	entries, size := 0, metrics.Size{}
	if !t.lazy {
		for _, below := range t.args {
			arg := c.frame.evaluate(below)
			if !t.tolerant {
				arg.requireFinite()
			}
			if entries = max(entries, len(arg.data)); arg.graph != nil {
				size = metrics.Size{Nodes: max(size.Nodes, arg.graph.Graph.Nodes()), Links: max(size.Links, arg.graph.Graph.Links())}
			}
			c.args = append(c.args, arg)
		}
	}
	c.frame.budget.spend(t.nanoseconds(float64(entries), size))
	t.eval(c)
	c.out.traceFault(t.function, c.args)
}

// A property is the value of a kept term for one graph.
type property struct {
	once  sync.Once
	value value
	err   error
}

// The feature only marks a property as stale. It is filled by whichever formula first needs it,
// since the key, a hash, does not say how.
var properties = metrics.NewKeyedFeature(func(_ *metrics.Prepared, _ [sha256.Size]byte, p *property) error {
	p.once = sync.Once{}
	return nil
})

func (f *frame) fetch(t *term) *value {
	g := f.graphs[0]
	if t.graphs == sideB {
		g = f.graphs[1]
	}
	p, _ := properties.For(g, t.key)
	p.once.Do(func() { p.err = f.metric.fill(&p.value, t, g) })
	check(p.err)
	return &p.value
}

func (m *Metric) fill(into *value, t *term, g *metrics.Prepared) (err error) {
	defer catch(&err)
	f := m.frames.Get()
	defer m.frames.Put(f)
	f.begin(m, g, g, metrics.ReuseNone, t)
	computed := f.evaluate(t)
	*into, *computed = *computed, *into // trading storage saves a copy
	return nil
}

func (c *call) hold(entries int) {
	c.frame.budget.hold(entries - c.held)
	c.held = entries
}

// setMatrix shapes the result and returns its entries, row by row, for the caller to overwrite.
func (c *call) setMatrix(rows, cols int) []float64 {
	requireEntries(rows, cols)
	c.hold(rows * cols)
	c.frame.budget.work -= float64(rows * cols)
	c.out.rows, c.out.cols, c.out.data = rows, cols, buffer.Sized(c.out.data, rows*cols)
	return c.out.data
}

func (c *call) setVector(length int) []float64 { return c.setMatrix(1, length) }

func (c *call) setNumber(x float64) { c.setMatrix(1, 1)[0] = x }

// setEntries makes the result a vector that is a copy of data, and returns it.
func (c *call) setEntries(data []float64) []float64 {
	out := c.setVector(len(data))
	copy(out, data)
	return out
}

func (c *call) assign(v *value) {
	copy(c.setMatrix(v.rows, v.cols), v.data)
	c.out.fault, c.out.open = v.fault, v.open
}

// copied returns a copy of x in the first scratch slice.
func (c *call) copied(x []float64) []float64 { return append(c.temporary(0, len(x))[:0], x...) }

// temporary returns the i-th scratch slice, with arbitrary contents.
func (c *call) temporary(i, length int) []float64 {
	c.frame.scratch[i] = buffer.Sized(c.frame.scratch[i], length)
	return c.frame.scratch[i]
}
