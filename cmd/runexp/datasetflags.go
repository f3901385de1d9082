package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/spec"
)

// datasetFlags adds a flag for each key that says how to read a file. The function that it returns
// gives the options, checked as a spec's are.
func datasetFlags(cmd *cobra.Command) func() (read.Options, error) {
	values := map[string]string{}
	add := func(flag, key string, field param.Field) {
		set := func(text string) error { values[key] = text; return nil }
		usage := strings.ReplaceAll(field.Doc, "`", "")
		if len(field.Enum) > 0 {
			usage += " One of " + strings.Join(field.Enum, ", ") + "."
		}
		if field.Type == reflect.TypeFor[*bool]() {
			cmd.Flags().BoolFunc(flag, usage, set)
		} else {
			cmd.Flags().Func(flag, usage, set)
		}
	}
	for _, field := range param.Fields(reflect.TypeFor[read.Options]()) {
		if field.Key != "threshold" {
			add(field.Key, field.Key, field)
		}
	}
	for _, field := range param.Fields(reflect.TypeFor[threshold.Rule]()) {
		flag := strings.ReplaceAll(field.Key, "_", "-")
		if flag == "method" {
			flag = "threshold"
		}
		add(flag, "threshold."+field.Key, field)
	}
	return func() (options read.Options, err error) {
		for _, word := range []string{"true", "false"} {
			if slices.Contains(cmd.Flags().Args(), word) {
				return options, badInput(fmt.Errorf("%q was taken for a file; join it to its flag, as in --binary=%[1]s", word))
			}
		}
		if method := values["threshold.method"]; strings.HasPrefix(method, "{") { // as a spec writes it
			delete(values, "threshold.method")
			values["threshold"] = method
		}
		err = spec.Decode(values, "the dataset flags", &options)
		if err != nil && options.Threshold != nil {
			err = fmt.Errorf("%w\nA threshold is written as in --threshold mst --mean-degree 3; see `%s --help`", err, cmd.CommandPath())
		}
		return options, badInput(err)
	}
}
