package spec

import (
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/command"
	"github.com/runexp/runexp/metrics/formula"
	"github.com/runexp/runexp/param"
)

const exampleFormula = `{expr: "abs(links(a) - links(b))"}`

type builtinKeys struct {
	Use string `key:"use" doc:"The built-in metric, where it goes under another name."`
}

type formulaKeys struct {
	Expr string `key:"expr,required" doc:"A formula over the graphs a and b."`
}

// declaredMetrics reads a mapping of names to definitions, or a list of built-ins.
func (l *loader) declaredMetrics(node *yaml.Node) []Metric {
	if isNull(node) || node.Kind == yaml.MappingNode {
		return section(l, node, "metrics", l.metric)
	}
	return l.metricRefs(nil, node)
}

func (l *loader) metric(key, node *yaml.Node) Metric {
	m := Metric{Name: key.Value, At: l.place(key)}
	what := fmt.Sprintf("metric %q", m.Name)
	var ok bool
	switch {
	case lookup(node, "expr") != nil:
		m.Metric = l.formula(node, what)
	case lookup(node, "command") != nil:
		external := &command.Metric{}
		if l.decode(node, what, external) {
			l.reportParams(node, external.Bind(l.dir), nil)
		}
		m.Metric = external
	case lookup(node, "use") != nil:
		if m.Metric, ok = variant(l, node, "use", what, &metrics.Builtins); ok {
			l.decode(node, what, &builtinKeys{}, m.Metric)
		}
	case slices.Contains(metrics.Builtins.Names(), m.Name):
		m.Metric, _ = metrics.Builtins.New(m.Name)
		l.decode(node, what, m.Metric)
	default:
		cure := "define it with `use`, `expr` or `command`, as in " + exampleFormula
		if _, found := param.Closest(m.Name, metrics.Builtins.Names()); found {
			cure = param.Suggest(m.Name, metrics.Builtins.Names())
		}
		l.errorf(key, "%q is not a built-in metric; %s", m.Name, cure)
	}
	return m
}

func (l *loader) formula(node *yaml.Node, what string) metrics.Metric {
	var keys formulaKeys
	if !l.decode(node, what, &keys) {
		return nil
	}
	compiled, err := formula.Compile(keys.Expr)
	if err != nil {
		l.reportParams(node, err, nil)
		return nil
	}
	return compiled
}

// metricRefs resolves a list of names: declared metrics first, then built-ins with their defaults.
func (l *loader) metricRefs(declared []Metric, node *yaml.Node) []Metric {
	var found []Metric
	for _, item := range items(node) {
		if item.Kind == yaml.MappingNode {
			l.errorf(item, "a list holds only names; to define a metric, make the spec's `metrics` a mapping, as in {euclidean: {}, mine: %s}", exampleFormula)
			l.broken[item] = true
			found = append(found, Metric{}) // so that an analysis does not seem to have none
		}
	}
	for _, name := range l.names(node, "metrics") {
		if i := slices.IndexFunc(declared, func(m Metric) bool { return m.Name == name.Value }); i >= 0 {
			found = append(found, declared[i])
			continue
		}
		builtin, err := metrics.Builtins.New(name.Value)
		if err != nil {
			known := metrics.Builtins.Names()
			for _, m := range declared {
				known = append(known, m.Name)
			}
			l.errorf(name, "unknown metric %q; %s", name.Value, param.Suggest(name.Value, known))
		}
		found = append(found, Metric{Name: name.Value, Metric: builtin, At: l.place(name)})
	}
	return found
}
