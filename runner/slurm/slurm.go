// Package slurm submits, watches and cancels job arrays through Slurm's own commands.
//
// An array is known by its name, not its id, so that a process that was killed at any moment can
// find it again. Only sbatch, squeue and scancel are used: sacct needs an accounting database, and
// the exit code of sbatch --wait can be 0 after a cancellation.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// MaxIndex is the highest array index that Slurm allows by default.
const MaxIndex = 1000

// Array is a job array that works in one folder on a shared file system.
type Array struct {
	Name string
	Dir  string // absolute
}

// Available reports whether Slurm's commands can be run here.
func Available() error {
	for _, name := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("%s is not on the PATH; run this on the cluster's login node (perhaps after `module load slurm`), or use --shard with another scheduler", name)
		}
	}
	return nil
}

// Submit queues one task for each index. A task runs command with its index as a last argument.
// The options go to sbatch. No shell sees any of these words.
func (a Array) Submit(ctx context.Context, indexes []int, options, command []string) (id string, err error) {
	const script = "#!/bin/sh\nexec \"$@\" \"$SLURM_ARRAY_TASK_ID\"\n"
	args := slices.Concat(options, []string{
		"--parsable", "--job-name=" + a.Name, "--array=" + ranges(indexes), "--chdir=" + a.Dir,
		"--output=" + strings.ReplaceAll(a.Dir, "%", "%%") + "/shard-%a.log", "--open-mode=append", "/dev/stdin",
	}, command)
	// An interrupted sbatch might still queue the array after the caller has cancelled it.
	out, err := run(context.WithoutCancel(ctx), script, "sbatch", args...)
	if err != nil {
		return "", fmt.Errorf("%w; check --sbatch against what `sinfo` lists", err)
	}
	id, _, _ = strings.Cut(strings.TrimSpace(out), ";")
	return id, nil
}

// LogName is the file in the array's folder that receives a task's output.
func LogName(index int) string { return fmt.Sprintf("shard-%d.log", index) }

// State counts an array's tasks that have not ended.
type State struct {
	Running, Waiting int
	Reason           string // why the first of the waiting tasks waits
}

// Active reports whether any task may still write.
func (s State) Active() bool { return s.Running+s.Waiting > 0 }

// State asks the queue about the array.
func (a Array) State(ctx context.Context) (State, error) {
	out, err := run(ctx, "", "squeue", "--noheader", "--array", "--all", "--states=all", "--name="+a.Name, "--format=%T %r")
	var state State
	for line := range strings.Lines(out) {
		switch name, reason, _ := strings.Cut(strings.TrimSpace(line), " "); name {
		case "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT":
		case "PENDING":
			if state.Waiting++; state.Reason == "" {
				state.Reason = reason
			}
		default:
			state.Running++
		}
	}
	return state, err
}

// Cancel ends all of the array's tasks.
func (a Array) Cancel(ctx context.Context) error {
	_, err := run(ctx, "", "scancel", "--name="+a.Name)
	return err
}

// Cores returns how many cores Slurm gave this process, or 0 outside a job.
func Cores() int {
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} { // the first is set only by -c
		if cores, err := strconv.Atoi(os.Getenv(name)); err == nil {
			return cores
		}
	}
	return 0
}

func run(ctx context.Context, input, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin = strings.NewReader(input)
	// A user's defaults for these commands would hide tasks, or ask before cancelling them.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SQUEUE_") || strings.HasPrefix(v, "SCANCEL_")
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s failed: %s", name, bytes.TrimSpace(exit.Stderr))
	}
	return string(out), err
}

// ranges writes ascending indexes as 1-3,7.
func ranges(indexes []int) string {
	var parts []string
	for start := 0; start < len(indexes); {
		end := start
		for end+1 < len(indexes) && indexes[end+1] == indexes[end]+1 {
			end++
		}
		part := strconv.Itoa(indexes[start])
		if end > start {
			part += "-" + strconv.Itoa(indexes[end])
		}
		parts, start = append(parts, part), end+1
	}
	return strings.Join(parts, ",")
}
