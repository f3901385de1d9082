package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const stagePrefix = "runexp-stage-"

// Stage is a private folder in which a run's files are made before they are published.
type Stage struct {
	Dir  string
	lock *flock.Flock // held while the stage is in use
}

// NewStage makes a stage in parent, and clears away those that killed runs left there.
func NewStage(parent string) (*Stage, error) {
	removeAbandoned(parent)
	dir, err := os.MkdirTemp(parent, stagePrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a work folder in %s: %w", parent, errors.Unwrap(err))
	}
	s := &Stage{Dir: dir, lock: flock.New(filepath.Join(dir, ".lock"))}
	s.lock.Lock() // where files cannot be locked, nobody can take the stage for abandoned either
	return s, nil
}

func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if ours, _ := filepath.Match(stagePrefix+"[0-9]*", entry.Name()); !ours || !entry.IsDir() {
			continue
		}
		// A stage is new for a moment before it is locked.
		if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < 10*time.Second {
			continue
		}
		stage := &Stage{Dir: filepath.Join(parent, entry.Name())}
		stage.lock = flock.New(filepath.Join(stage.Dir, ".lock"))
		if free, _ := stage.lock.TryLock(); free {
			stage.Remove()
		}
	}
}

// Explain adds the cure to an error that comes from filling the stage's disk.
func (s *Stage) Explain(err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok && isFull(fault) && strings.HasPrefix(fault.Path, s.Dir) {
		return explain(filepath.Dir(s.Dir), fault.Err)
	}
	return err
}

// Remove deletes the stage.
func (s *Stage) Remove() {
	s.lock.Close()
	os.RemoveAll(s.Dir)
}

// Files lists what has been staged, as sorted paths with forward slashes.
func (s *Stage) Files() ([]string, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(s.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name[0] != '.' {
			names = append(names, name)
		}
		return err
	})
	return names, err
}
