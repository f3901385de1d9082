//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// These tests submit real jobs, so they run only on the throwaway cluster of tools/slurm-up.sh,
// never on one that merely happens to be there. They use its queue one at a time.

// newCluster returns a folder whose name a shell would mangle, with a local run's tables in "local".
func newCluster(t *testing.T) *folder {
	if os.Getenv("SLURM_TEST_DIR") == "" {
		t.Skip("no test cluster; see tools/slurm-up.sh")
	}
	f := newFolder(t, `a b'c"$HOME;%j é`)
	f.run("run", "study.yaml", "--out", "local", "--cache", "local.db")
	t.Cleanup(func() { exec.Command("scancel", "--partition=test").Run() })
	return f
}

func onSlurm(more ...string) []string {
	return append([]string{"run", "study.yaml", "--executor", "slurm", "--shards", "3"}, more...)
}

func (f *folder) slurm(command string, args ...string) []string {
	f.Helper()
	out, err := exec.Command(command, args...).Output()
	f.check(err)
	return strings.Fields(string(out))
}

func (f *folder) queued() []string { return f.slurm("squeue", "-h", "-r", "-o", "%i") }

// startHeld submits an array whose tasks wait until they are released, and returns them.
func (f *folder) startHeld(more ...string) (*process, []string) {
	f.Helper()
	p := f.start(onSlurm(append(more, "--sbatch", "--hold")...)...)
	f.await("the array", func() bool { return len(f.queued()) == 3 })
	return p, f.queued()
}

func (f *folder) release(tasks ...string) { f.slurm("scontrol", "release", strings.Join(tasks, ",")) }

func (f *folder) edit(old, new string) {
	text, err := os.ReadFile(f.path("study.yaml"))
	f.check(err)
	f.check(os.WriteFile(f.path("study.yaml"), []byte(strings.Replace(string(text), old, new, 1)), 0o666))
}

func (f *folder) expect(stderr, want string, times int) {
	f.Helper()
	if strings.Count(stderr, want) != times {
		f.Errorf("want %q %d times in:\n%s", want, times, stderr)
	}
}

func TestSlurmGivesTheSameBytes(t *testing.T) {
	f := newCluster(t)
	f.run("run", "study.yaml", "--only", "moved")
	f.expect(f.run(onSlurm("--sbatch", "-c 2 --comment='two words'")...), "submitted 3 shards", 1)
	f.check(compareTables(f.path("local"), f.path("out/study")))
	f.expect(f.run(onSlurm()...), "submitted", 0)
	if left, _ := os.ReadDir(f.path(".runexp/slurm")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestSlurmPassesValuesUnchanged(t *testing.T) {
	f := newCluster(t)
	const odd = `it's "$x" ${y} $(z)`
	f.check(os.Mkdir(f.path(odd), 0o777))
	for name, links := range map[string]string{"a.txt": "0 1\n1 2\n2 3\n", "b.txt": "0 1\n0 2\n0 3\n"} {
		f.check(os.WriteFile(filepath.Join(f.path(odd), name), []byte(links), 0o666))
	}
	f.check(os.WriteFile(f.path("study.yaml"), []byte("params: {data: x}\ndatasets: {d: {files: '${data}/*.txt'}}\nanalyses: {m: {type: pairwise, metrics: hamming}}\n"), 0o666))
	f.expect(f.run(onSlurm("--set", "data="+odd)...), "submitted 1 shard", 1)
	f.expect(string(readTables(f.path("out/study"))["m/distances.csv"]), "0.6666666667", 1)
}

func TestSlurmRetriesACancelledTask(t *testing.T) {
	f := newCluster(t)
	p, tasks := f.startHeld()
	f.slurm("scancel", tasks[1])
	f.release(tasks[0], tasks[2])
	f.await("the second attempt", func() bool {
		now := f.queued()
		return len(now) == 1 && strings.Split(now[0], "_")[0] != strings.Split(tasks[0], "_")[0]
	})
	f.release(f.queued()...)
	f.expect(f.finish(p, 0), "submitted 1 shard ", 1)
	f.check(compareTables(f.path("local"), f.path("out/study")))
}

func TestSlurmArrayIsFoundAgainAfterAKill(t *testing.T) {
	f := newCluster(t)
	p, tasks := f.startHeld()
	p.Process.Kill()
	p.Wait()
	p = f.start(onSlurm()...)
	f.release(tasks...)
	f.expect(f.finish(p, 0), "submitted", 0)
	f.check(compareTables(f.path("local"), f.path("out/study")))
}

func TestSlurmArrayIsCancelledByCtrlCAlone(t *testing.T) {
	f := newCluster(t)
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP) // or else, under nohup, the program would inherit its deafness
	defer signal.Stop(hangups)
	p, _ := f.startHeld()
	f.check(p.Process.Signal(syscall.SIGHUP))
	f.finish(p, exitInterrupted)
	if left := f.queued(); len(left) != 3 {
		t.Fatalf("a lost login left %v", left)
	}
	f.slurm("scancel", "--partition=test")
	f.await("an empty queue", func() bool { return len(f.queued()) == 0 })
	p, _ = f.startHeld()
	f.check(p.Process.Signal(syscall.SIGINT))
	f.finish(p, exitInterrupted)
	if left := f.queued(); len(left) != 0 {
		t.Errorf("Ctrl-C left %v", left)
	}
}

func TestSlurmShardRefusesAnEditedSpec(t *testing.T) {
	f := newCluster(t)
	p, tasks := f.startHeld()
	f.edit("seed: 7", "seed: 8")
	f.release(tasks...)
	stderr := f.finish(p, exitFailed)
	f.expect(stderr, "not what was submitted (seed: 7 → 8)", 1)
	f.expect(stderr, "submitted 3 shards", 1)
}

func TestSlurmFailuresAreBoundedAndExplained(t *testing.T) {
	f := newCluster(t)
	f.expect(f.finish(f.start(onSlurm("--sbatch", "-p nowhere")...), exitFailed), "invalid partition specified: nowhere", 1)

	f.edit("  euclidean: {}", `  euclidean: {command: [sh, -c, "echo out of luck >&2"]}`)
	stderr := f.finish(f.start(onSlurm("--shards", "1", "--retries", "1", "--allow-commands")...), exitFailed)
	f.expect(stderr, "submitted 1 shard", 2)
	f.expect(stderr, "did not finish in 2 attempts", 1)
	if !strings.Contains(stderr, "out of luck") {
		t.Errorf("the shard's log is not shown:\n%s", stderr)
	}
}
