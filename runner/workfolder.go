package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/runner/slurm"
)

// workFolder is the only channel between a submitter and its tasks. Each file in it has one writer,
// and the submitter opens a shard's cache only once no task is left in the queue.
type workFolder struct {
	slurm.Array
	lock *flock.Flock
}

const (
	ticketName  = "ticket.json"
	programName = "runexp"
	arrayPrefix = "runexp-"
)

// openWorkFolder names the folder, and the array, after all that decides the work, so that the
// same command comes back to them.
func (r *Runner) openWorkFolder() (*workFolder, error) {
	ticket, err := r.ticket(0)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(ticket)
	if err != nil {
		return nil, err
	}
	hash := hashOf(text)
	f := newWorkFolder(filepath.Join(filepath.Dir(ticket.Cache), "slurm", fmt.Sprintf("%s%x", arrayPrefix, hash[:8])))
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return nil, err
	}
	if free, err := f.lock.TryLock(); !free && err == nil {
		return nil, errors.New("another runexp is following this experiment on Slurm already; wait for it, or stop it with kill, which leaves the tasks running")
	}
	return f, nil
}

func newWorkFolder(dir string) *workFolder {
	return &workFolder{slurm.Array{Name: filepath.Base(dir), Dir: dir}, flock.New(filepath.Join(dir, "lock"))}
}

func (f *workFolder) unlock() { f.lock.Close() }

func (f *workFolder) remove() error {
	f.unlock() // NFS does not remove a file that is open
	return os.RemoveAll(f.Dir)
}

func (f *workFolder) shardFile(shard int, extension string) string {
	return filepath.Join(f.Dir, fmt.Sprintf("shard-%d.%s", shard, extension))
}

// files lists the shards' files with an extension.
func (f *workFolder) files(extension string) []string {
	entries, _ := os.ReadDir(f.Dir)
	var paths []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "shard-") && strings.HasSuffix(entry.Name(), "."+extension) {
			paths = append(paths, filepath.Join(f.Dir, entry.Name()))
		}
	}
	return paths
}

// prepare writes what the tasks read, and returns the program that they run. That is a copy of this
// one, which may be on a disk that the nodes cannot see, or be replaced while they wait.
func (f *workFolder) prepare(t *ticket, todo [][]byte) (program string, err error) {
	for _, path := range f.files("status") {
		os.Remove(path)
	}
	for shard, keys := range todo {
		if len(keys) > 0 {
			err = cmp.Or(err, os.WriteFile(f.shardFile(shard, "todo"), keys, 0o666))
		}
	}
	text, errText := json.MarshalIndent(t, "", "  ")
	self, errSelf := os.Executable()
	binary, errRead := os.ReadFile(self)
	program = filepath.Join(f.Dir, programName)
	os.Remove(program)
	return program, cmp.Or(err, errText, errSelf, errRead,
		os.WriteFile(filepath.Join(f.Dir, ticketName), text, 0o666), os.WriteFile(program, binary, 0o777))
}

// collect moves the shards' results into the cache. What a damaged shard cache will not give up is
// simply still missing afterwards.
func (f *workFolder) collect(store *cache.Cache) error {
	shards := f.files("db")
	for _, path := range shards {
		store.Merge(path)
	}
	if err := store.Flush(); err != nil {
		return err
	}
	for _, path := range append(shards, f.files("db-journal")...) {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// collectOthers saves the results of arrays that ended unattended, as when a spec was edited after
// Ctrl-C. It is worth trying, and not worth failing for.
func (f *workFolder) collectOthers(ctx context.Context, store *cache.Cache) {
	entries, _ := os.ReadDir(filepath.Dir(f.Dir))
	for _, entry := range entries {
		if entry.Name() == f.Name || !strings.HasPrefix(entry.Name(), arrayPrefix) {
			continue
		}
		other := newWorkFolder(filepath.Join(filepath.Dir(f.Dir), entry.Name()))
		if free, _ := other.lock.TryLock(); !free {
			continue
		}
		if state, err := other.State(ctx); err == nil && !state.Active() && other.collect(store) == nil {
			other.remove()
		}
		other.unlock()
	}
}

// taskStatus is what a task tells the submitter.
type taskStatus struct {
	Done     Work
	Hopeless bool // it failed in a way that another attempt cannot mend
}

func (f *workFolder) status(shard int) taskStatus { return readStatus(f.shardFile(shard, "status")) }

func readStatus(path string) (status taskStatus) {
	text, _ := os.ReadFile(path) // a task that has not started has done nothing
	json.Unmarshal(text, &status)
	return status
}

func (f *workFolder) progress() (done Work) {
	for _, path := range f.files("status") {
		done.add(readStatus(path).Done)
	}
	return done
}

func (f *workFolder) logTail(shard int) string {
	const lines = 20
	text, _ := os.ReadFile(filepath.Join(f.Dir, slurm.LogName(shard)))
	if len(text) == 0 {
		return "  (nothing: the task never started, or the nodes cannot write to this folder; keep --cache on a shared file system)"
	}
	all := strings.Split(strings.TrimSpace(string(text)), "\n")
	return "  " + strings.Join(all[max(0, len(all)-lines):], "\n  ")
}
