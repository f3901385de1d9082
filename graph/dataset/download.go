package dataset

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/runexp/runexp/internal/disk"
	"github.com/runexp/runexp/param"
)

// ErrNotDownloaded means that a dataset's url would have to be fetched, and Env.Offline forbids it.
var ErrNotDownloaded = errors.New("not downloaded yet")

// downloadLimits end a download that is too large, or that stays silent for too long.
type downloadLimits struct {
	bytes   int64
	silence time.Duration
}

var defaultLimits = downloadLimits{bytes: 4 << 30, silence: time.Minute}

func isURL(text string) bool {
	address, err := url.Parse(text)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

// Describe implements param.Describer, so that no secret in the url reaches a manifest.
func (d *Dataset) Describe() []param.Setting {
	type fields Dataset // without this method
	public := fields(*d)
	public.URL = d.publicURL()
	return param.Settings(&public)
}

// publicURL returns the dataset's url without its user, password, query and fragment, any of which may
// be a secret. It is "" for a dataset of files.
func (d *Dataset) publicURL() string {
	address, err := url.Parse(d.URL)
	if err != nil {
		return ""
	}
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
}

// fetch returns the dataset's download, which is kept as <checksum>/<its own name>.
func (d *Dataset) fetch(ctx context.Context, env Env, limits downloadLimits) (file, error) {
	f := file{shown: d.publicURL()}
	name, err := url.PathUnescape(path.Base(f.shown))
	if err != nil || !filepath.IsLocal(name) || name == "." || name != filepath.Base(name) {
		name = "download"
	}
	want := strings.ToLower(d.SHA256)
	f.path = filepath.Join(env.Downloads, want, name)
	switch {
	case env.Downloads == "":
		err = errors.New("no folder is set for downloads")
	case checksum(f.path) == want:
		return f, nil
	case env.Offline:
		err = ErrNotDownloaded
	default:
		err = saveChecked(f.path, want, func(w io.Writer) error {
			return download(ctx, d.URL, w, limits, func(done, total int64) {
				if env.Progress != nil {
					env.Progress(name, done, total)
				}
			})
		})
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", f.shown, err)
	}
	return f, nil
}

// checksum returns a file's SHA-256 in hexadecimal, or "" if it cannot be read.
func checksum(path string) string {
	sum, _ := disk.SHA256(path)
	return sum
}

// saveChecked makes a file appear whole and with the wanted checksum, or not at all.
func saveChecked(path, want string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	pending, err := os.OpenFile(path+"."+rand.Text()+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(pending.Name())
	hash := sha256.New()
	if err := errors.Join(write(io.MultiWriter(pending, hash)), pending.Close()); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != want {
		return fmt.Errorf("the download has sha256 %s, not %s; check that url leads to the file itself rather than a page about it, and that the file has not changed", got, want)
	}
	return os.Rename(pending.Name(), path)
}

func download(ctx context.Context, address string, w io.Writer, limits downloadLimits, progress func(done, total int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(limits.silence, func() { cancel(fmt.Errorf("the server sent nothing for %v", limits.silence)) })
	defer watchdog.Stop()
	failed := func(err error) error {
		if fault, ok := errors.AsType[*url.Error](err); ok {
			err = fault.Err // without the address, which may hold a secret
		}
		return fmt.Errorf("the download failed: %w", cmp.Or(context.Cause(ctx), err))
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return failed(err)
	}
	request.Header.Set("Accept-Encoding", "identity") // the checksum is that of the bytes as stored
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return failed(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}

	buffer := make([]byte, 256<<10)
	for done := int64(0); ; {
		n, readErr := response.Body.Read(buffer)
		watchdog.Reset(limits.silence)
		if done += int64(n); max(done, response.ContentLength) > limits.bytes {
			return fmt.Errorf("the file is larger than the limit of %d bytes", limits.bytes)
		}
		if _, err := w.Write(buffer[:n]); err != nil {
			return err
		}
		switch {
		case readErr == io.EOF:
			progress(done, done)
			return nil
		case readErr != nil:
			return failed(readErr)
		}
		progress(done, response.ContentLength)
	}
}
