package dataset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/runexp/runexp/param"
)

func sumOf(text string) string { return fmt.Sprintf("%X", sha256.Sum256([]byte(text))) }

func withSecrets(server *httptest.Server, path string) string {
	return strings.Replace(server.URL, "://", "://me:secret@", 1) + path + "?token=secret"
}

func TestDownloadOnce(t *testing.T) {
	packed := gzipped(path3)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if _, password, _ := r.BasicAuth(); password != "secret" || r.FormValue("token") != "secret" {
			w.WriteHeader(http.StatusForbidden)
		}
		w.Header().Set("Content-Encoding", "gzip") // as some servers say of any .gz file
		fmt.Fprint(w, packed)
	}))
	defer server.Close()
	d := &Dataset{URL: withSecrets(server, "/data/my%20graph.txt.gz"), SHA256: sumOf(packed)}
	expect(t, "the settings", fmt.Sprint(param.Settings(d)), fmt.Sprintf("[{url %s/data/my%%20graph.txt.gz} {sha256 %s}]", server.URL, d.SHA256))
	var progress string
	env := Env{Dir: t.TempDir(), Downloads: t.TempDir(), Offline: true,
		Progress: func(name string, done, total int64) { progress = fmt.Sprint(name, " ", done, total) }}
	if _, err := d.Load(context.Background(), env); !errors.Is(err, ErrNotDownloaded) || requests.Load() != 0 {
		t.Fatalf("offline: %v after %d requests", err, requests.Load())
	}

	env.Offline = false
	expect(t, "the first load", outcome(d, env), "my graph")
	expect(t, "progress", progress, fmt.Sprint("my graph.txt.gz ", len(packed), len(packed)))
	expect(t, "the second load", outcome(d, env), "my graph")
	if err := os.WriteFile(filepath.Join(env.Downloads, strings.ToLower(d.SHA256), "my graph.txt.gz"), []byte(broken), 0o666); err != nil || requests.Load() != 1 {
		t.Fatalf("%v after %d requests", err, requests.Load())
	}
	expect(t, "a damaged copy", outcome(d, env), "my graph")

	server.Close()
	env.Offline = true
	cohort, err := d.Load(context.Background(), env)
	if want := (Input{server.URL + "/data/my%20graph.txt.gz", strings.ToLower(d.SHA256)}); err != nil || len(cohort.Inputs) != 1 || cohort.Inputs[0] != want {
		t.Errorf("got %+v, %v; want the input %v", cohort, err, want)
	}
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/page":
			fmt.Fprint(w, "<html>")
		case "/short":
			w.Header().Set("Content-Length", "100")
		case "/large":
			w.(http.Flusher).Flush() // so that no length is announced
			fmt.Fprint(w, strings.Repeat(path3, 100))
		case "/stalls":
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		case "/loop":
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for path, want := range map[string]string{
		"/page":   "the download has sha256 " + strings.ToLower(sumOf("<html>")),
		"/short":  "unexpected EOF",
		"/large":  "larger than the limit",
		"/stalls": "sent nothing for",
		"/loop":   "redirects",
		"/absent": "404 Not Found",
	} {
		limits := downloadLimits{bytes: 1000, silence: time.Minute}
		if path == "/stalls" {
			limits.silence = 20 * time.Millisecond
		}
		env := Env{Downloads: t.TempDir()}
		_, err := (&Dataset{URL: withSecrets(server, path), SHA256: sumOf(path3)}).fetch(context.Background(), env, limits)
		left, _ := filepath.Glob(filepath.Join(env.Downloads, "*", "*"))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") || len(left) > 0 {
			t.Errorf("%s: got %v, leaving %v; want %q", path, err, left, want)
		}
	}
}
