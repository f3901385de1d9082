// Package param describes the plain structs that configure metrics, generators and datasets.
//
// A parameter is an exported field with a key tag:
//
//	Nodes  int    `key:"nodes,required" doc:"Number of nodes."`
//	Matrix string `key:"matrix" enum:"adjacency,laplacian" doc:"Whose eigenvalues to compare."`
//
// A field holds a bool, int, float64 or string, or a slice, string-keyed map or struct of those.
// A pointer marks a value that may be left unset, and an embedded struct lends its parameters.
// Spec loading, the JSON Schema, the listings and the cache keys all follow from these tags.
package param

import (
	"reflect"
	"strings"
)

// Field is one parameter of a struct.
type Field struct {
	Key      string
	Doc      string
	Required bool
	Enum     []string // allowed values of a string, or of each string in a list
	Type     reflect.Type
	Index    []int // for reflect.Value.FieldByIndex
}

// Fields lists the parameters of a struct type, or a pointer to one, in declaration order.
func Fields(t reflect.Type) []Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		tag, ok := f.Tag.Lookup("key")
		if !ok {
			continue
		}
		key, option, _ := strings.Cut(tag, ",")
		field := Field{Key: key, Doc: f.Tag.Get("doc"), Required: option == "required", Type: f.Type, Index: f.Index}
		if enum := f.Tag.Get("enum"); enum != "" {
			field.Enum = strings.Split(enum, ",")
		}
		fields = append(fields, field)
	}
	return fields
}
