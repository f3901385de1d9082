package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/runexp/runexp/internal/disk"
)

// journalName lists the files of a publication under way, so that after a kill the next run still
// knows them for its own.
const journalName = ".runexp-publishing"

// Folders names the analyses whose folders need special care.
type Folders struct {
	Timed   []string // their tables differ from run to run, and get no hash
	Skipped []string // they were not run, and keep their files
}

// CheckWritable finds out before the work starts whether a run could publish to dir.
func CheckWritable(dir string) error {
	existing := dir
	for {
		_, err := os.Stat(existing)
		if parent := filepath.Dir(existing); errors.Is(err, fs.ErrNotExist) && parent != existing {
			existing = parent
			continue
		}
		break
	}
	probe, err := os.CreateTemp(existing, ".runexp-probe-")
	if err != nil {
		return explain(dir, errors.Unwrap(err))
	}
	probe.Close()
	os.Remove(probe.Name())
	if _, err := ReadManifest(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// publication is the replacement of one output folder's files.
type publication struct {
	stage, out  string
	owned       []string // what runexp wrote there before
	changed     []string // what must be copied
	interrupted bool     // an earlier one left its journal
}

// Publish completes the manifest and moves the staged files to the output folder. All are copied
// before any is renamed into place, so a full disk changes nothing, and a kill leaves each file
// either old or new. Files that are the same already keep their times.
func (s *Stage) Publish(out string, m *Manifest, folders Folders) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return explain(out, err)
	}
	lock := flock.New(out, flock.SetFlag(os.O_RDONLY))
	lock.Lock() // runs take turns where a folder can be locked
	defer lock.Close()

	previous, err := ReadManifest(out)
	if errors.Is(err, fs.ErrNotExist) {
		previous, err = &Manifest{}, nil
	}
	if err != nil {
		return err
	}
	journal, _ := os.ReadFile(filepath.Join(out, journalName))
	p := &publication{stage: s.Dir, out: out, owned: slices.Concat(previous.Files, strings.FieldsFunc(string(journal), func(r rune) bool { return r == '\n' }))}
	p.interrupted = len(journal) > 0
	p.owned = slices.DeleteFunc(p.owned, func(name string) bool { return !isOutputName(name) })

	if m.Files, err = s.Files(); err != nil {
		return err
	}
	m.Tables = map[string]string{}
	for _, name := range m.Files {
		hash, err := p.consider(name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".csv" && !slices.Contains(folders.Timed, path.Dir(name)) {
			m.Tables[name] = hash
		}
	}
	for _, name := range p.owned {
		if _, err := os.Stat(filepath.Join(out, name)); err == nil && slices.Contains(folders.Skipped, path.Dir(name)) && !slices.Contains(m.Files, name) {
			m.Files = append(m.Files, name)
			if hash, ok := previous.Tables[name]; ok {
				m.Tables[name] = hash
			}
		}
	}
	slices.Sort(m.Files)
	if err := m.write(s.Dir); err != nil {
		return explain(s.Dir, err)
	}
	p.owned = append(p.owned, ManifestName)
	if _, err := p.consider(ManifestName); err != nil {
		return err
	}
	return explain(out, p.commit(m.Files))
}

// isOutputName keeps a manifest from someone else from having any other file deleted.
func isOutputName(name string) bool {
	extensions := []string{".csv", ".svg", ".png", ".pdf", ".tex"}
	return filepath.IsLocal(name) && path.Clean(name) == name && name[0] != '.' && strings.Count(name, "/") <= 1 &&
		(slices.Contains(extensions, path.Ext(name)) || name == "report.html" || name == "report.md")
}

// consider notes a staged file as changed unless the output has it already, and returns its hash.
func (p *publication) consider(name string) (string, error) {
	hash, err := disk.SHA256(filepath.Join(p.stage, name))
	if err != nil {
		return "", err
	}
	target := filepath.Join(p.out, name)
	current, err := disk.SHA256(target)
	switch {
	case current == hash:
	case errors.Is(err, fs.ErrNotExist) || slices.Contains(p.owned, name):
		p.changed = append(p.changed, name)
	default:
		return "", fmt.Errorf("%s is in the way, and the folder's manifest does not list it as runexp's own; move it, or choose another folder with --out (the results are cached)", target)
	}
	return hash, nil
}

func (p *publication) commit(files []string) error {
	root, err := os.OpenRoot(p.out)
	if err != nil {
		return err
	}
	defer root.Close()
	defer p.tidy(root)
	if err := p.copyChanged(root); err != nil {
		if !p.interrupted {
			root.Remove(journalName) // nothing has been replaced
		}
		return err
	}
	for _, name := range p.changed {
		if err := root.Rename(temporary(name), name); err != nil {
			return err
		}
	}
	for _, name := range p.owned {
		if name != ManifestName && !slices.Contains(files, name) && !isSameFileAsAny(root, name, files) {
			if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	root.Remove(journalName)
	return nil
}

// copyChanged writes the journal, and puts each changed file beside its place.
func (p *publication) copyChanged(root *os.Root) error {
	if len(p.changed) == 0 {
		return nil
	}
	journal := strings.Join(slices.Concat(p.owned, p.changed), "\n") + "\n"
	if err := writeTemporary(root, journalName, strings.NewReader(journal)); err != nil {
		return err
	}
	if err := root.Rename(temporary(journalName), journalName); err != nil {
		return err
	}
	for _, name := range p.changed {
		if err := p.copy(root, name); err != nil {
			return err
		}
	}
	return nil
}

// tidy removes the temporary files of this publication and of a killed one, and the folders that
// are left empty.
func (p *publication) tidy(root *os.Root) {
	for _, name := range slices.Concat(p.owned, p.changed, []string{journalName}) {
		root.Remove(temporary(name))
		if info, err := root.Lstat(path.Dir(name)); err == nil && info.IsDir() {
			root.Remove(path.Dir(name)) // succeeds only once it is empty
		}
	}
}

// isSameFileAsAny catches an analysis renamed from Fig1 to fig1, on a system that ignores case.
func isSameFileAsAny(root *os.Root, name string, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		if !strings.EqualFold(file, name) {
			return false
		}
		a, errA := root.Stat(name)
		b, errB := root.Stat(file)
		return errA == nil && errB == nil && os.SameFile(a, b)
	})
}

func (p *publication) copy(root *os.Root, name string) error {
	source, err := os.Open(filepath.Join(p.stage, name))
	if err != nil {
		return err
	}
	defer source.Close()
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return writeTemporary(root, name, source)
}

func writeTemporary(root *os.Root, name string, content io.Reader) error {
	file, err := root.Create(temporary(name))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Sync(), file.Close())
}

func temporary(name string) string {
	return path.Join(path.Dir(name), "."+path.Base(name)+".runexp-new")
}

func isFull(err error) bool { return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) }

func explain(dir string, err error) error {
	switch {
	case err == nil:
		return nil
	case isFull(err):
		return fmt.Errorf("cannot write to %s: %w; free some space and run again (the results are cached)", dir, err)
	}
	return fmt.Errorf("cannot write to %s: %w; make it a writable folder, or choose another with --out", dir, err)
}
