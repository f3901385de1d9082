package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/runner/output"
	"github.com/runexp/runexp/spec"
)

func newVerifyCommand() *cobra.Command {
	var flags specFlags
	cmd := &cobra.Command{
		Use:   "verify SPEC",
		Short: "Recompute stored tables without the cache, and compare them",
		Long: `Verify reruns an experiment with the --set values in its manifest, without the cache, and compares
the stored tables with the new ones: numbers to 1e-7, all else exactly. Timings are left out.
It names any input, setting or release that has changed, and exits with 3 if a table differs.`,
		Example: "  runexp verify experiment.yaml --out results",
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.options.Out == "" {
				name, err := spec.Name(args[0])
				if err != nil {
					return err
				}
				flags.options.Out = runner.DefaultOut(name)
			}
			recorded, err := output.ReadManifest(flags.options.Out)
			if errors.Is(err, fs.ErrNotExist) {
				err = fmt.Errorf("%s has no %s; run the spec first, or name its output folder with --out", flags.options.Out, output.ManifestName)
			}
			if err != nil {
				return badInput(err)
			}
			flags.set = recorded.Set
			return verify(cmd, &flags, args[0], recorded)
		},
	}
	flags.add(cmd)
	cmd.Flags().Lookup("cache").Usage = "look for downloaded data beside this cache `FILE`; no result is taken from it"
	return cmd
}

func verify(cmd *cobra.Command, flags *specFlags, path string, recorded *output.Manifest) error {
	progress := startProgress(cmd.ErrOrStderr())
	defer progress.stop()
	r, err := flags.open(path, progress)
	if err != nil {
		return err
	}
	v, err := r.Verify(cmd.Context(), recorded)
	if err != nil {
		return err
	}
	progress.stop()
	out := cmd.OutOrStdout()
	for _, line := range v.Drift {
		fmt.Fprintln(out, "since the manifest:", line)
	}
	for _, line := range slices.Concat(v.Differences, v.Stale) {
		fmt.Fprintln(out, line)
	}
	if len(v.Differences) > 0 {
		return exitError{fmt.Errorf("the tables in %s differ from what %s gives now", flags.options.Out, path), exitDifferent}
	}
	if v.Tables == 0 {
		return badInput(errors.New("there is nothing to verify, since timings are never compared; name another analysis"))
	}
	fmt.Fprintf(out, "%s in %s verified\n", english.Plural(v.Tables, "table", ""), flags.options.Out)
	return nil
}
