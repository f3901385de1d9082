// Package formula builds a metric from an expression over two graphs, a and b, such as
//
//	norm(sort(degree(a)) - sort(degree(b)), 1)
//
// The syntax and its parser are those of github.com/expr-lang/expr; [Functions] lists the
// vocabulary. The parsed tree is typed and run here rather than in expr's virtual machine, which
// could neither keep the parts that depend on one graph from pair to pair nor bound a formula's time.
package formula

import (
	"math"
	"slices"
	"strconv"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

const (
	metricName = "formula"

	// version is raised by any change to the language or its functions that moves a value.
	version = 1
)

// Metric is a compiled formula. It is safe for concurrent use.
type Metric struct {
	text   string  // canonical: without the source's comments and spacing
	root   *term   // the whole formula
	terms  []*term // those that root needs, each after its arguments
	loops  []*term // what each loop runs over
	traits metrics.Traits
	frames buffer.Pool[frame]
}

// Compile parses and type-checks a formula. The error is a [*param.Error] for the key "expr", whose
// Offset is the character at fault.
func Compile(source string) (m *Metric, err error) {
	defer catch(&err)
	tree := parse(source)
	c := newCompiler()
	root := c.lower(tree)
	if root.kind != number {
		reject(tree, "the formula gives %s, but a distance is one number; %s", root.kind, cure(root.kind, number))
	}
	m = &Metric{text: tree.String(), root: root, terms: neededBy(root), loops: c.loops}
	chooseKept(m.terms)
	m.traits = deriveTraits(m.terms)
	return m, nil
}

// Validate implements [metrics.Metric].
func (m *Metric) Validate() error {
	return param.Require(m.root != nil, "expr", "there is no formula; make one with Compile")
}

// Traits implements [metrics.Metric]. They follow from what the formula does with the graphs.
func (m *Metric) Traits() metrics.Traits { return m.traits }

// Describe implements [param.Describer] with all that decides the formula's values: its canonical
// text, and the versions of the language and of the built-in metrics that it calls.
func (m *Metric) Describe() []param.Setting {
	settings := []param.Setting{{Key: "expr", Value: m.text}, {Key: "language", Value: strconv.Itoa(version)}}
	for _, t := range m.terms {
		if t.metric == nil {
			continue
		}
		called := param.Setting{Key: "calls." + t.signature, Value: strconv.Itoa(t.metric.Traits().Version)}
		if !slices.Contains(settings, called) {
			settings = append(settings, called)
		}
	}
	return settings
}

// Measure implements [metrics.Metric].
func (m *Metric) Measure(a, b *metrics.Prepared, reuse metrics.Reuse) (distance float64, err error) {
	defer catch(&err)
	if x, y := a.Graph, b.Graph; m.root.pinned == both && x.Nodes() != y.Nodes() && x.Labels() != nil && y.Labels() != nil {
		refuse("labelled graphs of unequal size (%d and %d nodes), whose nodes it would pair by position; list all the nodes with `nodes`, or sort the values first", x.Nodes(), y.Nodes())
	}
	f := m.frames.Get()
	defer m.frames.Put(f)
	f.begin(m, a, b, reuse, nil)
	result := f.evaluate(m.root)
	result.requireFinite()
	if math.IsInf(result.number(), 0) {
		fail("the formula gave inf, which is not a distance")
	}
	return result.number() + 0, nil // adding 0 turns -0 into 0
}
