package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/runner/slurm"
)

const taskCommand = "slurm-task"

// newTaskCommand is what each task of a Slurm array runs.
func newTaskCommand() *cobra.Command {
	return &cobra.Command{
		Use:    taskCommand + " FOLDER INDEX",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			index, err := strconv.Atoi(args[1])
			if err != nil {
				return badInput(err)
			}
			progress := startProgress(cmd.ErrOrStderr())
			defer progress.stop()
			jobs := max(1, slurm.Cores())
			progress.Note(fmt.Sprintf("shard %d starts with --jobs %d", index, jobs))
			return runner.RunTask(cmd.Context(), args[0], index, runner.Options{Jobs: jobs, Release: release, Progress: progress})
		},
	}
}
