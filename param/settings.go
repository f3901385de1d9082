package param

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Setting is one parameter's value as canonical text.
type Setting struct {
	Key, Value string
}

// A Describer states its own settings, where its fields are not the whole story or not canonical:
// a formula's spacing does not count, and the contents of a command's script do. The first setting
// is the one that defines it.
type Describer interface {
	Describe() []Setting
}

// Settings lists what a parameter struct is set to, in declaration order, with nested keys dotted.
// Unset pointers and empty strings, slices and maps are left out, so that a new optional
// parameter changes no existing cache key.
func Settings(params any) []Setting {
	if d, ok := params.(Describer); ok {
		return d.Describe()
	}
	return appendSettings(nil, "", reflect.Indirect(reflect.ValueOf(params)))
}

// Prefixed returns the settings with their keys placed under a dotted path.
func Prefixed(path string, settings []Setting) []Setting {
	prefixed := make([]Setting, len(settings))
	for i, setting := range settings {
		prefixed[i] = Setting{path + "." + setting.Key, setting.Value}
	}
	return prefixed
}

func appendSettings(settings []Setting, prefix string, params reflect.Value) []Setting {
	for _, field := range Fields(params.Type()) {
		value := reflect.Indirect(params.FieldByIndex(field.Index))
		switch value.Kind() {
		case reflect.Invalid:
			continue
		case reflect.Struct:
			if _, single := value.Interface().(fmt.Stringer); !single {
				settings = appendSettings(settings, prefix+field.Key+".", value)
				continue
			}
		case reflect.String, reflect.Slice, reflect.Map:
			if value.Len() == 0 {
				continue
			}
		}
		settings = append(settings, Setting{prefix + field.Key, format(value)})
	}
	return settings
}

func format(value reflect.Value) string {
	var parts []string
	switch value.Kind() {
	case reflect.Float64:
		return strconv.FormatFloat(value.Float()+0, 'g', -1, 64) // adding 0 turns -0 into 0
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			parts = append(parts, format(value.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Map:
		for key, item := range value.Seq2() {
			parts = append(parts, format(key)+": "+format(item))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value.Interface())
}
