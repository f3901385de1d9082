package command

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/runexp/runexp/graph"
)

const (
	longestAnswer = 4096 // bytes

	// lastWords is how long a process that is ending may take to finish its output.
	lastWords = 500 * time.Millisecond

	// settling is how long a new child is watched for a second line after its first answer. A child
	// that prints two numbers for each pair is caught then, before any of them is taken for a result.
	settling = 20 * time.Millisecond
)

// A child is one running copy of the program.
type child struct {
	stdin   io.Writer
	lines   chan string // closed when stdout ends
	stderr  tail
	request []byte
	proven  bool // has answered before

	kill   context.CancelFunc
	exited chan struct{} // closed once it and its descendants are gone
	status error         // how it exited
}

func start(command []string, dir string) (*child, error) {
	ctx, kill := context.WithCancel(context.Background())
	c := &child{lines: make(chan string, 1), kill: kill, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux signals a child when the thread that started it ends, so keep this one for its lifetime.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(c.exited)
		wait, err := c.launch(ctx, command, dir)
		if started <- err; err == nil {
			c.status = wait()
		}
	}()
	if err := <-started; err != nil {
		kill()
		return nil, err
	}
	return c, nil
}

// launch starts the process. The function that it returns waits for its end and cleans up.
func (c *child) launch(ctx context.Context, command []string, dir string) (wait func() error, err error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &c.stderr, lastWords
	cmd.Env = append(cmd.Environ(), "PYTHONUNBUFFERED=1") // a print without a flush would look like a hang
	if c.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childEnd.Close()
	cmd.Stdout = childEnd
	killFamily, err := startConfined(cmd)
	if err != nil {
		stdout.Close()
		return nil, err
	}
	go c.readLines(ctx, stdout)
	context.AfterFunc(ctx, func() { stdout.Close() })
	return func() error {
		defer killFamily()
		if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			return err
		}
		return nil
	}, nil
}

func (c *child) readLines(ctx context.Context, stdout io.Reader) {
	defer close(c.lines)
	reader := bufio.NewReaderSize(stdout, longestAnswer)
	for {
		line, err := reader.ReadSlice('\n')
		if text := strings.TrimSpace(string(line)); text != "" {
			select {
			case c.lines <- text:
			case <-ctx.Done():
				return
			}
		}
		if err != nil && err != bufio.ErrBufferFull {
			return
		}
	}
}

// stop kills the child and waits until it is gone.
func (c *child) stop() {
	c.kill()
	<-c.exited
}

// ask sends one pair and returns the answer. After an error, which completes "the command …", the
// child must be stopped.
func (c *child) ask(a, b *graph.Graph, timeout time.Duration) (float64, error) {
	if err := c.requireSilence(0); err != nil {
		return 0, err
	}
	c.request = appendRequest(c.request[:0], a, b)
	sent := make(chan error, 1)
	go func() { // a child that does not read must not block us
		_, err := c.stdin.Write(c.request)
		sent <- err
	}()
	deadline := time.NewTimer(timeout)
	defer deadline.Stop()

	var distance float64
	select {
	case line, open := <-c.lines:
		if !open {
			return 0, c.ending()
		}
		var err error
		if distance, err = parseAnswer(line); err != nil {
			return 0, err
		}
	case <-deadline.C:
		return 0, fmt.Errorf("gave no answer in %v; it must read a line, print a number and flush stdout, and if it is only slow, raise `timeout`", timeout)
	}
	select {
	case err := <-sent:
		if err != nil {
			return 0, c.ending()
		}
	case <-deadline.C:
		return 0, errors.New("printed a number without reading the whole line of graphs")
	}
	var watch time.Duration
	if !c.proven {
		c.proven, watch = true, settling
	}
	return distance, c.requireSilence(watch)
}

// requireSilence waits for a time, and fails if the child has printed a line that nobody asked for.
func (c *child) requireSilence(wait time.Duration) error {
	time.Sleep(wait)
	select {
	case line, open := <-c.lines:
		if open {
			return fmt.Errorf("printed an extra line, %.60q; print one number for each pair, and anything else on stderr", line)
		}
	default:
	}
	return nil
}

// ending explains a child that has closed its pipes.
func (c *child) ending() error {
	const cure = "it must keep reading lines and answer each"
	select {
	case <-c.exited:
		return fmt.Errorf("ended without an answer (%w); %s", cmp.Or(c.status, errors.New("exit status 0")), cure)
	case <-time.After(2 * lastWords):
		return errors.New("closed its stdin or stdout; " + cure)
	}
}

func parseAnswer(line string) (float64, error) {
	distance, err := strconv.ParseFloat(line, 64)
	switch {
	case err != nil:
		return 0, fmt.Errorf("printed %.60q, which is not a number; print one number for each pair, and anything else on stderr", line)
	case math.IsNaN(distance) || math.IsInf(distance, 0):
		return 0, fmt.Errorf("printed %s, which is not a distance", line)
	}
	return distance, nil
}

func appendRequest(line []byte, a, b *graph.Graph) []byte {
	line = appendGraph(append(line, `{"a":`...), a)
	line = appendGraph(append(line, `,"b":`...), b)
	return append(line, "}\n"...)
}

func appendGraph(line []byte, g *graph.Graph) []byte {
	line = fmt.Appendf(line, `{"nodes":%d,"edges":[`, g.Nodes())
	opening := "["
	for link := range g.All() {
		line = strconv.AppendInt(append(line, opening...), int64(link.U), 10)
		line = strconv.AppendInt(append(line, ','), int64(link.V), 10)
		if g.Weighted() {
			line = strconv.AppendFloat(append(line, ','), link.Weight, 'g', -1, 64)
		}
		line, opening = append(line, ']'), ",["
	}
	return append(line, "]}"...)
}
