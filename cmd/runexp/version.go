package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/runexp/runexp/internal/kernel"
)

// release is recorded in manifests. It is the same however the program was built, so that a rerun
// with the same code leaves a committed manifest unchanged.
const release = "0.1.0"

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the release, and the vector kernels in use",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "runexp %s (%s, %s/%s, %s kernels)\n", release, runtime.Version(), runtime.GOOS, runtime.GOARCH, kernel.Name())
		},
	}
}
