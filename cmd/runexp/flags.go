package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/runner/slurm"
	"github.com/runexp/runexp/spec"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// choiceFlag adds a flag whose default is the first of allowed.
func choiceFlag(cmd *cobra.Command, name, usage string, allowed ...string) *string {
	c := &choice{allowed[0], allowed}
	cmd.Flags().Var(c, name, usage)
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.allowed, c.value) {
		return fmt.Errorf("choose from %s", strings.Join(c.allowed, ", "))
	}
	return nil
}

// outputFlag adds --output, whose default is the first format.
func outputFlag(cmd *cobra.Command, formats ...string) *string {
	return choiceFlag(cmd, "output", "the output format", formats...)
}

// jobsFlag adds --jobs, whose default inside a Slurm job is the cores that it was given.
func jobsFlag(cmd *cobra.Command, jobs *int) {
	const most = 4096
	*jobs = slurm.Cores()
	cmd.Flags().FuncP("jobs", "j", "work on `N` cores (default all)", func(text string) (err error) {
		if *jobs, err = strconv.Atoi(text); err != nil || *jobs < 1 || *jobs > most {
			return fmt.Errorf("give a number from 1 to %d", most)
		}
		return nil
	})
}

func cacheFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "cache", runner.DefaultCache, "the cache `FILE`")
}

func setFlag(cmd *cobra.Command, set *[]string) {
	cmd.Flags().StringArrayVar(set, "set", nil, "override a param, as `NAME=VALUE`; may be repeated")
}

// specFlags are the flags of the commands that take one spec.
type specFlags struct {
	options runner.Options
	set     []string
}

func (f *specFlags) add(cmd *cobra.Command) {
	cmd.Args = oneSpec
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt)
	flags := cmd.Flags()
	flags.StringVar(&f.options.Out, "out", "", "the output `DIR` (default out/<name>)")
	flags.StringSliceVar(&f.options.Only, "only", nil, "take only this `ANALYSIS`; may be repeated")
	flags.BoolVar(&f.options.AllowCommands, "allow-commands", false, "let the spec's command metrics run their programs")
	cacheFlag(cmd, &f.options.Cache)
	jobsFlag(cmd, &f.options.Jobs)
	cmd.RegisterFlagCompletionFunc("only", completeAnalyses)
}

func oneSpec(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("name one spec, such as experiment.yaml; `runexp init` writes one")
	case len(args) == 1:
		return nil
	case cmd.Flags().Lookup("set") != nil && !slices.ContainsFunc(args[1:], isSpecName):
		return fmt.Errorf("%q is one argument too many; a param is given as --set NAME=VALUE, with no spaces", args[1])
	}
	return fmt.Errorf("%s takes one spec at a time, not %d", cmd.Name(), len(args))
}

// open loads the spec and returns its runner.
func (f *specFlags) open(path string, progress runner.Progress) (*runner.Runner, error) {
	s, err := spec.Load(path, f.set...)
	if err != nil {
		return nil, err
	}
	f.options.Release, f.options.Progress = release, progress
	return runner.New(s, f.options)
}

func completeAnalyses(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if len(args) > 0 {
		if s, err := spec.Load(args[0]); err == nil {
			for _, a := range s.Points[0].Analyses {
				names = append(names, a.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
