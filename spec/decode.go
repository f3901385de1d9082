package spec

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/param"
)

var (
	nodeType   = reflect.TypeFor[*yaml.Node]()
	levelsType = reflect.TypeFor[*Levels]()
)

// decode fills parameter structs from one mapping, whose keys they share, and then lets each
// validate itself. It reports whether all went well.
func (l *loader) decode(node *yaml.Node, what string, targets ...any) bool {
	failed, ok := l.fill(node, what, targets...)
	if !ok {
		return false
	}
	for _, target := range targets {
		if validator, ok := target.(param.Validator); ok {
			if err := validator.Validate(); err != nil {
				l.reportParams(node, err, failed)
				failed = append(failed, "")
			}
		}
	}
	return len(failed) == 0
}

// fill is decode without validation. It returns the keys that it could not set.
func (l *loader) fill(node *yaml.Node, what string, targets ...any) (failed []string, ok bool) {
	var keys []string
	for _, target := range targets {
		for _, field := range param.Fields(reflect.TypeOf(target)) {
			keys = append(keys, field.Key)
		}
	}
	if !l.expectMapping(node, what, keys...) {
		return nil, false
	}
	for key := range pairs(node) {
		if slices.Contains(keys, key.Value) {
			continue
		}
		l.errorf(key, "unknown key %q in %s; %s", key.Value, what, unknownKeyCure(key.Value, keys))
		if meant, found := param.Closest(key.Value, keys); found {
			failed = append(failed, meant) // so that it is not reported as missing too
		}
		failed = append(failed, key.Value)
	}
	for _, target := range targets {
		for _, field := range param.Fields(reflect.TypeOf(target)) {
			value := lookup(node, field.Key)
			switch {
			case !isNull(value):
				if !l.set(reflect.ValueOf(target).Elem().FieldByIndex(field.Index), value, field) {
					failed = append(failed, field.Key)
				}
			case field.Required && !slices.Contains(failed, field.Key):
				l.errorf(node, "%s needs `%s`. %s%s", what, field.Key, field.Doc, choices(field.Enum))
				failed = append(failed, field.Key)
			}
		}
	}
	return failed, true
}

func unknownKeyCure(key string, keys []string) string {
	switch {
	case len(keys) == 0:
		return "it takes no keys"
	case strings.Contains(key, noBreakSpace):
		return plainSpaces
	case strings.Contains(key, ":"):
		return spaceAfterColon
	case decimal.MatchString(key):
		return "write decimals with a point, and lists in [brackets]"
	}
	return param.Suggest(key, keys)
}

func choices(enum []string) string {
	if len(enum) == 0 {
		return ""
	}
	return " Choose from " + strings.Join(enum, ", ") + "."
}

// set stores node in target, and reports whether it had the right type.
func (l *loader) set(target reflect.Value, node *yaml.Node, field param.Field) bool {
	if l.broken[node] {
		return false
	}
	switch {
	case target.Type() == nodeType:
		target.Set(reflect.ValueOf(node))
		return true
	case target.Type() == levelsType:
		levels := l.levels(node, field.Key)
		target.Set(reflect.ValueOf(levels))
		return levels != nil
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return l.set(target.Elem(), node, field)
	case reflect.Struct:
		failed, ok := l.fill(node, "`"+field.Key+"`", target.Addr().Interface())
		return ok && len(failed) == 0
	case reflect.Slice, reflect.Array:
		return l.setList(target, node, field)
	case reflect.Map:
		return l.setMap(target, node, field)
	case reflect.String:
		return l.setText(target, node, field)
	}
	wanted, ok := setScalar(target, node)
	if !ok {
		l.errorf(node, "`%s` must be %s, not %s%s", field.Key, wanted, describe(node), l.scalarCure(node))
	}
	return ok
}

func (l *loader) scalarCure(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.SequenceNode && l.fromParam[node] != "":
		return "; to try several values, list them under `sweep`"
	case node.Style != 0 && decimal.MatchString(node.Value):
		return "; remove the quotes"
	}
	return ""
}

func setScalar(target reflect.Value, node *yaml.Node) (wanted string, ok bool) {
	switch target.Kind() {
	case reflect.Bool:
		word := strings.ToLower(node.Value)
		target.SetBool(word == "true" || word == "yes")
		return "true or false", node.Style == 0 && (target.Bool() || word == "false" || word == "no")
	case reflect.Float64:
		x, ok := number(node)
		target.SetFloat(x)
		return "a number", ok
	}
	n, ok := wholeNumber(node)
	target.SetInt(n)
	return "a whole number", ok
}

func (l *loader) setList(target reflect.Value, node *yaml.Node, field param.Field) bool {
	list := items(node)
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(list), len(list)))
	} else if len(list) != target.Len() {
		l.errorf(node, "`%s` must be a list of %d values, not %d", field.Key, target.Len(), len(list))
		return false
	}
	ok := true
	for i, item := range list {
		ok = l.set(target.Index(i), item, field) && ok
	}
	return ok
}

func (l *loader) setMap(target reflect.Value, node *yaml.Node, field param.Field) bool {
	ok := l.expectMapping(node, "`"+field.Key+"`")
	target.Set(reflect.MakeMap(target.Type()))
	for key, value := range pairs(node) {
		item := reflect.New(target.Type().Elem()).Elem()
		ok = l.set(item, value, field) && ok
		target.SetMapIndex(reflect.ValueOf(key.Value), item)
	}
	return ok
}

// expressionKeys hold text that cannot be right with a bracket left open.
var expressionKeys = []string{"expr", "check", "where", "variable"}

// proseKeys hold text that may well start with a curly quote.
var proseKeys = []string{"description", "text"}

func (l *loader) setText(target reflect.Value, node *yaml.Node, field param.Field) bool {
	text := node.Value
	switch {
	case node.Kind != yaml.ScalarNode || isNull(node):
		l.errorf(node, "`%s` must be text, not %s; if it is meant as text, put it in quotes", field.Key, describe(node))
		return false
	case node.Style == 0 && strings.IndexAny(text, curlyQuotes) == 0 && !slices.Contains(proseKeys, field.Key):
		l.errorf(node, "`%s` starts with a curly quote; %s", field.Key, straightQuotes)
		return false
	case isCut(node) && slices.Contains(expressionKeys, field.Key):
		l.errorf(node, "`%s` ends with a bracket open, at %q; YAML cuts an unquoted value at \" #\", and at a comma inside {…}, so put it in quotes", field.Key, text)
		return false
	case len(field.Enum) > 0:
		text = canonicalName(text)
		if !slices.Contains(field.Enum, text) {
			l.errorf(node, "`%s` cannot be %q; %s", field.Key, node.Value, param.Suggest(text, field.Enum))
			return false
		}
	}
	target.SetString(text)
	return true
}

// reportParams points each of a validator's errors at its key. It passes over those that only
// follow from a key that could not be set.
func (l *loader) reportParams(node *yaml.Node, err error, failed []string) {
	if err == nil {
		return
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			l.reportParams(node, err, failed)
		}
		return
	}
	fault := &param.Error{Message: err.Error()}
	errors.As(err, &fault)
	if slices.ContainsFunc(failed, func(key string) bool { return key != "" && strings.Contains(fault.Error(), key) }) {
		return
	}
	for key := range strings.SplitSeq(fault.Key, ".") {
		if value := lookup(node, key); !isNull(value) {
			node = value
		}
	}
	l.report(l.placeWithin(node, fault.Offset), "%v%s", fault, l.origin(node))
}

// expectMapping reports a node that is not a mapping, and names the keys that it could have. Nothing
// at all counts as an empty mapping.
func (l *loader) expectMapping(node *yaml.Node, what string, keys ...string) bool {
	switch {
	case isNull(node) || node.Kind == yaml.MappingNode:
		return !l.broken[node]
	case l.broken[node]:
	case len(keys) > 0:
		l.errorf(node, "%s must be a mapping, not %s; write {key: value} with %s", what, describe(node), strings.Join(keys, ", "))
	default:
		l.errorf(node, "%s must be a mapping, such as {key: value}, not %s", what, describe(node))
	}
	return false
}

// variant finds the registry entry that a mapping's key selects.
func variant[T any](l *loader, node *yaml.Node, key, what string, registry *param.Registry[T]) (entry T, ok bool) {
	if !l.expectMapping(node, what, key) {
		return entry, false
	}
	for typed := range pairs(node) {
		if strings.HasPrefix(typed.Value, key+":") {
			l.errorf(typed, "unknown key %q in %s; %s", typed.Value, what, spaceAfterColon)
			return entry, false
		}
	}
	name := lookup(node, key)
	if isNull(name) {
		l.errorf(node, "%s needs `%s`.%s", what, key, choices(registry.Names()))
		return entry, false
	}
	entry, err := registry.New(canonicalName(flowText(name)))
	if err != nil && !l.broken[name] {
		l.errorf(name, "%v", err)
	}
	return entry, err == nil
}
