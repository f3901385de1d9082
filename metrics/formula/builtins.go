package formula

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

// lowerMetric compiles name(a, b) or name(a, b, {key: value}) for a built-in metric.
func (c *compiler) lowerMetric(at ast.Node, name string, nodes []ast.Node) *term {
	metric, err := metrics.Builtins.New(name)
	check(err)
	if len(nodes) != 2 && len(nodes) != 3 {
		reject(at, "%s compares two graphs; write %s", name, usage(name))
	}
	x, y := c.lowerAs(nodes[0], network, "argument 1 of "+name), c.lowerAs(nodes[1], network, "argument 2 of "+name)
	if len(nodes) == 3 {
		c.setParameters(metric, name, nodes[2])
	}
	var settings []string
	for _, setting := range param.Settings(metric) {
		settings = append(settings, setting.Key+"="+setting.Value)
	}
	f := &function{name: name, signature: fmt.Sprintf("%s(%s)", name, strings.Join(settings, ", ")), metric: metric, eval: compare}
	f.cost = func(_ float64, size metrics.Size) float64 {
		return 1e9 * metric.Cost(size, metrics.ReuseNone).PairSeconds
	}
	return c.apply(at, f, number, x, y)
}

func compare(c *call) {
	distance, err := metrics.Compare(c.term.metric, c.args[0].graph, c.args[1].graph, c.term.reuse(c.frame.reuse))
	check(err)
	c.setNumber(distance)
}

// reuse is the kind of call that a metric's term makes, given the one that the formula received.
func (t *term) reuse(outer metrics.Reuse) metrics.Reuse {
	if outer == metrics.ReuseFirst && t.args[0].graphs != sideA {
		return metrics.ReuseNone
	}
	return outer
}

func (c *compiler) setParameters(metric metrics.Metric, name string, node ast.Node) {
	fields := param.Fields(reflect.TypeOf(metric))
	if len(fields) == 0 {
		reject(node, "%s has no parameters", name)
	}
	given, ok := node.(*ast.MapNode)
	if !ok {
		reject(node, "parameters go in braces, as in %s(a, b, {%s: …})", name, fields[0].Key)
	}
	keys := parameterKeys(metric)
	var seen []string
	for _, item := range given.Pairs {
		pair := item.(*ast.PairNode)
		key := strings.Trim(pair.Key.String(), `"`)
		i := slices.Index(keys, key)
		if i < 0 {
			reject(pair.Key, "%s has no parameter %q; %s", name, key, param.Suggest(key, keys))
		}
		if slices.Contains(seen, key) {
			reject(pair.Key, "%s is given twice", key)
		}
		seen = append(seen, key)
		c.setParameter(reflect.ValueOf(metric).Elem().FieldByIndex(fields[i].Index), fields[i], pair.Value)
	}
	if err := metric.Validate(); err != nil {
		reject(node, "%s", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
}

func parameterKeys(metric metrics.Metric) []string {
	var keys []string
	for _, field := range param.Fields(reflect.TypeOf(metric)) {
		keys = append(keys, field.Key)
	}
	return keys
}

func (c *compiler) setParameter(into reflect.Value, field param.Field, node ast.Node) {
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		c.setParameter(into.Elem(), field, node)
	case reflect.String:
		text := strings.Trim(node.String(), `"`)
		if field.Enum != nil && !slices.Contains(field.Enum, text) {
			reject(node, "%s cannot be %q; %s", field.Key, text, param.Suggest(text, field.Enum))
		}
		into.SetString(text)
	case reflect.Slice:
		items, ok := node.(*ast.ArrayNode)
		if !ok {
			reject(node, "%s must be a list in square brackets", field.Key)
		}
		into.Set(reflect.MakeSlice(into.Type(), len(items.Nodes), len(items.Nodes)))
		for i, item := range items.Nodes {
			c.setParameter(into.Index(i), field, item)
		}
	case reflect.Float64:
		into.SetFloat(c.fixedNumber(field.Key, node))
	case reflect.Bool:
		into.SetBool(c.fixedNumber(field.Key, node) != 0)
	case reflect.Int:
		x := c.fixedNumber(field.Key, node)
		if x != math.Trunc(x) || math.Abs(x) > math.MaxInt32 {
			reject(node, "%s must be a whole number below 2^31, not %g", field.Key, x)
		}
		into.SetInt(int64(x))
	default:
		reject(node, "%s cannot be set in a formula", field.Key)
	}
}

func (c *compiler) fixedNumber(key string, node ast.Node) float64 {
	t := c.lowerAs(node, number, key)
	if t.constant == nil || t.constant.fault != nil {
		reject(node, "%s must be a fixed number; it cannot depend on a graph or a loop", key)
	}
	return t.constant.number()
}
