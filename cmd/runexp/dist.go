package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/spec"
)

func newDistCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dist FILE FILE...",
		Short: "Print the distances between all pairs of graphs, without a spec",
		Long: `Dist prints metric, a, b and distance for all pairs of graphs, without a spec or a cache.
A dataset's keys are flags here: where a message names the key binary, give --binary.`,
		Example: `  runexp dist a.csv b.csv
  runexp dist a.csv b.csv --metric 'norm(degree(a) - degree(b), 1)'
  runexp dist subjects/*.csv --threshold mst --mean-degree 3 --metric schieber,diffusion
  runexp dist a.csv b.csv --metric '{heat: {use: diffusion, t: 1}}' --output json`,
		Args: cobra.MinimumNArgs(1),
	}
	var jobs int
	jobsFlag(cmd, &jobs)
	names := cmd.Flags().StringArray("metric", []string{"euclidean"}, "built-in metrics as `NAME,...`, a formula, or definitions as in a spec; may be repeated; see runexp list metrics")
	cmd.RegisterFlagCompletionFunc("metric", cobra.FixedCompletions(metrics.Builtins.Names(), cobra.ShellCompDirectiveNoFileComp))
	format := outputFlag(cmd, "csv", "json")
	readOptions := datasetFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		list, err := parseMetrics(*names)
		if err != nil {
			return err
		}
		options, err := readOptions()
		if err != nil {
			return err
		}
		progress := startProgress(cmd.ErrOrStderr())
		defer progress.stop()
		progress.Status("reading")
		jobs = cmp.Or(jobs, runtime.GOMAXPROCS(0))
		graphs, err := readGraphs(cmd.Context(), files, options, jobs)
		if err != nil {
			return badInput(err)
		}
		progress.Status("comparing")
		distance, err := runner.Distances(cmd.Context(), graphs, list, jobs, progress)
		if err != nil {
			return err
		}
		progress.stop()
		if *format == "json" {
			return writeDistancesJSON(cmd.OutOrStdout(), distanceRows(graphs, list, distance))
		}
		return writeDistancesCSV(cmd.OutOrStdout(), distanceRows(graphs, list, distance))
	}
	return cmd
}

func parseMetrics(arguments []string) ([]spec.Metric, error) {
	var all []spec.Metric
	for _, argument := range arguments {
		list, err := spec.ParseMetrics(argument)
		if err != nil {
			return nil, badInput(fmt.Errorf("--metric: %w", err))
		}
		all = append(all, list...)
	}
	if len(all) == 0 {
		return nil, badInput(errors.New("--metric names no metric; see `runexp list metrics`"))
	}
	return all, nil
}

// readGraphs names each graph by its file, and by its place if the file holds several.
func readGraphs(ctx context.Context, files []string, options read.Options, jobs int) ([]runner.NamedGraph, error) {
	contents := make([]*read.Contents, len(files))
	err := parallel.For(ctx, jobs, len(files), func(i int) (err error) {
		contents[i], err = read.File(files[i], options)
		return err
	})
	if err != nil {
		return nil, err
	}
	var graphs []runner.NamedGraph
	for i, file := range files {
		for j, g := range contents[i].Graphs {
			name := file
			if contents[i].Stack {
				name = fmt.Sprintf("%s#%d", file, contents[i].Places[j])
			}
			graphs = append(graphs, runner.NamedGraph{Name: name, Graph: g})
		}
	}
	if len(graphs) < 2 {
		return nil, errors.New("dist compares two or more graphs; name another file, or see what this one holds with `runexp inspect`")
	}
	return graphs, nil
}

type distanceRow struct {
	Metric   string  `json:"metric"`
	A        string  `json:"a"`
	B        string  `json:"b"`
	Distance float64 `json:"distance"`
}

func distanceRows(graphs []runner.NamedGraph, list []spec.Metric, distance func(metric, a, b int) float64) iter.Seq[distanceRow] {
	return func(yield func(distanceRow) bool) {
		for m := range list {
			for a := range graphs {
				for b := a + 1; b < len(graphs); b++ {
					if !yield(distanceRow{list[m].Name, graphs[a].Name, graphs[b].Name, distance(m, a, b)}) {
						return
					}
				}
			}
		}
	}
}

func writeDistancesCSV(out io.Writer, rows iter.Seq[distanceRow]) error {
	w := table.NewWriter(out, []table.Column{{Name: "metric"}, {Name: "a"}, {Name: "b"}, {Name: "distance"}})
	for row := range rows {
		w.Text(row.Metric).Text(row.A).Text(row.B).Number(row.Distance).End()
	}
	return w.Flush()
}

// writeDistancesJSON streams an array with one row a line, since there can be millions.
func writeDistancesJSON(out io.Writer, rows iter.Seq[distanceRow]) error {
	w, separator := bufio.NewWriter(out), "[\n  "
	for row := range rows {
		text, err := json.Marshal(row)
		if err != nil {
			return err
		}
		w.WriteString(separator)
		w.Write(text)
		separator = ",\n  "
	}
	w.WriteString("\n]\n")
	return w.Flush()
}
