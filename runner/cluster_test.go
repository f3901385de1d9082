//go:build unix

package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The real Slurm is tested with the command. These stand-ins run no task, and the queue times out
// once, just after the submission.
func TestABusyControllerIsWaitedFor(t *testing.T) {
	dir := t.TempDir()
	for name, script := range map[string]string{
		"sbatch":  `: > "${0%/*}/submitted"; echo 1`,
		"squeue":  `cd "${0%/*}"; if [ -e submitted ] && [ ! -e failed ]; then : > failed; echo timed out >&2; exit 1; fi`,
		"scancel": "",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	_, err := newRunner(t, dir, twoAnalyses, optionsIn(dir)).RunOnCluster(t.Context(), Cluster{Shards: 1})
	if _, polled := os.Stat(filepath.Join(dir, "failed")); polled != nil || err == nil || !strings.Contains(err.Error(), "1 shard did not finish in 1 attempt") {
		t.Errorf("got %v, %v", err, polled)
	}
}
