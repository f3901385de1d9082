package spec

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// pairs yields a mapping's keys and values, and nothing for any other node.
func pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if node == nil || node.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i < len(node.Content) && yield(node.Content[i], node.Content[i+1]); i += 2 {
		}
	}
}

// lookup returns a mapping's value for key, or nil.
func lookup(node *yaml.Node, key string) *yaml.Node {
	for k, value := range pairs(node) {
		if k.Value == key {
			return value
		}
	}
	return nil
}

// items returns a list's items. A single value stands for a list of one.
func items(node *yaml.Node) []*yaml.Node {
	switch {
	case isNull(node):
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	}
	return []*yaml.Node{node}
}

func isNull(node *yaml.Node) bool { return node == nil || node.Tag == "!!null" }

func plainScalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
}

func mapping(key string, value *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{plainScalar(key), value}}
}

var decimal = regexp.MustCompile(`^[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// number reads an unquoted decimal number. YAML's own rules would make 010 eight.
func number(node *yaml.Node) (float64, bool) {
	if node.Kind != yaml.ScalarNode || node.Style != 0 {
		return 0, false
	}
	switch strings.ToLower(strings.TrimLeft(node.Value, "+.")) {
	case "inf", "infinity":
		return math.Inf(1), true
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(node.Value, "_", ""), 64)
	return x, err == nil && decimal.MatchString(node.Value)
}

// wholeNumber reads a count. It takes 1e3 for 1000, and keeps every digit of a large seed.
func wholeNumber(node *yaml.Node) (int64, bool) {
	x, ok := number(node)
	if n, err := strconv.ParseInt(node.Value, 10, 64); ok && err == nil {
		return n, true
	}
	return int64(x), ok && x == math.Trunc(x) && math.Abs(x) < 1<<53
}

// describe words a value for a message about its type.
func describe(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.MappingNode:
		return "a mapping"
	case node.Kind == yaml.SequenceNode:
		return "a list"
	case isNull(node):
		return "nothing"
	case node.Style != 0:
		return fmt.Sprintf("the text %.40q", node.Value)
	}
	return fmt.Sprintf("%.40s", node.Value)
}

// flowText writes a value on one line.
func flowText(node *yaml.Node) string {
	var parts []string
	switch node.Kind {
	case yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, flowText(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case yaml.MappingNode:
		for key, value := range pairs(node) {
			parts = append(parts, key.Value+": "+flowText(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return node.Value
}
