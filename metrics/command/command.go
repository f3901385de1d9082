// Package command runs a metric that is written in any language, as a child process.
//
// The child reads one line of JSON for each pair of graphs,
//
//	{"a":{"nodes":3,"edges":[[0,1],[1,2]]},"b":{"nodes":3,"edges":[[0,2,0.5]]}}
//
// and answers with one number on a line of its own. Nodes count from 0, and every edge of a weighted
// graph has its weight as a third entry. A child serves one caller at a time and lives until
// [Metric.Close]; there are as many as there are concurrent callers.
package command

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

const (
	defaultTimeout = 30            // seconds
	longestTimeout = 7 * 24 * 3600 // seconds
)

var errClosed = errors.New("the command metric has been closed")

// Metric is a distance computed by another program. Call [Metric.Bind] before measuring and
// [Metric.Close] afterwards.
type Metric struct {
	Command []string `key:"command,required" doc:"The program and its arguments, run in the spec's folder without a shell."`
	Depends []string `key:"depends" doc:"Files whose contents decide the results, relative to the spec. Scripts named in the command count too."`
	Timeout float64  `key:"timeout" doc:"Seconds to wait for each answer. Default: 30."`

	dir    string
	inputs map[string]string // nil until Bind

	mu       sync.Mutex
	closed   bool
	children []*child // all that are running
	idle     []*child
}

// Validate implements [metrics.Metric].
func (m *Metric) Validate() error {
	return errors.Join(
		param.Require(len(m.Command) > 0 && m.Command[0] != "", "command", "names no program; write a list such as [python3, my_metric.py]"),
		param.Require(!slices.Contains(m.Depends, ""), "depends", "has an empty file name"),
		param.Require(m.Timeout >= 0 && m.Timeout <= longestTimeout, "timeout", "must be a number of seconds up to %d, not %g", longestTimeout, m.Timeout),
	)
}

// Traits implements [metrics.Metric]. Which graphs make sense is for the program to say.
func (m *Metric) Traits() metrics.Traits {
	return metrics.Traits{Name: "command", Version: 1, Weights: true, Disconnected: true, UnequalSizes: true}
}

// Cost implements [metrics.Metric] with a guess, since nothing is known about the program.
func (m *Metric) Cost(size metrics.Size, _ metrics.Reuse) metrics.Cost {
	return metrics.Cost{PairSeconds: 1e-3 + 2e-6*float64(size.Links), WorkBytes: 80 * float64(size.Links)}
}

// Measure implements [metrics.Metric]. Graphs with the same labels are sent with their nodes in the
// same order.
func (m *Metric) Measure(a, b *metrics.Prepared, _ metrics.Reuse) (float64, error) {
	second := b.Graph
	if aligned, err := second.AlignTo(a.Graph); err == nil {
		second = aligned
	}
	c, err := m.acquire()
	if err != nil {
		return 0, err
	}
	seconds := m.Timeout
	if seconds == 0 {
		seconds = defaultTimeout
	}
	distance, err := c.ask(a.Graph, second, time.Duration(seconds*float64(time.Second)))
	return distance, m.release(c, err)
}

// acquire returns an idle child, or a new one.
func (m *Metric) acquire() (*child, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.closed:
		return nil, errClosed
	case m.inputs == nil:
		return nil, errors.New("the command metric has no folder; call Bind first")
	case len(m.idle) > 0:
		c := m.idle[len(m.idle)-1]
		m.idle = m.idle[:len(m.idle)-1]
		return c, nil
	}
	c, err := start(m.Command, m.dir)
	if err != nil {
		return nil, fmt.Errorf("command %q could not start: %w; its first item is the program alone, on PATH or as ./name, and no shell splits it", m.Command, err)
	}
	m.children = append(m.children, c)
	return c, nil
}

// release takes a child back, or ends it if it has failed, and returns the error to report.
func (m *Metric) release(c *child, failure error) error {
	if failure != nil {
		c.stop()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.closed:
		return errClosed
	case failure == nil:
		m.idle = append(m.idle, c)
		return nil
	}
	m.children = slices.DeleteFunc(m.children, func(other *child) bool { return other == c })
	return fmt.Errorf("command %q %w%s", m.Command, failure, c.stderr.quote())
}

// Rest stops the children while no call is in flight. A later call starts new ones.
func (m *Metric) Rest() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopChildren()
}

// Close kills the children and whatever they have started, and returns when they are gone. Calls in
// flight and later ones fail. It may be called more than once, and concurrently.
func (m *Metric) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopChildren()
	m.closed = true
	return nil
}

func (m *Metric) stopChildren() {
	var stopping sync.WaitGroup
	for _, c := range m.children {
		stopping.Go(c.stop)
	}
	stopping.Wait()
	m.children, m.idle = nil, nil
}
