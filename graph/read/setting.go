package read

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/runexp/runexp/param"
)

// Setting is one option with its value.
type Setting struct {
	Key, Value string
}

// String returns the setting as a line of YAML.
func (s Setting) String() string { return s.Key + ": " + s.Quoted() }

// Quoted returns the value as YAML, in quotes where it needs them.
func (s Setting) Quoted() string {
	special := func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_./-", r))
	}
	if s.Key == "threshold" || s.Value != "" && s.Value != "null" && !strings.ContainsFunc(s.Value, special) {
		return s.Value
	}
	return strconv.Quote(s.Value)
}

// Settings lists the options that are set, in the order in which they apply, after some changes.
func (o Options) Settings(changes ...Setting) []Setting {
	for _, change := range changes {
		o.set(change)
	}
	return settings(reflect.ValueOf(o))
}

func settings(parameters reflect.Value) (set []Setting) {
	for _, field := range param.Fields(parameters.Type()) {
		value := parameters.FieldByIndex(field.Index)
		if value.IsZero() {
			continue
		}
		value = reflect.Indirect(value)
		text := fmt.Sprint(value)
		if value.Kind() == reflect.Struct {
			var inner []string
			for _, s := range settings(value) {
				inner = append(inner, s.Key+": "+s.Value)
			}
			text = "{" + strings.Join(inner, ", ") + "}"
		}
		set = append(set, Setting{field.Key, text})
	}
	return set
}

// set gives an option a value, and reports whether that changed it.
func (o *Options) set(s Setting) bool {
	before := *o
	if field := o.field(s.Key); field.Kind() == reflect.String {
		field.SetString(s.Value)
	} else if field.IsNil() {
		field.Set(reflect.ValueOf(new(s.Value == "true")))
	}
	return *o != before
}
