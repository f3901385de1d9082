package formula

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/runexp/runexp/metrics"
)

// Function describes one way to call a function. In a signature, g is a graph, v a vector, M a
// matrix, and x, y and z are numbers, vectors or matrices; other names are numbers. An argument
// marked ? may be left out.
type Function struct {
	Name, Signature, Summary string
}

// Functions lists what a formula can call, by subject, with the built-in metrics last. A function
// that has several forms is listed once for each.
func Functions() []Function {
	var listed []Function
	for _, f := range library() {
		summary := f.summary
		if f.weights == weightsCounted || f.weights == weightsIgnored {
			summary += " Ignores weights."
		}
		listed = append(listed, Function{f.name, f.signature, summary})
	}
	listed = append(listed, loopForms...)
	for _, entry := range metrics.Builtins.Entries() {
		parameters := ""
		if keys := parameterKeys(entry.New()); keys != nil {
			parameters = ", {" + strings.Join(keys, ", ") + "}?"
		}
		listed = append(listed, Function{entry.Name, fmt.Sprintf("%s(a, b%s)", entry.Name, parameters), entry.Summary})
	}
	return listed
}

// A function is anything that a term can apply, operators and loops included.
type function struct {
	signature string // tells it from all others; in the library it also declares the arguments
	summary   string
	result    kind // 0 for the widest of the arguments
	eval      func(*call)

	first    string // a function applied to x and y beforehand, as a term that a graph can keep
	lazy     bool   // evaluates its own arguments
	tolerant bool   // takes entries that are not finite, and never hides a NaN
	order    order
	weights  weightUse

	cost    costModel // nil for one pass over the arguments
	flat    bool      // gives about as many entries as it takes
	squares int       // dense matrices needed as working space

	undefinedFor string // the graphs for which it gives entries that are not finite
	remedy       string // for such entries

	operator metrics.Operator // the matrix of a graph that it gives
	metric   metrics.Metric   // the built-in metric that it calls

	// From the signature:
	name     string
	params   []kind
	required int
	variadic bool
}

var library = sync.OnceValue(func() []*function {
	all := slices.Concat(graphFunctions(), arithmeticFunctions(), summaryFunctions(), vectorFunctions(), matrixFunctions(), comparisonFunctions())
	for _, f := range all {
		f.readSignature()
	}
	return all
})

func overloads(name string) []*function {
	var forms []*function
	for _, f := range library() {
		if f.name == name {
			forms = append(forms, f)
		}
	}
	return forms
}

func (f *function) readSignature() {
	name, params, _ := strings.Cut(strings.TrimSuffix(f.signature, ")"), "(")
	f.name = name
	params, f.variadic = strings.CutSuffix(params, ", …")
	for written := range strings.SplitSeq(params, ", ") {
		written, optional := strings.CutSuffix(written, "?")
		if !optional {
			f.required++
		}
		accepted := number
		switch written {
		case "g":
			accepted = network
		case "v":
			accepted = vector
		case "M":
			accepted = matrix
		case "x", "y", "z":
			accepted = numeric
		}
		f.params = append(f.params, accepted)
	}
}

// param returns the kinds that argument i may have.
func (f *function) param(i int) kind { return f.params[min(i, len(f.params)-1)] }

func (f *function) resultFor(args []*term) kind {
	if f.result != 0 {
		return f.result
	}
	return widest(args)
}

func widest(args []*term) kind {
	result := number
	for _, arg := range args {
		result = max(result, arg.kind)
	}
	return result
}
