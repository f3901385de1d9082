package spec

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on a spec's size, far above real use.
const (
	maxBytes = 4 << 20
	maxNodes = 1_000_000 // with aliases and params written out
	maxDepth = 32
)

// parse returns the spec's tree with aliases and merge keys written out, or nil if it is not YAML.
func (l *loader) parse(text string) *yaml.Node {
	document, err := parseYAML(text)
	switch {
	case errors.Is(err, io.EOF):
		l.report(l.placeAt(0, 0), "the spec is empty; `runexp init` writes one to start from")
		return nil
	case err != nil:
		l.reportSyntax(err)
		return nil
	}
	if size := l.measure(document, 0, map[*yaml.Node]int{}); size > maxNodes {
		l.errorf(document, "the spec nests deeper than %d levels, or its aliases expand to more than %d values; write it out more plainly", maxDepth, maxNodes)
		return nil
	}
	return l.normalize(document)
}

func parseYAML(text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, second yaml.Node
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	err := decoder.Decode(&second)
	switch {
	case err == nil && !isNull(second.Content[0]):
		return nil, errors.New("yaml: line " + strconv.Itoa(second.Line) + ": a second document starts here; a spec is one document, so remove the ---")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	}
	return document.Content[0], nil
}

// measure counts the values below node without expanding anything, so that an alias bomb costs no
// more than its text. A tree that is too deep, as one with a cycle is, counts as too large.
func (l *loader) measure(node *yaml.Node, depth int, known map[*yaml.Node]int) int {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if size, ok := known[node]; ok {
		return size
	}
	if depth > maxDepth {
		return maxNodes + 1
	}
	size := 1
	for _, child := range node.Content {
		if size += l.measure(child, depth+1, known); size > maxNodes {
			break
		}
	}
	known[node] = size
	return size
}

// normalize replaces aliases, applies merge keys and drops repeated keys, which yaml.v3 leaves to
// its caller when it decodes to nodes.
func (l *loader) normalize(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias // an anchor comes first, and so is normalized already
	}
	if node.Style&yaml.TaggedStyle != 0 && node.Tag != "!!str" {
		l.errorf(node, "YAML reads %s as a tag; put the value in quotes", node.Tag)
		l.broken[node] = true
	}
	for i, child := range node.Content {
		node.Content[i] = l.normalize(child)
	}
	if node.Kind != yaml.MappingNode {
		return node
	}
	var own, merged []*yaml.Node
	first := map[string]*yaml.Node{}
	for key, value := range pairs(node) {
		switch earlier := first[key.Value]; {
		case key.Tag == "!!merge":
			for _, source := range items(value) {
				if l.expectMapping(source, "a merge key") {
					merged = append(merged, source.Content...)
				}
			}
		case key.Kind != yaml.ScalarNode:
			l.errorf(key, "a key must be a plain name; if this is text, put it in quotes")
		case earlier != nil:
			l.errorf(key, "%q is given twice, first on line %d; remove one", key.Value, earlier.Line)
		default:
			first[key.Value] = key
			own = append(own, key, value)
		}
		if isCut(value) && node.Style&yaml.FlowStyle != 0 {
			break // what follows is the rest of the value, not keys
		}
	}
	for pair := range slices.Chunk(merged, 2) {
		if first[pair[0].Value] == nil {
			first[pair[0].Value] = pair[0]
			own = append(own, pair...)
		}
	}
	node.Content = own
	return node
}

// isCut reports whether an unquoted value ends inside a bracket, as one does that YAML has cut at
// a comma or a " #".
func isCut(node *yaml.Node) bool {
	count := func(brackets ...string) (n int) {
		for _, bracket := range brackets {
			n += strings.Count(node.Value, bracket)
		}
		return n
	}
	return node.Kind == yaml.ScalarNode && node.Style == 0 && count("(", "[", "{") > count(")", "]", "}")
}
