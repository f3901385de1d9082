package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/table"
)

func newInspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect FILE...",
		Short: "Say what files hold, how they are read, and which keys they still need",
		Example: `  runexp inspect cohort.mat
  runexp inspect subjects/*.csv --threshold mst --mean-degree 3 --output csv`,
		Args: cobra.MinimumNArgs(1),
	}
	format := outputFlag(cmd, "text", "csv", "json")
	readOptions := datasetFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		options, err := readOptions()
		if err != nil {
			return err
		}
		inspected, unreadable := inspectFiles(cmd.Context(), files, options)
		switch out := cmd.OutOrStdout(); {
		case len(inspected) == 0:
		case *format == "json":
			err = writeJSON(out, inspectionRows(inspected))
		case *format == "csv":
			err = writeInspectionCSV(out, inspectionRows(inspected))
		default:
			err = writeInspectionText(out, inspected, options)
		}
		return errors.Join(err, badInput(unreadable))
	}
	return cmd
}

type inspection struct {
	file string
	*read.Report
}

// inspectFiles reports on the files that can be read, whatever is wrong with the others.
func inspectFiles(ctx context.Context, files []string, options read.Options) (inspected []inspection, unreadable error) {
	reports, errs := make([]*read.Report, len(files)), make([]error, len(files))
	interrupted := parallel.For(ctx, runtime.GOMAXPROCS(0), len(files), func(i int) error {
		reports[i], errs[i] = read.Inspect(files[i], options)
		return nil
	})
	if interrupted != nil {
		return nil, interrupted
	}
	for i, report := range reports {
		if report != nil {
			inspected = append(inspected, inspection{files[i], report})
		}
	}
	return inspected, errors.Join(errs...)
}

type inspectionRow struct {
	File      string  `json:"file"`
	Variable  string  `json:"variable"`
	Graphs    int     `json:"graphs"`
	Nodes     any     `json:"nodes"` // a count, or a range such as "10-28"
	Links     int     `json:"links"`
	Weighted  bool    `json:"weighted"`
	WeightSum float64 `json:"weight_sum"`
	Note      string  `json:"note"`
}

func inspectionRows(inspected []inspection) (rows []inspectionRow) {
	for _, in := range inspected {
		for _, r := range in.Readings {
			row := inspectionRow{in.file, r.Variable, r.Graphs, r.MostNodes, r.Links, r.Weighted, r.WeightSum, strings.Join(r.Notes, "; ")}
			if r.FewestNodes != r.MostNodes {
				row.Nodes = r.Nodes()
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func writeInspectionCSV(out io.Writer, rows []inspectionRow) error {
	w := table.NewWriter(out, []table.Column{{Name: "file"}, {Name: "variable"}, {Name: "graphs"}, {Name: "nodes"},
		{Name: "links"}, {Name: "weighted"}, {Name: "weight_sum"}, {Name: "note"}})
	for _, row := range rows {
		w.Text(row.File).Text(row.Variable).Int(row.Graphs).Text(fmt.Sprint(row.Nodes)).
			Int(row.Links).Bool(row.Weighted).Number(row.WeightSum).Text(row.Note).End()
	}
	return w.Flush()
}

func writeInspectionText(out io.Writer, inspected []inspection, options read.Options) error {
	w := bufio.NewWriter(out)
	for _, in := range inspected {
		describeFile(w, in)
	}
	writeDatasetBlock(w, inspected, options)
	return w.Flush()
}

func describeFile(out io.Writer, in inspection) {
	fmt.Fprintf(out, "%s (%s)\n", in.file, in.Readings[0].Format)
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, v := range in.Variables {
		if v.Name != "" {
			fmt.Fprintf(w, "  %s\t%s\n", v.Name, v.Shape)
		}
	}
	w.Flush()
	for _, r := range in.Readings {
		if r.Graphs > 0 {
			kind := "binary"
			if r.Weighted {
				kind = "weighted"
			}
			fmt.Fprintf(out, "  %s as %s\n", strings.TrimSpace("reads "+r.Variable), r.How)
			fmt.Fprintf(out, "    graphs %d, nodes %s, links %d, %s, weight sum %s\n", r.Graphs, r.Nodes(), r.Links, kind, table.AppendNumber(nil, r.WeightSum))
		} else {
			fmt.Fprintf(out, "  %s\n", r.Variable)
		}
		for _, note := range r.Notes {
			fmt.Fprintf(out, "    %s\n", note)
		}
	}
	fmt.Fprintln(out)
}

// writeDatasetBlock prints one dataset for each set of keys that the files need.
func writeDatasetBlock(out io.Writer, inspected []inspection, options read.Options) {
	var keySets []string
	files := map[string][]string{}
	for _, in := range inspected {
		for _, r := range in.Readings {
			if r.Graphs == 0 {
				continue
			}
			keys := ""
			for _, setting := range options.Settings(r.Needs...) {
				keys += fmt.Sprintf("    %v\n", setting)
			}
			if files[keys] == nil {
				keySets = append(keySets, keys)
			}
			files[keys] = append(files[keys], read.Setting{Value: filepath.ToSlash(in.file)}.Quoted())
		}
	}
	fmt.Fprintln(out, "# For a spec in this folder. Where a key is needed, check that its value is the one you want.\ndatasets:")
	for i, keys := range keySets {
		name := "data"
		if len(keySets) > 1 {
			name += fmt.Sprint(i + 1)
		}
		fmt.Fprintf(out, "  %s:\n    files: [%s]\n%s", name, strings.Join(files[keys], ", "), keys)
	}
}
