package command

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runexp/runexp/internal/disk"
	"github.com/runexp/runexp/param"
)

// Bind sets the folder in which the command runs, and hashes the files that its results depend on:
// those in Depends, and any script that the command names, since a forgotten one would leave stale
// results in a cache. Call it once, after Validate. It starts nothing.
func (m *Metric) Bind(dir string) error {
	dir, err := disk.Abs(disk.RealFolder(dir))
	if err != nil {
		return err
	}
	m.dir = dir
	inputs := map[string]string{}
	var faults []error
	for _, path := range m.Depends {
		if inputs[path], err = m.hash(path); err != nil {
			faults = append(faults, param.Errorf("depends", "%v; list files, relative to the spec", err))
		}
	}
	for _, path := range m.scripts() {
		if sum, err := m.hash(path); err == nil {
			inputs[path] = sum
		}
	}
	m.inputs = inputs
	return errors.Join(faults...)
}

var scriptExtensions = []string{".py", ".r", ".jl", ".m", ".sh", ".bash", ".js", ".mjs", ".ts", ".pl", ".rb", ".lua", ".awk", ".go", ".java", ".jar"}

// scripts lists the parts of the command that may name the user's code. Other files are left to
// Depends, as the program may be writing them.
func (m *Metric) scripts() []string {
	var paths []string
	for i, argument := range m.Command {
		if _, value, found := strings.Cut(argument, "="); found && strings.HasPrefix(argument, "-") {
			argument = value
		}
		if i > 0 && m.Command[i-1] == "-m" {
			paths = append(paths, strings.ReplaceAll(argument, ".", "/")+".py")
		}
		// An installed program differs from host to host, and is not part of the experiment.
		installed := filepath.IsAbs(argument) && !strings.HasPrefix(argument, m.dir+string(filepath.Separator))
		ownProgram := i == 0 && !installed && filepath.Base(argument) != argument
		if ownProgram || slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(argument))) {
			paths = append(paths, argument)
		}
	}
	return paths
}

func (m *Metric) hash(path string) (string, error) {
	full := path
	if !filepath.IsAbs(path) {
		full = filepath.Join(m.dir, path)
	}
	info, err := os.Stat(full)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a plain file", path)
	}
	return disk.SHA256(full)
}

// Inputs maps each file that [Metric.Bind] hashed, as the spec wrote it, to its SHA-256 in hex.
func (m *Metric) Inputs() map[string]string { return maps.Clone(m.inputs) }

// Describe implements [param.Describer] with the command and the contents of its files. The timeout
// changes no result, so it is left out.
func (m *Metric) Describe() []param.Setting {
	settings := []param.Setting{{Key: "command", Value: fmt.Sprintf("%q", m.Command)}}
	for _, path := range slices.Sorted(maps.Keys(m.inputs)) {
		settings = append(settings, param.Setting{Key: "depends." + path, Value: m.inputs[path]})
	}
	return settings
}
