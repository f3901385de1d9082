//go:build unix

package command_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/command"
)

// A child and a grandchild hold a named pipe open, which therefore ends when both are dead.
const lifeline = "lifeline"

func init() {
	beget := func() {
		pipe, err := os.OpenFile(lifeline, os.O_WRONLY, 0)
		if err != nil {
			panic(err)
		}
		grandchild := commandFor("deaf")
		grandchild.Stdout, grandchild.Stderr, grandchild.ExtraFiles = os.Stdout, os.Stderr, []*os.File{pipe}
		if err := grandchild.Start(); err != nil {
			panic(err)
		}
		pipe.WriteString("!")
	}
	roles["parent"] = func() { beget(); hang() }
	roles["deserter"] = func() { beget(); os.Exit(4) }
	roles["runner"] = func() {
		m := &command.Metric{Command: playing("parent")}
		if m.Bind(".") == nil {
			metrics.Distance(m, path(2), path(2))
		}
	}
}

func commandFor(role string) *exec.Cmd {
	argv := playing(role)
	return exec.Command(argv[0], argv[1:]...)
}

// watchFamily calls begin, waits for the grandchild, calls end, and requires that nobody survives.
func watchFamily(t *testing.T, dir string, begin, end func()) {
	name := filepath.Join(dir, lifeline)
	if err := syscall.Mkfifo(name, 0o600); err != nil {
		t.Fatal(err)
	}
	begin()
	pipe, err := os.Open(name)
	if err == nil {
		defer pipe.Close()
		_, err = pipe.Read(make([]byte, 1))
	}
	if err != nil {
		t.Fatal(err)
	}
	end()
	dead := make(chan struct{})
	go func() {
		io.Copy(io.Discard, pipe)
		close(dead)
	}()
	select {
	case <-dead:
	case <-time.After(20 * time.Second):
		t.Error("a child or grandchild is still running")
	}
}

func measureLater(m *command.Metric, failure chan<- error) func() {
	return func() {
		go func() {
			_, err := metrics.Distance(m, path(2), path(2))
			failure <- err
		}()
	}
}

func TestCloseEndsCallsAndFamilies(t *testing.T) {
	dir, failure := t.TempDir(), make(chan error, 1)
	m := bound(t, &command.Metric{Command: playing("parent")}, dir)
	watchFamily(t, dir, measureLater(m, failure), func() {
		go m.Close()
		m.Close()
	})
	_, later := metrics.Distance(m, path(2), path(2))
	for _, err := range []error{<-failure, later} {
		if err == nil || !strings.Contains(err.Error(), "has been closed") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCrashIsSeenThoughAGrandchildHoldsThePipes(t *testing.T) {
	dir, failure := t.TempDir(), make(chan error, 1)
	m := bound(t, &command.Metric{Command: playing("deserter")}, dir)
	watchFamily(t, dir, measureLater(m, failure), func() {
		if err := <-failure; err == nil || !strings.Contains(err.Error(), "exit status 4") {
			t.Errorf("got %v", err)
		}
	})
}

func TestNobodyOutlivesAKilledRunner(t *testing.T) {
	runner := commandFor("runner")
	runner.Dir = t.TempDir()
	watchFamily(t, runner.Dir, func() {
		if err := runner.Start(); err != nil {
			t.Fatal(err)
		}
	}, func() {
		runner.Process.Kill()
		runner.Wait()
	})
}
