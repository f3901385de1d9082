package main

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/formula"
	"github.com/runexp/runexp/param"
)

func newListCommand() *cobra.Command {
	listings := map[string]func(io.Writer){"metrics": listMetrics, "generators": listGenerators, "functions": listFunctions}
	topics := []string{"metrics", "generators", "functions"}
	return &cobra.Command{
		Use:       "list [metrics|generators|functions]",
		Short:     "List the built-in metrics, graph models or formula functions",
		ValidArgs: topics,
		RunE: func(cmd *cobra.Command, chosen []string) error {
			if len(chosen) == 0 {
				chosen = topics
			}
			w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for i, topic := range chosen {
				if listings[topic] == nil {
					return badInput(fmt.Errorf("there is no list of %q; %s", topic, param.Suggest(topic, topics)))
				}
				if i > 0 {
					fmt.Fprintln(w)
				}
				listings[topic](w)
			}
			return w.Flush()
		},
	}
}

func listMetrics(w io.Writer) {
	word := map[bool]string{true: "yes", false: "no"}
	fmt.Fprintln(w, "METRIC\tSAME NODES\tWEIGHTS\tDISCONNECTED\tUNEQUAL SIZES\tWHAT IT IS, AND ITS KEYS")
	for _, entry := range metrics.Builtins.Entries() {
		m := entry.New()
		t := m.Traits()
		weights := word[t.Weights]
		if t.MaxWeight > 0 {
			weights = fmt.Sprint("up to ", t.MaxWeight)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s%s\n", entry.Name, word[t.SameNodes], weights, word[t.Disconnected], word[t.UnequalSizes], entry.Summary, keysOf(m))
	}
}

func listGenerators(w io.Writer) {
	fmt.Fprintln(w, "MODEL\tWHAT IT IS, AND ITS KEYS BESIDE count, shuffle AND connected")
	for _, entry := range generate.Models.Entries() {
		fmt.Fprintf(w, "%s\t%s%s\n", entry.Name, entry.Summary, keysOf(entry.New()))
	}
}

func listFunctions(w io.Writer) {
	fmt.Fprintln(w, "FUNCTION\tWHAT IT IS")
	for _, f := range formula.Functions() {
		fmt.Fprintf(w, "%s\t%s\n", f.Signature, f.Summary)
	}
}

// keysOf words a parameter struct's keys, with the defaults that they have.
func keysOf(params any) string {
	defaults := map[string]string{}
	for _, setting := range param.Settings(params) {
		defaults[setting.Key] = setting.Value
	}
	var keys []string
	for _, field := range param.Fields(reflect.TypeOf(params)) {
		key := field.Key
		if value, ok := defaults[key]; ok && !field.Required {
			key += ": " + value
		}
		keys = append(keys, key)
	}
	if len(keys) == 0 {
		return ""
	}
	return " {" + strings.Join(keys, ", ") + "}"
}
