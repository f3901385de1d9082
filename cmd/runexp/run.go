package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/runner/slurm"
)

// runFlags are the flags of run, which plan takes too.
type runFlags struct {
	specFlags
	strict   bool
	executor *string
	cluster  runner.Cluster
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.specFlags.add(cmd)
	setFlag(cmd, &f.set)
	flags := cmd.Flags()
	flags.BoolVar(&f.strict, "strict", false, "exit with 3 if a claim is false")
	f.executor = choiceFlag(cmd, "executor", "where to compute", "local", "slurm")
	flags.IntVar(&f.cluster.Shards, "shards", 0, "with Slurm: split the work into `N` tasks (default by its size)")
	flags.IntVar(&f.cluster.Retries, "retries", 3, "with Slurm: submit unfinished shards again up to `N` times")
	flags.Func("sbatch", "with Slurm: further `ARGS` for sbatch, such as \"-p short -c 8\"", func(text string) error {
		words, err := shellquote.Split(text)
		f.cluster.Sbatch = append(f.cluster.Sbatch, words...)
		return err
	})
	flags.Func("shard", "compute only shard `I/N`, into a cache of its own, and write no tables", func(text string) error {
		index, count, _ := strings.Cut(text, "/")
		shard := &f.options.Shard
		shard.Index, _ = strconv.Atoi(index)
		shard.Count, _ = strconv.Atoi(count)
		if shard.Index < 1 || shard.Index > shard.Count {
			return errors.New("write it as I/N with I from 1 to N, such as 3/8")
		}
		return nil
	})
}

// check refuses flags that do not go together, and gives a shard its own cache.
func (f *runFlags) check(cmd *cobra.Command) error {
	given, shard := cmd.Flags().Changed, f.options.Shard
	switch onSlurm := *f.executor == "slurm"; {
	case onSlurm && given("shard"):
		return badInput(errors.New("--shard runs one shard here, and --executor slurm submits them all; choose one"))
	case !onSlurm && (given("shards") || given("sbatch") || given("retries")):
		return badInput(errors.New("--shards, --sbatch and --retries need --executor slurm"))
	case given("shards") && (f.cluster.Shards < 1 || f.cluster.Shards > slurm.MaxIndex):
		return badInput(fmt.Errorf("--shards takes 1 to %d, the most that Slurm allows by default; for more cores, add --sbatch \"-c 8\"", slurm.MaxIndex))
	case f.cluster.Retries < 0:
		return badInput(errors.New("--retries takes 0 or more"))
	case given("shard") && !given("cache"):
		f.options.Cache = filepath.Join(filepath.Dir(runner.DefaultCache), fmt.Sprintf("shard-%d-of-%d.db", shard.Index, shard.Count))
	}
	return nil
}

func newRunCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run SPEC",
		Short: "Run an experiment, and write its tables, figures and report",
		Long: `Run computes what the cache lacks, and writes the tables, figures and report to out/<name>.
It can be stopped at any moment; the same command then goes on from there.`,
		Example: `  runexp run experiment.yaml
  runexp run experiment.yaml --set degree=6 --only fig2
  runexp run experiment.yaml --executor slurm --shards 64 --sbatch "-p short -c 4"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(cmd); err != nil {
				return err
			}
			return flags.run(cmd.Context(), args[0], cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags.add(cmd)
	return cmd
}

func (f *runFlags) run(ctx context.Context, path string, stdout, stderr io.Writer) error {
	start, progress := time.Now(), startProgress(stderr)
	defer progress.stop()
	r, err := f.open(path, progress)
	if err != nil {
		return err
	}
	finish := func(tally runner.Tally, then string) {
		progress.stop()
		fmt.Fprintf(stderr, "%s: %s cached, %s computed, in %s. %s\n", english.Plural(tally.Tasks, "result", ""), humanize.Comma(int64(tally.Cached)),
			humanize.Comma(int64(tally.Missing().Tasks)), duration(time.Since(start).Seconds()), then)
	}
	var summary *runner.Summary
	switch {
	case f.options.Shard.Count > 0:
		tally, err := r.RunShard(ctx)
		if err == nil {
			finish(tally, "They are in "+f.options.Cache+"; `runexp cache merge` joins the shards.")
		}
		return err
	case *f.executor == "slurm":
		f.cluster.Task = []string{taskCommand}
		summary, err = r.RunOnCluster(ctx, f.cluster)
	default:
		summary, err = r.Run(ctx)
	}
	if summary == nil {
		return err
	}
	progress.stop()
	_, unprinted := fmt.Fprint(stdout, summary.Headlines)
	finish(summary.Tally, "The report is "+filepath.Join(summary.Out, "report.html"))
	if f.strict {
		err = cmp.Or(err, falseClaims(summary.Outcome.Claims))
	}
	return cmp.Or(err, unprinted)
}

func falseClaims(verdicts []results.Verdict) error {
	var failed []string
	for _, verdict := range verdicts {
		if verdict.Status == results.Fails {
			failed = append(failed, strconv.Quote(verdict.Text))
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return exitError{fmt.Errorf("%s: %s", english.Plural(len(failed), "claim fails", "claims fail"), strings.Join(failed, ", ")), exitDifferent}
}
