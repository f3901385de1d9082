//go:build unix

package main

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/runexp/runexp/runner/cache"
)

// patience turns a hang into a failure that says where it is.
const patience = 2 * time.Minute

// folder is a place to run the program in, with a copy of testdata/study.yaml.
type folder struct {
	*testing.T
	dir string
	env []string
}

func newFolder(t *testing.T, name string) *folder {
	f := &folder{T: t, dir: filepath.Join(t.TempDir(), name)}
	text, err := os.ReadFile(filepath.Join("testdata", "study.yaml"))
	f.check(err)
	f.check(os.Mkdir(f.dir, 0o777))
	f.check(os.WriteFile(f.path("study.yaml"), text, 0o666))
	return f
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// process is the program, running.
type process struct {
	*exec.Cmd
	stderr bytes.Buffer
}

func (f *folder) start(args ...string) *process {
	f.Helper()
	p := &process{Cmd: exec.CommandContext(f.Context(), "runexp", args...)} // TestMain puts it on the PATH
	p.Dir, p.Stderr, p.Env = f.dir, &p.stderr, append(os.Environ(), f.env...)
	f.check(p.Start())
	return p
}

// finish waits for the process to exit with a code, and returns its stderr.
func (f *folder) finish(p *process, code int) string {
	f.Helper()
	defer time.AfterFunc(patience, func() { p.Process.Kill() }).Stop()
	if p.Wait(); p.ProcessState.ExitCode() != code {
		f.Fatalf("%v: %v, want exit code %d\n%s", p.Args, p.ProcessState, code, &p.stderr)
	}
	return p.stderr.String()
}

func (f *folder) run(args ...string) string {
	f.Helper()
	return f.finish(f.start(args...), 0)
}

// await polls until a condition holds.
func (f *folder) await(what string, holds func() bool) {
	f.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("gave up waiting for %s", what)
		}
	}
}

func cachedResults(path string) int {
	store, err := cache.OpenExisting(path)
	if err != nil {
		return 0
	}
	defer store.Close()
	stats, _ := store.Stats()
	return stats.Results
}

func TestKilledAtRandomMomentsAndResumed(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "killed")
	// Two experiments take turns in one folder, so that there are always tables to replace.
	sets := []string{"realizations=2", "realizations=3"}
	var whole [2]map[string][]byte
	start := time.Now()
	for i, set := range sets {
		f.run("run", "study.yaml", "--set", set, "--out", set, "--cache", set+".db")
		whole[i] = readTables(f.path(set))
	}
	span, rng := time.Since(start)/2, rand.New(rand.NewPCG(1, 2))
	for kill := range 50 {
		if kill%10 == 0 {
			f.check(os.RemoveAll(f.path(".runexp")))
		}
		p := f.start("run", "study.yaml", "--set", sets[kill%2])
		time.Sleep(time.Duration(rng.Int64N(int64(span * 5 / 4))))
		p.Process.Kill()
		if p.Wait(); p.ProcessState.ExitCode() > 0 {
			t.Fatalf("a resumed run failed:\n%s", &p.stderr)
		}
		for name, text := range readTables(f.path("out/study")) {
			if !bytes.Equal(text, whole[0][name]) && !bytes.Equal(text, whole[1][name]) {
				t.Fatalf("kill %d left %s in no whole state", kill, name)
			}
		}
	}
	f.run("run", "study.yaml")
	f.check(compareTables(f.path("out/study"), f.path(sets[1])))
}

func TestRunsAtOnceShareACacheAndAFolder(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "shared")
	for _, p := range []*process{f.start("run", "study.yaml"), f.start("run", "study.yaml"), f.start("run", "study.yaml", "--out", "other")} {
		f.finish(p, 0)
	}
	f.check(compareTables(f.path("out/study"), f.path("other")))
}

func TestInterruptedDistPromisesNoCache(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stderr strings.Builder
	code := execute(ctx, []string{"dist", "a.csv", "b.csv"}, io.Discard, &stderr)
	if code != exitInterrupted || stderr.String() != "runexp: interrupted\n" {
		t.Errorf("exit code %d, stderr: %s", code, &stderr)
	}
}

func TestInterruptKeepsFinishedWork(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "interrupted")
	p := f.start("run", "study.yaml", "--set", "realizations=2000", "--only", "moved")
	f.await("the first results", func() bool { return cachedResults(f.path(".runexp/cache.db")) > 0 })
	f.check(p.Process.Signal(syscall.SIGINT))
	if stderr := f.finish(p, exitInterrupted); !strings.Contains(stderr, "finished results are cached") {
		t.Errorf("stderr: %s", stderr)
	}
	if entries, _ := os.ReadDir(f.path(".runexp")); len(entries) != 2 || len(readTables(f.dir)) > 0 {
		t.Errorf("left behind: %v", entries)
	}
}
