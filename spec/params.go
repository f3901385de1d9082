package spec

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/param"
)

var (
	paramName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	wholeParam  = regexp.MustCompile(`^\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})$`)
	paramInText = regexp.MustCompile(`\$?\$\{[^}]*\}`)
)

// scope gives params their values at one point of the sweep.
type scope struct {
	*loader
	values   map[string]*yaml.Node
	resolved map[string]*yaml.Node // nil while a param is being resolved
	budget   int                   // how many more values and bytes substitution may add
}

func (l *loader) newScope(layers ...map[string]*yaml.Node) *scope {
	s := &scope{loader: l, values: map[string]*yaml.Node{}, resolved: map[string]*yaml.Node{}, budget: maxNodes}
	for _, layer := range layers {
		maps.Copy(s.values, layer)
	}
	return s
}

// params reads a mapping of param names to values.
func (l *loader) params(node *yaml.Node, what string) map[string]*yaml.Node {
	values := map[string]*yaml.Node{}
	l.expectMapping(node, what)
	for key, value := range pairs(node) {
		if !paramName.MatchString(key.Value) {
			l.errorf(key, "%q cannot name a param; use letters, digits and underscores", key.Value)
		}
		values[key.Value] = value
	}
	return values
}

// overrides reads --set values.
func (l *loader) overrides(set, known []string) map[string]*yaml.Node {
	values := map[string]*yaml.Node{}
	for _, assignment := range set {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok {
			l.report(l.placeAt(0, 0), "--set %s: write it as name=value", assignment)
			continue
		}
		if !slices.Contains(known, name) {
			cure := param.Suggest(name, known)
			if name == "seed" {
				cure = "declare it there, and write `seed: $seed`"
			}
			l.report(l.placeAt(0, 0), "--set %s: the spec declares no such name under `params`; %s", name, cure)
			continue
		}
		value := l.argument(text)
		l.markLiteral(value)
		values[name] = value
	}
	return values
}

func (l *loader) markLiteral(node *yaml.Node) {
	l.literal[node] = true
	for _, child := range node.Content {
		l.markLiteral(child)
	}
}

// substitute returns node with params filled in. Parts that use none are shared, not copied.
func (s *scope) substitute(node *yaml.Node) *yaml.Node {
	switch {
	case node == nil || s.literal[node]:
		return node
	case node.Kind == yaml.ScalarNode:
		return s.substituteScalar(node)
	}
	result := node
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			continue
		}
		if filled := s.substitute(child); filled != child {
			if result == node {
				result = new(*node)
				result.Content = slices.Clone(node.Content)
			}
			result.Content[i] = filled
		}
	}
	return result
}

func (s *scope) substituteScalar(node *yaml.Node) *yaml.Node {
	if !strings.Contains(node.Value, "$") {
		return node
	}
	result := new(*node)
	s.broken[result] = s.broken[node]
	if match := wholeParam.FindStringSubmatch(node.Value); match != nil {
		name := match[1] + match[2]
		if value := s.value(name, node); value != nil {
			return s.copyTo(value, node, name)
		}
		s.broken[result] = true
		return result
	}
	result.Value = paramInText.ReplaceAllStringFunc(node.Value, func(use string) string {
		if strings.HasPrefix(use, "$$") {
			return use[1:]
		}
		value := s.value(use[2:len(use)-1], node)
		if value != nil && value.Kind == yaml.ScalarNode {
			return value.Value
		}
		if value != nil {
			s.errorf(node, "%s is %s, which cannot be spliced into text", use, describe(value))
		}
		s.broken[result] = true
		return use
	})
	if decimal.MatchString(result.Value) {
		result.Style = 0
	}
	return result
}

// value returns a param's value, which may use other params, or nil after reporting why not.
func (s *scope) value(name string, use *yaml.Node) *yaml.Node {
	declared, ok := s.values[name]
	if !ok {
		s.errorf(use, "unknown param %q; %s", name, param.Suggest(name, slices.Sorted(maps.Keys(s.values))))
		return nil
	}
	value, seen := s.resolved[name]
	if !seen {
		s.resolved[name] = nil
		value = s.substitute(declared)
		s.resolved[name] = value
	}
	switch {
	case value == nil:
		s.errorf(use, "param %q is defined in terms of itself", name)
		return nil
	case isNull(value):
		s.errorf(use, "param %q has no value; give it one with --set %s=…", name, name)
		return nil
	case s.broken[value] || s.budget < 0:
		return nil
	}
	if s.budget -= s.measure(value, 0, map[*yaml.Node]int{}) + len(value.Value); s.budget < 0 {
		s.errorf(use, "params expand to more than %d values or characters; write the spec out more plainly", maxNodes)
		return nil
	}
	return value
}

// copyTo copies a param's value to where it is used, since that is where it can be wrong.
func (l *loader) copyTo(value, use *yaml.Node, name string) *yaml.Node {
	copied := new(*value)
	copied.Line, copied.Column, copied.Content = use.Line, use.Column, nil
	for _, child := range value.Content {
		copied.Content = append(copied.Content, l.copyTo(child, use, name))
	}
	l.fromParam[copied], l.broken[copied] = name, l.broken[value]
	return copied
}
