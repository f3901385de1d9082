package formula

import "github.com/runexp/runexp/metrics"

// order is what a function does with the positions of its arguments' entries.
type order int

const (
	pairs   order = iota // entry i of one argument meets entry i of another
	joins                // entries keep their nodes, but arguments do not meet
	forgets              // the result is the same in any order of the nodes
	picks                // the result depends on which node comes where
	perNode              // makes an entry, or a row and column, for each node of a graph
)

// weightUse is what a function of a graph does with its weights.
type weightUse int

const (
	weightsMoot weightUse = iota // such as the number of nodes
	weightsRead
	weightsCounted // each link counts 1, which is deliberate beside a function that reads them
	weightsIgnored
)

// traceNodes works out, from its arguments, which graphs' nodes a term's entries stand for.
func (t *term) traceNodes() {
	for _, arg := range t.args {
		t.byNode |= arg.byNode
		t.pinned |= arg.pinned
	}
	switch t.order {
	case perNode:
		t.byNode = t.args[0].graphs
	case picks:
		t.byNode, t.pinned = 0, t.pinned|t.byNode
	}
	if t.order == forgets || t.kind == number {
		t.byNode = 0
	}
}

// matchesNodes reports whether the term sets node i of one graph against node i of the other.
func (t *term) matchesNodes() bool {
	if t.metric != nil {
		return t.graphs == both && t.metric.Traits().SameNodes
	}
	var earlier sides
	for _, arg := range t.args {
		if t.order == pairs && earlier != 0 && arg.byNode != 0 && earlier|arg.byNode == both {
			return true
		}
		earlier |= arg.byNode
	}
	return false
}

// deriveTraits finds what a formula needs of its graphs. The last of its terms is the whole.
func deriveTraits(terms []*term) metrics.Traits {
	root := terms[len(terms)-1]
	traits := metrics.Traits{
		Name: metricName, Version: version,
		SameNodes: root.pinned == both, Disconnected: true, UnequalSizes: true,
	}
	uses := map[weightUse]bool{}
	for _, t := range terms {
		traits.SameNodes = traits.SameNodes || t.matchesNodes()
		for _, arg := range t.args {
			if arg.kind != network || len(arg.args) > 0 { // binary(g) has no weights to mistake
				continue
			}
			uses[t.weightUse()] = true
			if t.metric != nil && t.metric.Traits().MaxWeight > 0 {
				traits.MaxWeight = t.metric.Traits().MaxWeight
			}
		}
	}
	traits.Weights = !uses[weightsIgnored] && (!uses[weightsCounted] || uses[weightsRead])

	// A branch may be guarded against the graphs that it would refuse, so it is left to refuse them itself.
	unconditional := reach(root, func(t *term) []*term {
		if t.function == conditional {
			return t.args[:1]
		}
		return t.args
	})
	for _, t := range unconditional {
		if t.matchesNodes() || t.metric != nil && t.graphs == both && !t.metric.Traits().UnequalSizes {
			traits.UnequalSizes = false
		}
		if t.metric != nil && !t.metric.Traits().Disconnected {
			traits.Disconnected = false
		}
	}
	return traits
}

func (f *function) weightUse() weightUse {
	switch {
	case f.metric == nil:
		return f.weights
	case f.metric.Traits().Weights:
		return weightsRead
	}
	return weightsIgnored
}
