package spec

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/param"
)

// loader collects faults while a spec is resolved, so that all of them come at once.
type loader struct {
	path, dir string
	lines     []string
	faults    Diagnostics

	reported  map[string]bool       // faults, and the places that earlier points found fault with
	broken    map[*yaml.Node]bool   // values whose fault is reported, and which should cause no more
	literal   map[*yaml.Node]bool   // --set values, in which $ means nothing
	fromParam map[*yaml.Node]string // the param that a value came from
	decoded   map[[2]*yaml.Node]any // by key and value, so that points share what they do not vary
}

func newLoader(path, text string) *loader {
	return &loader{
		path: path, dir: filepath.Dir(path),
		lines:    strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n"),
		reported: map[string]bool{}, broken: map[*yaml.Node]bool{}, literal: map[*yaml.Node]bool{},
		fromParam: map[*yaml.Node]string{}, decoded: map[[2]*yaml.Node]any{},
	}
}

func (l *loader) errorf(node *yaml.Node, format string, args ...any) {
	l.report(l.place(node), "%s%s", fmt.Sprintf(format, args...), l.origin(node))
}

func (l *loader) report(at Place, format string, args ...any) {
	fault := at.Errorf(format, args...)
	if id := position(at) + fault.Err.Error(); !l.reported[id] && !l.reported[position(at)] {
		l.reported[id] = true
		l.faults = append(l.faults, fault)
	}
}

func (l *loader) err() error {
	if len(l.faults) > 0 {
		return l.faults
	}
	return nil
}

// settle ends a point of the sweep. Later points add no faults at places that have one.
func (l *loader) settle() {
	for _, fault := range l.faults {
		l.reported[position(fault.At)] = true
	}
}

func position(at Place) string { return fmt.Sprintf("%d:%d:", at.Line, at.Column) }

func (l *loader) origin(node *yaml.Node) string {
	if name := l.fromParam[node]; name != "" {
		return fmt.Sprintf(" (the value comes from param %q)", name)
	}
	return ""
}

func (l *loader) place(node *yaml.Node) Place { return l.placeAt(node.Line, node.Column) }

func (l *loader) placeAt(line, column int) Place {
	at := Place{File: l.path, Line: line, Column: column}
	if line >= 1 && line <= len(l.lines) {
		at.Source = l.lines[line-1]
	}
	return at
}

// placeWithin finds the offset-th character of a scalar in the source, by walking past the quotes,
// indentation and line breaks that YAML has taken out.
func (l *loader) placeWithin(node *yaml.Node, offset int) Place {
	value := []rune(node.Value)
	if offset < 1 || len(value) == 0 || node.Line == 0 || l.fromParam[node] != "" {
		return l.place(node)
	}
	wanted := []rune(strings.Join(strings.Fields(string(value[:min(offset, len(value))])), ""))
	line, column := node.Line, node.Column
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		line, column = line+1, 1
	}
	for last := node.Line + len(value); len(wanted) > 0 && line <= min(last, len(l.lines)); line, column = line+1, 1 {
		for text := []rune(l.lines[line-1]); column <= len(text); column++ {
			switch r := text[column-1]; {
			case r == wanted[0] && len(wanted) == 1:
				return l.placeAt(line, column)
			case r == wanted[0]:
				wanted = wanted[1:]
			case !strings.ContainsRune(" \t\"'\\", r):
				return l.place(node) // a param was spliced in
			}
		}
	}
	return l.place(node)
}

// section reads a mapping of names to declarations.
func section[T any](l *loader, node *yaml.Node, name string, read func(key, value *yaml.Node) T) []T {
	l.expectMapping(node, "`"+name+"`")
	var declared []T
	for key, value := range pairs(node) {
		if key.Value == "" {
			l.errorf(key, "a name under `%s` is empty", name)
		}
		item, ok := l.decoded[[2]*yaml.Node{key, value}].(T)
		if !ok {
			item = read(key, value)
			l.decoded[[2]*yaml.Node{key, value}] = item
		}
		declared = append(declared, item)
	}
	return declared
}

// names returns the items of a list of distinct names.
func (l *loader) names(node *yaml.Node, key string) []*yaml.Node {
	var names []*yaml.Node
	seen := map[string]bool{}
	for _, item := range items(node) {
		var name string
		if !l.set(reflect.ValueOf(&name).Elem(), item, param.Field{Key: key}) {
			continue
		}
		if seen[name] {
			l.errorf(item, "`%s` lists %q twice; remove one", key, name)
			continue
		}
		seen[name] = true
		names = append(names, item)
	}
	return names
}

// canonicalName lets a choice be written as people write it: two-sided, Watts-Strogatz.
func canonicalName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '.' || r == ' ' {
			return '_'
		}
		return r
	}, strings.ToLower(name))
}
