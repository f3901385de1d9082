package report

import (
	"path/filepath"
	"regexp"
	"strconv"
	"sync"

	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/spec"
)

// maxInputs is how many input files the report lists.
const maxInputs = 200

// provenance says what is needed to get the same tables again.
func provenance(in Input) doc.Section {
	run := &doc.Table{Caption: "This run", Columns: []doc.Column{nameColumn("Item"), {Title: "Value", Style: doc.Prose}}, Rows: [][]doc.Cell{
		plain("Release", "runexp "+in.Release),
		plain("Spec", filepath.Base(in.Spec.Path)),
		plain("Seed", seeds(in.Spec)),
	}}
	for _, setting := range in.Spec.Set {
		run.Rows = append(run.Rows, plain("--set", withoutFolders(setting)))
	}
	section := doc.Section{Title: "Provenance", Blocks: []doc.Block{run}}
	if len(in.Inputs) > 0 {
		inputs := &doc.Table{Caption: "Input files", Source: "manifest.json", Limit: maxInputs, Folded: len(in.Inputs) > 8,
			Columns: []doc.Column{{Title: "File", Style: doc.Prose}, {Title: "SHA-256", Style: doc.Code}}}
		for _, input := range in.Inputs {
			inputs.Rows = append(inputs.Rows, plain(withoutFolders(input.Path), input.SHA256))
		}
		section.Blocks = append(section.Blocks, inputs)
	}
	return section
}

func seeds(s *spec.Spec) string {
	var distinct names
	for _, point := range s.Points {
		distinct.number(strconv.Itoa(point.Seed))
	}
	return words.Some(distinct.list, 12)
}

var folders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[=\["]|, )(?:[A-Za-z]:)?[/\\](?:[^/\\,"]+[/\\])*([^/\\,"])`)
})

// withoutFolders cuts each absolute path in a value or a list down to its last element. Reports
// get passed around, and should not depend on where a machine keeps its files.
func withoutFolders(value string) string {
	return folders().ReplaceAllString(value, "$1…/$2")
}
