package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/runexp/runexp/experiments"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/spec"
)

const schemaFile = "runexp.schema.json"

func newInitCommand() *cobra.Command {
	starters := experiments.Names()
	return &cobra.Command{
		Use:   "init [STARTER] [FILE]",
		Short: "Write a starter spec",
		Long: `Init writes a starter spec to FILE (default experiment.yaml), and beside it the schema with which
editors complete and check it. It never replaces a spec.

quickstart, the default, needs no data. cohort is a template for a folder of matrices.
All starters: ` + strings.Join(starters, ", ") + ".",
		Example:   "  runexp init\n  runexp init cohort study.yaml",
		Args:      cobra.MaximumNArgs(2),
		ValidArgs: starters,
		RunE: func(cmd *cobra.Command, args []string) error {
			starter, path := "quickstart", "experiment.yaml"
			for i, arg := range args {
				switch {
				case slices.Contains(starters, arg) && i == 0:
					starter = arg
				case isSpecName(arg) && len(args) == 1 || i == 1:
					path = arg
				default:
					return badInput(fmt.Errorf("no starter is named %q; %s", arg, param.Suggest(arg, starters)))
				}
			}
			if err := writeStarter(starter, path); err != nil {
				return err
			}
			next := "next"
			if strings.Contains(experiments.Text(starter), "\ndatasets:") {
				next = "edit it to say where your data is, and then"
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "wrote %s; %s: runexp run %s\n", path, next, shellquote.Join(path))
			return err
		},
	}
}

func writeStarter(starter, path string) error {
	schema, err := spec.Schema()
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return badInput(fmt.Errorf("%s exists already; name another file, as in `runexp init %s other.yaml`", path, starter))
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "# yaml-language-server: $schema=%s\n%s", schemaFile, experiments.Text(starter))
	if err = cmp.Or(err, file.Close(), os.WriteFile(filepath.Join(filepath.Dir(path), schemaFile), append(schema, '\n'), 0o666)); err != nil {
		os.Remove(path) // half a spec would block the next try
	}
	return err
}
