package formula

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// kind is the type of a value, or a set of types. Truth values are the numbers 1 and 0.
type kind uint8

const (
	number kind = 1 << iota
	vector
	matrix
	network

	numeric = number | vector | matrix
)

func (k kind) String() string {
	var names []string
	for i, name := range []string{"a number", "a vector", "a matrix", "a graph"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Replace(strings.Join(names, " or "), " or ", ", ", max(0, len(names)-2))
}

// sides is a set of the two graphs.
type sides uint8

const (
	sideA sides = 1 << iota
	sideB

	both = sideA | sideB
)

// A term is a typed sub-expression. Equal sub-expressions, and the uses of a let, share one term.
type term struct {
	*function
	args []*term
	id   int // larger than those of its arguments
	kind kind

	graphs sides  // the graphs that it depends on
	loops  uint64 // the loops, one bit each, on whose passes it depends

	byNode sides // the graphs whose nodes its entries stand for, in their order
	pinned sides // the graphs for which it changes when their nodes are renumbered

	constant *value // its value, where that needs no graph

	kept bool              // stored with the graph, for later pairs
	key  [sha256.Size]byte // the same for the same expression of a and of b, in any formula
}

// ofOneGraph reports whether the term's value is a property of a single graph.
func (t *term) ofOneGraph() bool {
	return t.loops == 0 && (t.graphs == sideA || t.graphs == sideB)
}

// neededBy lists root and the terms below it, each after its arguments.
func neededBy(root *term) []*term {
	return reach(root, func(t *term) []*term { return t.args })
}

func reach(root *term, below func(*term) []*term) []*term {
	seen := map[*term]bool{}
	var visit func(*term)
	visit = func(t *term) {
		if !seen[t] {
			seen[t] = true
			for _, arg := range below(t) {
				visit(arg)
			}
		}
	}
	visit(root)
	return slices.SortedFunc(maps.Keys(seen), func(x, y *term) int { return x.id - y.id })
}

// chooseKept marks the properties of one graph that are worth storing: the largest ones, those used
// twice, and the node measures that other formulas may share. A matrix that is only a step on the
// way to one of them is not held on to.
func chooseKept(terms []*term) {
	users := map[*term]*term{}
	wanted := map[*term]bool{terms[len(terms)-1]: true}
	for _, t := range terms {
		for _, arg := range t.args {
			if !t.ofOneGraph() || users[arg] != nil && users[arg] != t {
				wanted[arg] = true
			}
			users[arg] = t
		}
	}
	for _, t := range terms {
		measure := t.kind == vector && len(t.args) > 0 && t.args[0].kind == network
		t.kept = t.ofOneGraph() && t.kind != network && (wanted[t] || measure)

		// What is kept below a term decides how much of its budget it spends, so it is in the key:
		// an outcome cannot depend on which formula came first.
		text := fmt.Appendf(nil, "%q", t.signature)
		for _, arg := range t.args {
			text = fmt.Appendf(text, " %x %t", arg.key, arg.kept)
		}
		t.key = sha256.Sum256(text)
	}
}
