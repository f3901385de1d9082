package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/runexp/runexp/runner"
)

// progress owns stderr while a command works. It draws a bar on a terminal, writes a line now and
// then to a log, and says nothing about work that is over in a moment.
type progress struct {
	out     io.Writer
	stop    func()
	barShow *mpb.Progress // nil unless a bar is on the screen

	mu          sync.Mutex
	status      string
	total, done runner.Work
	started     time.Time
}

func startProgress(out io.Writer) *progress {
	p := &progress{out: out, status: "starting"}
	quit, ended := make(chan struct{}), make(chan struct{})
	p.stop = sync.OnceFunc(func() { close(quit); <-ended })
	show := p.log
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		show = p.draw
	}
	go func() {
		defer close(ended)
		show(quit)
	}()
	return p
}

func (p *progress) Status(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = text
}

func (p *progress) Note(text string) {
	p.mu.Lock()
	out := p.out
	if p.barShow != nil {
		out = p.barShow
	}
	p.mu.Unlock()
	fmt.Fprintln(out, text)
}

func (p *progress) Expect(total runner.Work) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total, p.started = total, time.Now()
}

func (p *progress) Advance(done runner.Work) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done.Tasks += done.Tasks
	p.done.Seconds += done.Seconds
}

// line returns the share of the work that is done, and the words for it. The estimates only weigh
// results against each other; the time left comes from the clock.
func (p *progress) line() (float64, string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.total.Tasks == 0 || p.total.Seconds == 0 {
		return 0, p.status
	}
	share := min(1, p.done.Seconds/p.total.Seconds)
	text := fmt.Sprintf("%3.0f%%  %s of %s results", 100*share, humanize.Comma(int64(min(p.done.Tasks, p.total.Tasks))), humanize.Comma(int64(p.total.Tasks)))
	if share > 0 && p.done.Tasks < p.total.Tasks {
		text += ", " + duration(time.Since(p.started).Seconds()*(1-share)/share) + " left"
	}
	return share, text + "  " + p.status
}

func (p *progress) log(quit <-chan struct{}) {
	for wait := 2 * time.Second; pause(quit, wait); wait = min(time.Minute, wait*3/2) {
		_, text := p.line()
		fmt.Fprintln(p.out, text)
	}
}

func (p *progress) draw(quit <-chan struct{}) {
	const resolution, refresh = 1000, 150 * time.Millisecond
	if !pause(quit, 2*refresh) {
		return
	}
	show := mpb.New(mpb.WithOutput(p.out), mpb.WithRefreshRate(refresh))
	bar := show.AddBar(resolution+1, mpb.BarWidth(22), mpb.AppendDecorators(decor.Any(func(decor.Statistics) string {
		_, text := p.line()
		return text
	})))
	p.setBar(show)
	for pause(quit, refresh) {
		share, _ := p.line()
		bar.SetCurrent(int64(share * resolution))
	}
	p.setBar(nil)
	bar.Abort(true)
	show.Wait()
}

func (p *progress) setBar(show *mpb.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.barShow = show
}

// pause waits, and reports false if it was told to quit instead.
func pause(quit <-chan struct{}, wait time.Duration) bool {
	select {
	case <-quit:
		return false
	case <-time.After(wait):
		return true
	}
}

// duration words a number of seconds, no more exactly than an estimate deserves.
func duration(seconds float64) string {
	switch {
	case seconds < 0.1:
		return fmt.Sprintf("%.0f ms", max(1, 1000*seconds))
	case seconds < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 100:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 100*60:
		return fmt.Sprintf("%.0f min", seconds/60)
	case seconds < 72*3600:
		return fmt.Sprintf("%.1f h", seconds/3600)
	}
	return fmt.Sprintf("%.0f days", seconds/86400)
}
