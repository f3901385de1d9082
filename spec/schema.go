package spec

import (
	"encoding/json"
	"maps"
	"reflect"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/command"
	"github.com/runexp/runexp/param"
)

type schema = map[string]any

// Schema returns the JSON Schema of a spec, for editors. It is made from the same parameter
// structs and registrations as the loader. The loader checks more: names, and how values relate.
func Schema() ([]byte, error) {
	root := objectSchema(&document{Version: 1})
	names := orParam(schema{"type": []string{"string", "array"}, "items": schema{"type": []string{"string", "number"}}})
	for key, section := range map[string]schema{
		"params":     {"type": "object"},
		"sweep":      {"type": []string{"object", "array"}},
		"datasets":   mapOf(objectSchema(&dataset.Dataset{})),
		"generators": mapOf(variants("model", &generate.Models, func(m generate.Model) []any { return []any{&Generator{}, m} })),
		"groups":     mapOf(names),
		"metrics":    metricsSchema(),
		"rewiring":   mapOf(objectSchema(defaultRewiring())),
		"tests":      mapOf(objectSchema(defaultTest())),
		"analyses":   mapOf(variants("type", &analysisTypes, func(keys []any) []any { return append(keys, &analysisKeys{}) })),
		"claims":     {"type": "array", "items": objectSchema(&Claim{})},
	} {
		maps.Copy(root["properties"].(schema)[key].(schema), section)
	}
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "runexp experiment"
	root["required"] = []string{"analyses"}
	root["definitions"] = schema{
		"param": schema{"type": "string", "pattern": `^\$[A-Za-z_]|\$\{`, "description": "A param's value."},
		"range": objectSchema(&numberRange{}),
	}
	return json.MarshalIndent(root, "", "  ")
}

func metricsSchema() schema {
	byName := mapOf(schema{"anyOf": []schema{
		objectSchema(&formulaKeys{}),
		objectSchema(&command.Metric{}),
		variants("use", &metrics.Builtins, func(m metrics.Metric) []any { return []any{&builtinKeys{}, m} }),
	}})
	builtins := schema{}
	for _, entry := range metrics.Builtins.Entries() {
		builtins[entry.Name] = schema{
			"description": entry.Summary,
			"anyOf":       []any{objectSchema(entry.New()), byName["additionalProperties"]},
		}
	}
	byName["properties"] = builtins
	name := orParam(schema{"enum": metrics.Builtins.Names()})
	return schema{"anyOf": []schema{byName, name, {"type": "array", "items": name}}}
}

// variants describes a mapping whose other keys depend on the registry entry that one key names.
func variants[T any](key string, registry *param.Registry[T], structs func(T) []any) schema {
	var choices, cases []schema
	for _, entry := range registry.Entries() {
		choices = append(choices, schema{"const": entry.Name, "description": entry.Summary})
		cases = append(cases, schema{
			"if":   schema{"properties": schema{key: schema{"const": entry.Name}}, "required": []string{key}},
			"then": objectSchema(structs(entry.New())...),
		})
	}
	return schema{"type": "object", "required": []string{key}, "properties": schema{key: orParam(choices...)}, "allOf": cases}
}

// objectSchema describes a mapping that fills the given structs, whose values are the defaults.
func objectSchema(structs ...any) schema {
	properties, required := schema{}, []string{}
	for _, defaults := range structs {
		for _, field := range param.Fields(reflect.TypeOf(defaults)) {
			property := valueSchema(field.Type, field)
			property["description"] = field.Doc
			if value := reflect.ValueOf(defaults).Elem().FieldByIndex(field.Index); !value.IsZero() {
				property["default"] = value.Interface()
			}
			properties[field.Key] = property
			if field.Required {
				required = append(required, field.Key)
			}
		}
	}
	return schema{"type": []string{"object", "null"}, "properties": properties, "required": required, "additionalProperties": false}
}

func valueSchema(t reflect.Type, field param.Field) schema {
	switch t {
	case nodeType:
		return schema{}
	case levelsType:
		return orParam(valueSchema(reflect.TypeFor[[]float64](), field), schema{"const": "all"}, schema{"$ref": "#/definitions/range"})
	}
	switch t.Kind() {
	case reflect.Pointer:
		return valueSchema(t.Elem(), field)
	case reflect.Struct:
		return orParam(objectSchema(reflect.New(t).Interface()))
	case reflect.Slice, reflect.Array:
		return schema{"anyOf": []schema{{"type": "array", "items": valueSchema(t.Elem(), field)}, valueSchema(t.Elem(), field)}}
	case reflect.Map:
		return orParam(mapOf(valueSchema(t.Elem(), field)))
	case reflect.Bool:
		return orParam(schema{"type": "boolean"})
	case reflect.Int:
		return orParam(schema{"type": "integer"})
	case reflect.Float64:
		return orParam(schema{"type": "number"}, schema{"enum": []string{"inf", "infinity"}})
	}
	if len(field.Enum) > 0 {
		return orParam(schema{"enum": field.Enum})
	}
	return schema{"type": []string{"string", "number", "boolean"}}
}

func mapOf(value schema) schema {
	return schema{"type": "object", "additionalProperties": orParam(value)}
}

func orParam(forms ...schema) schema {
	return schema{"anyOf": append(forms, schema{"$ref": "#/definitions/param"})}
}
