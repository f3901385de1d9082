// Package experiments holds the replications and example specs, which also serve as starters.
package experiments

import (
	"embed"
	"strings"
)

//go:embed *.yaml
var files embed.FS

// Names lists the specs, without their extension.
func Names() []string {
	entries, _ := files.ReadDir(".") // an embedded folder cannot fail to be read
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
	}
	return names
}

// Text returns the spec of one of Names.
func Text(name string) string {
	text, _ := files.ReadFile(name + ".yaml")
	return string(text)
}
