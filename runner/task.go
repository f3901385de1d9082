package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2/maybe"

	"github.com/runexp/runexp/internal/disk"
	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/runner/output"
	"github.com/runexp/runexp/spec"
)

// ticket tells a cluster's tasks what was submitted. Paths and --set values travel in it, as data.
type ticket struct {
	Spec, Cache   string // absolute
	Shards        int
	AllowCommands bool
	Manifest      *output.Manifest
}

func (r *Runner) ticket(shards int) (*ticket, error) {
	specPath, errSpec := disk.Abs(r.spec.Path)
	cachePath, errCache := disk.Abs(r.options.Cache)
	return &ticket{specPath, cachePath, shards, r.options.AllowCommands, r.manifest()}, cmp.Or(errSpec, errCache)
}

// RunTask computes one shard of the experiment that RunOnCluster submitted from dir. Of the
// options it takes Jobs, Release and Progress; the rest come from the submitter.
func RunTask(ctx context.Context, dir string, index int, options Options) error {
	folder := newWorkFolder(dir)
	status := &statusFile{Progress: options.Progress, path: folder.shardFile(index, "status")}
	options.Progress = status
	err := folder.runTask(ctx, index, options)
	_, faulty := errors.AsType[*spec.Diagnostic](err)
	status.Hopeless = ctx.Err() == nil && faulty
	status.write()
	return err
}

func (f *workFolder) runTask(ctx context.Context, index int, options Options) error {
	var t ticket
	text, err := os.ReadFile(filepath.Join(f.Dir, ticketName))
	if err == nil {
		err = json.Unmarshal(text, &t)
	}
	todo, errTodo := os.ReadFile(f.shardFile(index, "todo"))
	if err := cmp.Or(err, errTodo); err != nil {
		return fmt.Errorf("cannot read what was submitted: %w", err)
	}
	wanted := map[cache.Key]bool{}
	for key := range slices.Chunk(todo[:len(todo)-len(todo)%len(cache.Key{})], len(cache.Key{})) {
		wanted[cache.Key(key)] = true
	}
	s, err := spec.Load(t.Spec, t.Manifest.Set...)
	if err != nil {
		return err
	}
	options.Cache, options.Only, options.AllowCommands, options.Shard = t.Cache, t.Manifest.Analyses, t.AllowCommands, Shard{index, t.Shards}
	r, err := New(s, options)
	if err != nil {
		return err
	}
	return r.computeShard(ctx, f.shardFile(index, "db"), func(key cache.Key) bool { return wanted[key] }, func(*Plan) error {
		if changes := drift(t.Manifest, r.manifest()); len(changes) > 0 {
			return spec.Place{File: t.Spec}.Errorf("this is not what was submitted (%s); submit again to run it as it is now", strings.Join(changes, "; "))
		}
		return nil
	})
}

// statusFile passes a task's progress on to the submitter, about once a second.
type statusFile struct {
	Progress
	taskStatus
	path    string
	mu      sync.Mutex
	written time.Time
}

func (s *statusFile) Advance(done Work) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Done.add(done); time.Since(s.written) > time.Second {
		s.write()
	}
}

func (s *statusFile) write() {
	text, _ := json.Marshal(s.taskStatus)
	maybe.WriteFile(s.path, text, 0o666) // losing it costs the submitter's progress bar only
	s.written = time.Now()
}
