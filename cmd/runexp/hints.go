package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/runexp/runexp/param"
)

func isSpecName(arg string) bool { return filepath.Ext(arg) == ".yaml" || filepath.Ext(arg) == ".yml" }

// usageHint follows a fault in the command line.
func usageHint(cmd *cobra.Command, args []string) string {
	if !cmd.HasParent() && len(args) > 0 && isSpecName(args[0]) {
		return "To run a spec: runexp run " + shellquote.Join(args...)
	}
	return fmt.Sprintf("See `%s --help`", cmd.CommandPath())
}

// suggestFlag adds the flag that an unknown one most likely stands for.
func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	typed, flags := unknown.GetSpecifiedName(), cmd.Flags()
	if run := unknown.GetSpecifiedShortnames(); run != "" { // as in -set
		typed, _, _ = strings.Cut(run, "=")
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	meant, found := param.Closest(typed, names)
	switch {
	case found:
	case (typed == "o" || typed == "output") && flags.Lookup("out") != nil:
		meant = "out"
	case flags.Lookup("set") != nil && len(typed) > 1:
		return fmt.Errorf("%w; if it is one of the spec's params, write --set %s=VALUE", err, typed)
	default:
		return err
	}
	return fmt.Errorf("%w; did you mean --%s?", err, meant)
}

// pathHints words a line for each --set value that is a path from the working folder, and none from
// the spec's folder dir. The shell's completion gives such paths.
func pathHints(cmd *cobra.Command, dir string) (lines string) {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	absolute := func(path string) string { full, _ := filepath.Abs(path); return full }
	set, _ := cmd.Flags().GetStringArray("set")
	for _, assignment := range set {
		name, path, _ := strings.Cut(assignment, "=")
		if filepath.IsAbs(path) || !exists(path) || exists(filepath.Join(dir, path)) {
			continue
		}
		if fromSpec, err := filepath.Rel(absolute(dir), absolute(path)); err == nil {
			lines += fmt.Sprintf("Paths are relative to the spec, even in --set; try --set %s\n", shellquote.Join(name+"="+filepath.ToSlash(fromSpec)))
		}
	}
	return lines
}
