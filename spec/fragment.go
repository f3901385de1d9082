package spec

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Decode fills a parameter struct from values under dotted keys, such as a command line gives, with
// the checks and messages of a spec. What names the values in a message.
func Decode(values map[string]string, what string, target any) error {
	l := newLoader("", "")
	root := &yaml.Node{Kind: yaml.MappingNode}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		parent, keys := root, strings.Split(path, ".")
		for i, key := range keys {
			child := lookup(parent, key)
			if child == nil {
				if child = (&yaml.Node{Kind: yaml.MappingNode}); i == len(keys)-1 {
					child = l.argument(values[path])
				}
				parent.Content = append(parent.Content, plainScalar(key), child)
			}
			parent = child
		}
	}
	l.decode(root, what, target)
	return l.err()
}

// ParseMetrics reads a command line's metrics: built-ins by name, separated by commas, a formula,
// or a mapping of definitions as in a spec. Files are relative to the working folder.
func ParseMetrics(text string) ([]Metric, error) {
	l := newLoader("", "")
	node := l.argument(text)
	switch {
	case node.Kind != yaml.ScalarNode:
	case strings.HasPrefix(text, "{"):
		l.errorf(node, "not valid YAML; write a definition as in {mine: %s}", exampleFormula)
		node = nil
	case strings.Contains(text, "("):
		node.Style = yaml.DoubleQuotedStyle // YAML has not cut it
		node = mapping(text, mapping("expr", node))
	default:
		node = &yaml.Node{Kind: yaml.SequenceNode}
		for name := range strings.SplitSeq(text, ",") {
			node.Content = append(node.Content, plainScalar(strings.TrimSpace(name)))
		}
	}
	return l.declaredMetrics(node), l.err()
}

// argument reads a value from a command line. It is plain text, whatever it holds, unless it is a
// YAML list or mapping in brackets.
func (l *loader) argument(text string) *yaml.Node {
	value := plainScalar(text)
	if tree, err := parseYAML(text); err == nil && tree.Style == yaml.FlowStyle && l.measure(tree, 0, map[*yaml.Node]int{}) <= maxNodes {
		return l.copyTo(l.normalize(tree), value, "")
	}
	return value
}
