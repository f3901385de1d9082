package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/runexp/runexp/runner"
)

func newPlanCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "plan SPEC",
		Short: "Show what run would compute, why, and for how long",
		Long: `Plan shows an experiment's DAG, what the cache holds of it, why the rest is missing and roughly
how long it will take. It takes the flags of run, checks the spec and the data, and writes nothing.`,
		Example: `  runexp plan experiment.yaml --set degree=6
  runexp plan experiment.yaml --output dot | dot -Tsvg > plan.svg`,
	}
	flags.add(cmd)
	format := outputFlag(cmd, "text", "json", "dot")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.check(cmd); err != nil {
			return err
		}
		progress := startProgress(cmd.ErrOrStderr())
		defer progress.stop()
		r, err := flags.open(args[0], progress)
		if err != nil {
			return err
		}
		plan, err := r.Plan(cmd.Context())
		if err != nil {
			return err
		}
		progress.stop()
		switch out := cmd.OutOrStdout(); *format {
		case "json":
			return writeJSON(out, plan)
		case "dot":
			return writeDOT(out, plan)
		default:
			return writePlan(out, plan)
		}
	}
	return cmd
}

func writePlan(out io.Writer, plan *runner.Plan) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "STEP\tNEEDS\tWHAT")
	for _, node := range plan.Nodes {
		needs := strings.Join(node.Needs, ", ")
		if len(node.Needs) > 3 {
			needs = fmt.Sprintf("%s and %d more", node.Needs[0], len(node.Needs)-1)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\n", node.ID, needs, describeNode(node))
	}
	missing := plan.Missing()
	fmt.Fprintf(w, "\n%s results", humanize.Comma(int64(plan.Tasks)))
	if plan.Points > 1 {
		fmt.Fprintf(w, " over %d points", plan.Points)
	}
	fmt.Fprintf(w, ": %s cached, %s to compute", humanize.Comma(int64(plan.Cached)), humanize.Comma(int64(missing.Tasks)))
	if missing.Tasks > 0 {
		fmt.Fprintf(w, ", in about %s on %s\n\nWhy:", duration(missing.Seconds/float64(plan.Jobs)), english.Plural(plan.Jobs, "core", ""))
	}
	fmt.Fprintln(w)
	const shown = 20
	for _, cause := range plan.Causes[:min(shown, len(plan.Causes))] {
		fmt.Fprintf(w, "  %s\t(%s)\n", cause.Reason, english.Plural(cause.Tasks, "result", ""))
	}
	if len(plan.Causes) > shown {
		fmt.Fprintf(w, "  and %d more causes; --output json lists them all\n", len(plan.Causes)-shown)
	}
	for _, note := range plan.Notes {
		fmt.Fprintln(w, "Note:", note)
	}
	return w.Flush()
}

func describeNode(node *runner.Node) string {
	switch t := node.Tally; {
	case t == nil:
		return node.Detail
	case t.Tasks == 0:
		return "shared with a step above"
	case t.Cached == t.Tasks:
		return fmt.Sprintf("%d of %d cached", t.Cached, t.Tasks)
	default:
		return fmt.Sprintf("%d of %d cached, %s of one core", t.Cached, t.Tasks, duration(t.CPUSeconds))
	}
}

func writeDOT(out io.Writer, plan *runner.Plan) error {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	var dot strings.Builder
	fmt.Fprintf(&dot, "digraph \"%s\" {\n  rankdir=LR;\n  node [shape=box, style=filled, fillcolor=white];\n", escape(plan.Name))
	for _, node := range plan.Nodes {
		colour := ""
		if node.Tally != nil && node.Tally.Missing().Tasks > 0 {
			colour = ", fillcolor=moccasin"
		}
		fmt.Fprintf(&dot, "  \"%s\" [label=\"%s\"%s];\n", escape(node.ID), escape(node.ID+"\n"+describeNode(node)), colour)
		for _, need := range node.Needs {
			fmt.Fprintf(&dot, "  \"%s\" -> \"%s\";\n", escape(need), escape(node.ID))
		}
	}
	_, err := io.WriteString(out, dot.String()+"}\n")
	return err
}
