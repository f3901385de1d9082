// Package output keeps an experiment's output folder: it replaces the files that runexp wrote
// there, whole or not at all, and leaves every other file alone.
package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// ManifestName is the manifest's file in an output folder.
const ManifestName = "manifest.json"

// manifestFormat is the version of the manifest's layout. Every later release must read this one.
const manifestFormat = 1

// Manifest says what an output folder was made from, and which of its files runexp wrote.
// It holds no time, so that a rerun leaves it unchanged.
type Manifest struct {
	Format   int               `json:"format"`
	Release  string            `json:"release"`
	Name     string            `json:"name"`
	Spec     string            `json:"spec"`
	Set      []string          `json:"set"`
	Analyses []string          `json:"analyses"` // those of the latest run
	Resolved map[string]string `json:"resolved"` // the spec at its first point, with defaults spelled out
	Sweep    []Point           `json:"sweep,omitempty"`
	Inputs   map[string]string `json:"inputs"` // SHA-256 by path, relative to the spec
	Tables   map[string]string `json:"tables"` // SHA-256 by path, but for timings
	Files    []string          `json:"files"`
}

// Point is one point of a sweep, with the resolved settings in which it differs from the first.
type Point struct {
	At      string            `json:"at"`
	Changes map[string]string `json:"changes"`
}

// ReadManifest reads the manifest of an output folder.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, ManifestName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var m Manifest
	err = json.Unmarshal(data, &m)
	switch {
	case m.Format > manifestFormat:
		return nil, fmt.Errorf("%s is from a newer release (format %d); upgrade runexp", path, m.Format)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged (%w); restore it, or choose another folder with --out", path, err)
	case m.Format < 1 || m.Resolved == nil:
		return nil, fmt.Errorf("%s is not a runexp manifest; choose another folder with --out", path)
	}
	return &m, nil
}

func (m *Manifest) write(dir string) error {
	m.Format = manifestFormat
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(m); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ManifestName), text.Bytes(), 0o666)
}
