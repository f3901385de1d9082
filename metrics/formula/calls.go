package formula

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

// otherNames has this language's word for what NumPy, NetworkX or MATLAB call something else.
var otherNames = map[string]string{
	"std": "sd", "var": "variance", "avg": "mean", "average": "mean", "length": "len", "size": "len",
	"inv": "inverse", "eye": "identity", "eig": "eigenvalues", "eigvals": "eigenvalues", "eigvalsh": "eigenvalues",
	"spectrum": "eigenvalues", "sorted": "sort", "ln": "log", "power": "pow", "edges": "links", "degrees": "degree",
	"pearson": "correlation", "corr": "correlation", "jsd": "jensen_shannon", "emd": "wasserstein",
	"triu": "upper", "bincount": "histogram", "percentile": "quantile", "maximum": "max", "minimum": "min",
}

func (c *compiler) lowerCall(at ast.Node, name string, nodes []ast.Node) *term {
	if len(nodes) > 1 {
		if body, ok := nodes[1].(*ast.PredicateNode); ok {
			return c.lowerLoop(at, name, nodes, body)
		}
	}
	if overloads(name) == nil {
		if !slices.Contains(metrics.Builtins.Names(), name) {
			rejectUnknown(at, name)
		}
		return c.lowerMetric(at, name, nodes)
	}
	args := make([]*term, len(nodes))
	for i, node := range nodes {
		args[i] = c.lower(node)
	}
	for (name == "min" || name == "max") && len(args) > 2 {
		firstTwo := c.applyChecked(at, name, args[:2], nodes)
		args, nodes = append([]*term{firstTwo}, args[2:]...), nodes[1:]
	}
	return c.applyChecked(at, name, args, nodes)
}

// applyChecked picks the form of a function that fits the arguments, which were written as nodes.
func (c *compiler) applyChecked(at ast.Node, name string, args []*term, nodes []ast.Node) *term {
	var nearest *function
	wrong := -1
	for _, f := range overloads(name) {
		if len(args) < f.required || len(args) > len(f.params) && !f.variadic {
			continue
		}
		i := 0
		for i < len(args) && args[i].kind&f.param(i) != 0 {
			i++
		}
		if i == len(args) {
			return c.applyFunction(at, f, args)
		}
		if i > wrong {
			nearest, wrong = f, i
		}
	}
	if nearest == nil {
		reject(at, "wrong number of arguments (%d); write %s", len(args), usage(name))
	}
	have, want := args[wrong].kind, nearest.param(wrong)
	reject(nodes[wrong], "argument %d of %s must be %s, not %s; %s", wrong+1, nearest.signature, want, have, cure(have, want))
	return nil
}

// applyNamed is for calls that the compiler writes itself.
func (c *compiler) applyNamed(at ast.Node, name string, args ...*term) *term {
	return c.applyChecked(at, name, args, slices.Repeat([]ast.Node{at}, len(args)))
}

func (c *compiler) applyFunction(at ast.Node, f *function, args []*term) *term {
	if f.name == "eigenvalues" && args[0].operator != "" {
		return c.apply(at, spectrumOf(args[0].operator), vector, args[0].args...)
	}
	for i, arg := range args {
		if f.first != "" && f.param(i) == numeric {
			args[i] = c.applyNamed(at, f.first, arg)
		}
	}
	return c.apply(at, f, f.resultFor(args), args...)
}

func rejectUnknown(at ast.Node, name string) {
	meant, found := otherNames[name]
	if !found {
		meant, found = param.Closest(name, callableNames())
	}
	if found {
		reject(at, "unknown function %q; did you mean %q?", name, meant)
	}
	reject(at, "unknown function %q; `runexp list functions` shows them all", name)
}

func callableNames() []string {
	var names []string
	for _, f := range Functions() {
		names = append(names, f.Name)
	}
	return names
}

// usage shows the ways to call a function.
func usage(name string) string {
	var forms []string
	for _, f := range Functions() {
		if f.Name == name {
			forms = append(forms, f.Signature)
		}
	}
	return strings.Join(forms, " or ")
}
