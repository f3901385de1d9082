package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func write(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		path := filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func publish(t *testing.T, out string, names ...string) error {
	t.Helper()
	stage, err := NewStage(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer stage.Remove()
	write(t, stage.Dir, names...)
	return stage.Publish(out, &Manifest{}, Folders{})
}

func expectEntries(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		got = append(got, name)
		return nil
	})
	if !slices.Equal(got[1:], want) {
		t.Errorf("the folder holds %q, want %q", got[1:], want)
	}
}

func TestAFailedCopyLeavesTheFolderAsItWas(t *testing.T) {
	out := t.TempDir()
	if err := publish(t, out, "old/t.csv"); err != nil {
		t.Fatal(err)
	}
	write(t, out, temporary("z.csv")+"/obstacle")
	if publish(t, out, "new/t.csv", "z.csv") == nil {
		t.Fatal("the copy did not fail")
	}
	os.RemoveAll(filepath.Join(out, temporary("z.csv")))
	expectEntries(t, out, ManifestName, "old", "old/t.csv")
}

func TestTheNextRunClearsUpAfterAKill(t *testing.T) {
	out := t.TempDir()
	write(t, out, temporary("copied/t.csv"), "renamed/t.csv", "renamed/mine.csv")
	if err := os.WriteFile(filepath.Join(out, journalName), []byte("copied/t.csv\nrenamed/t.csv\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := publish(t, out, "new/t.csv"); err != nil {
		t.Fatal(err)
	}
	expectEntries(t, out, ManifestName, "new", "new/t.csv", "renamed", "renamed/mine.csv")
}
