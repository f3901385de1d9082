package metrics

import (
	"fmt"
	"math"
	"slices"

	"github.com/runexp/runexp/graph"
)

// Refusal is a metric's answer to graphs for which it is not defined.
type Refusal struct {
	Metric string
	Reason string // completes "<metric> refuses …", and gives the cure
}

func (r *Refusal) Error() string { return r.Metric + " refuses " + r.Reason }

// Distance returns the distance between two graphs. The error is a [*Refusal] where the metric is
// not defined for them.
func Distance(m Metric, a, b *graph.Graph) (float64, error) {
	if err := m.Validate(); err != nil {
		return 0, fmt.Errorf("%s: %w", m.Traits().Name, err)
	}
	return Compare(m, Prepare(a), Prepare(b), ReuseNone)
}

// Compare is [Distance] for prepared graphs and a metric that is known to be valid.
func Compare(m Metric, a, b *Prepared, reuse Reuse) (float64, error) {
	traits := m.Traits()
	b, err := traits.admit(a, b)
	if err != nil {
		return 0, err
	}
	distance, err := m.Measure(a, b, reuse)
	if err == nil && (math.IsNaN(distance) || math.IsInf(distance, 0)) {
		return 0, fmt.Errorf("%s gave %v, which is not a distance", traits.Name, distance)
	}
	return distance, err
}

// Check returns the refusal that [Compare] would give on account of the metric's traits, without
// doing the work.
func Check(m Metric, a, b *Prepared) error {
	traits := m.Traits()
	_, err := traits.admit(a, b)
	return err
}

// admit refuses what the traits rule out, and returns b with its nodes matched to a's if they must be.
func (t *Traits) admit(a, b *Prepared) (*Prepared, error) {
	if n, m := a.Graph.Nodes(), b.Graph.Nodes(); n != m && !t.UnequalSizes {
		return nil, t.refuse("graphs of unequal size (%d and %d nodes); set `nodes` if an edge list omits isolated nodes, or use a metric that accepts unequal sizes", n, m)
	}
	for _, p := range [...]*Prepared{a, b} {
		if err := t.admitOne(p); err != nil {
			return nil, err
		}
	}
	if !t.SameNodes || a.Graph.Nodes() != b.Graph.Nodes() {
		return b, nil
	}
	aligned, err := b.Graph.AlignTo(a.Graph)
	if err != nil {
		return nil, t.refuse("graphs on different nodes (%v); list all the nodes with `nodes`, or use a metric that ignores labels", err)
	}
	if aligned != b.Graph {
		return Prepare(aligned), nil
	}
	return b, nil
}

func (t *Traits) admitOne(p *Prepared) error {
	g := p.Graph
	_, _, weights := g.Rows()
	switch {
	case g.Nodes() < 2:
		return t.refuse("a graph with fewer than 2 nodes")
	case g.Weighted() && !t.Weights:
		return t.refuse("a weighted graph; keep the strongest links with `threshold`, or drop the weights with `binary`")
	case g.Weighted() && t.MaxWeight > 0 && slices.Max(weights) > t.MaxWeight:
		return t.refuse("a weight above %g (the largest is %g); rescale with `transform: max`, or use `binary`", t.MaxWeight, slices.Max(weights))
	case !t.Disconnected && p.Components().Count() > 1:
		return t.refuse("a disconnected graph (%d components); keep graphs connected with the `mst` threshold or `connected: true`", p.Components().Count())
	}
	return nil
}

func (t *Traits) refuse(format string, args ...any) error {
	return &Refusal{Metric: t.Name, Reason: fmt.Sprintf(format, args...)}
}
