package read

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// A run may take many slices of one large file, so the last files that a variable was read from are
// kept for a moment with whatever has been unpacked of them.
const (
	recentFiles = 2
	recentTime  = 10 * time.Second
)

type recentFile struct {
	path   string
	load   func() (*source, error)
	expiry *time.Timer
}

var recent struct {
	sync.Mutex
	files []*recentFile
}

// open loads a file, or shares an earlier call's source if the file still has the same bytes.
func open(path string, o *Options) (*source, error) {
	if o.Variable == "" {
		return load(path)
	}
	file, fresh := remember(path)
	src, err := file.load()
	if err == nil && (fresh || src.unchanged()) {
		return src, nil
	}
	forget(file)
	return load(path)
}

func remember(path string) (file *recentFile, fresh bool) {
	recent.Lock()
	defer recent.Unlock()
	if at := slices.IndexFunc(recent.files, func(f *recentFile) bool { return f.path == path }); at >= 0 {
		recent.files[at].expiry.Reset(recentTime)
		return recent.files[at], false
	}
	if len(recent.files) == recentFiles {
		recent.files[0].expiry.Stop()
		recent.files = slices.Delete(recent.files, 0, 1)
	}
	file = &recentFile{path: path, load: sync.OnceValues(func() (*source, error) { return load(path) })}
	file.expiry = time.AfterFunc(recentTime, func() { forget(file) })
	recent.files = append(recent.files, file)
	return file, true
}

func forget(file *recentFile) {
	recent.Lock()
	defer recent.Unlock()
	file.expiry.Stop()
	recent.files = slices.DeleteFunc(recent.files, func(f *recentFile) bool { return f == file })
}

// unchanged compares every byte, since an edit may keep a file's size and time.
func (s *source) unchanged() bool {
	file, err := os.Open(s.path)
	if err != nil {
		return false
	}
	defer file.Close()
	chunk := make([]byte, min(len(s.raw)+1, 128<<10))
	for rest := s.raw; ; {
		n, err := file.Read(chunk)
		if !bytes.HasPrefix(rest, chunk[:n]) {
			return false
		}
		if rest = rest[n:]; err != nil {
			return err == io.EOF && len(rest) == 0
		}
	}
}
