package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/disk"
	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/param"
)

// file is one file of graphs.
type file struct {
	path  string // to open it by
	shown string // as in Input.Path
}

func (f file) name() string { return filepath.Base(f.path) }

// stem returns the name without its extension, and without .gz after that.
func (f file) stem() string {
	name := f.name()
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".gz") {
		name = strings.TrimSuffix(name, ext)
	}
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

// origin splits a path as a spec writes it into the folder that it starts from and the rest.
func (e Env) origin(path string) (folder, rest string) {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return home, rest
		}
	}
	if filepath.IsAbs(path) {
		volume := filepath.VolumeName(path)
		return volume + string(filepath.Separator), path[len(volume):]
	}
	return cmp.Or(e.Dir, "."), path
}

func (e Env) resolve(path string) string { return filepath.Join(e.origin(path)) }

// show returns a path as Input.Path has it.
func (e Env) show(path string) string {
	if relative, err := filepath.Rel(absolute(e.Dir), absolute(path)); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func absolute(path string) string {
	if full, err := disk.Abs(path); err == nil {
		return full
	}
	return path
}

// find returns the files that the patterns match, once each and sorted by name, but for the tables.
func (e Env) find(patterns []string, tables ...string) ([]file, error) {
	skip := map[string]bool{}
	for _, table := range tables {
		skip[e.show(table)] = true
	}
	var files []file
	for _, pattern := range patterns {
		paths, err := e.glob(pattern)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if shown := e.show(path); !skip[shown] {
				skip[shown] = true
				files = append(files, file{path, shown})
			}
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("files: %s matches only the table of subjects or nodes, and no file of graphs", patterns[0])
	}
	slices.SortFunc(files, func(a, b file) int {
		return cmp.Or(strings.Compare(a.name(), b.name()), strings.Compare(a.shown, b.shown))
	})
	return files, nil
}

// glob matches a pattern one folder at a time. That keeps the spec's own folder from being read as a
// pattern, and shows where a pattern that matches nothing goes wrong.
func (e Env) glob(pattern string) ([]string, error) {
	start, rest := e.origin(pattern)
	paths := []string{start}
	for part := range strings.SplitSeq(filepath.ToSlash(rest), "/") {
		var next []string
		for _, folder := range paths {
			found, err := expand(folder, part)
			if err != nil {
				return nil, fmt.Errorf("files: %s: %w", pattern, err)
			}
			next = append(next, found...)
		}
		if len(next) == 0 {
			return nil, fmt.Errorf("files: nothing matches %s: %s", pattern, explainMiss(paths[0], part))
		}
		paths = next
	}
	// A folder is a TUDataset, or else a stray match among files.
	if files := slices.DeleteFunc(slices.Clone(paths), isFolder); len(files) > 0 {
		return files, nil
	}
	return paths, nil
}

// expand returns what one part of a pattern matches in a folder. A part that exists as written is
// taken as written.
func expand(folder, part string) ([]string, error) {
	literal := filepath.Join(folder, part)
	if _, err := os.Lstat(literal); err == nil || errors.Is(err, fs.ErrPermission) {
		return []string{literal}, err
	}
	if !strings.ContainsAny(part, "*?[") || !isFolder(folder) {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	if part == "**" {
		paths = append(paths, folder)
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		matches, err := matchPart(part, entry.Name())
		switch {
		case err != nil:
			return nil, err
		case !matches:
		case part == "**" && entry.IsDir():
			below, err := expand(path, part)
			if err != nil {
				return nil, err
			}
			paths = append(paths, below...)
		default:
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// WouldRead reports whether a file at path, which need not exist yet, would be taken for data.
func (d *Dataset) WouldRead(env Env, path string) bool {
	env.Dir = disk.RealFolder(env.Dir)
	parts := func(path string) []string { return strings.Split(filepath.ToSlash(absolute(path)), "/") }
	return slices.ContainsFunc(d.Files, func(pattern string) bool { return matchParts(parts(env.resolve(pattern)), parts(path)) })
}

func matchParts(pattern, path []string) bool {
	switch {
	case len(pattern) == 0 || len(path) == 0:
		return len(pattern) == len(path)
	case pattern[0] == "**":
		return matchParts(pattern[1:], path) || !hidden(path[0]) && matchParts(pattern, path[1:])
	}
	matches, _ := matchPart(pattern[0], path[0]) // a bad pattern is reported when it is used
	return (matches || pattern[0] == path[0]) && matchParts(pattern[1:], path[1:])
}

func matchPart(part, name string) (bool, error) {
	matches, err := filepath.Match(strings.ReplaceAll(part, "[!", "[^"), name)
	return matches && (!hidden(name) || hidden(part)), err
}

// hidden reports whether a name is one that file managers do not show, such as .DS_Store or a
// spreadsheet's lock file.
func hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "Thumbs.db" || name == "desktop.ini"
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// explainAbsence names the first part of a path that does not exist.
func explainAbsence(path string) string {
	for !isFolder(filepath.Dir(path)) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
	}
	return explainMiss(filepath.Dir(path), filepath.Base(path))
}

func explainMiss(folder, part string) string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed offers no hint
	var names []string
	for _, entry := range entries {
		if !hidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	miss := fmt.Sprintf("there is no %s in %s", part, absolute(folder))
	if meant, ok := param.Closest(part, names); ok && !strings.Contains(part, "*") {
		return fmt.Sprintf("%s; did you mean %q?", miss, meant)
	}
	if strings.Contains(part, `\`) {
		return miss + "; separate folders with /"
	}
	if len(names) > 0 {
		miss += ", which holds " + words.Some(names, 10)
	}
	return miss + "; paths are relative to the spec"
}
