// Package report turns a run's tables into a report: report.html, report.md, figures and TeX tables.
//
// The content is put together once, as a document, and each format is a rendering of it.
package report

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/spec"
)

// Input is a finished run.
type Input struct {
	Dir     string // holds the tables, and receives the report
	Spec    *spec.Spec
	Outcome *results.Outcome
	Release string
	Inputs  []dataset.Input // the files that the run read
	Jobs    int             // how many figures to draw at once
}

// Write reads the tables in in.Dir, and writes report.html, report.md and each analysis's figures
// there, with the further formats that the spec asks for. The same tables give the same bytes.
func Write(ctx context.Context, in Input) error {
	figures := newGallery(in)
	document, err := compose(ctx, in, figures)
	if err := errors.Join(err, figures.wait()); err != nil {
		return err
	}
	if slices.Contains(in.Spec.Report.Formats, "tex") {
		if err := writeTeX(in.Dir, document); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(in.Dir, "report.md"), []byte(document.Markdown()), 0o666); err != nil {
		return err
	}
	return create(filepath.Join(in.Dir, "report.html"), func(w io.Writer) error {
		return document.WriteHTML(w, os.DirFS(in.Dir))
	})
}

// Headlines writes each analysis's main table, the warnings and the claims as aligned text.
func Headlines(w io.Writer, in Input) error {
	analyses := newAnalyses(in, nil)
	var parts []string
	for _, a := range analyses {
		if err := a.read(context.Background()); err != nil {
			return err
		}
		text := doc.Visible(a.Name) + ": "
		if len(a.tables) > 0 {
			text += a.tables[0].Text()
		} else {
			text += "no rows\n"
		}
		for _, warning := range a.Warnings {
			text += "  Warning: " + doc.Visible(warning) + "\n"
		}
		parts = append(parts, text)
	}
	if len(in.Outcome.Claims) > 0 {
		parts = append(parts, claimsTable(in.Outcome.Claims, analyses).Text())
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func compose(ctx context.Context, in Input, figures *gallery) (*doc.Document, error) {
	analyses := newAnalyses(in, figures)
	var sections []doc.Section
	for _, a := range analyses {
		if err := a.read(ctx); err != nil {
			return nil, err
		}
		sections = append(sections, a.section())
	}
	sections = slices.Concat(
		[]doc.Section{verdict(in.Outcome.Claims, analyses)},
		sections,
		[]doc.Section{warnings(in, analyses, figures), methods(in, analyses), provenance(in)},
	)
	return &doc.Document{
		Title:    in.Spec.Name,
		Lead:     strings.TrimSpace(in.Spec.Description),
		Sections: slices.DeleteFunc(sections, func(s doc.Section) bool { return len(s.Blocks) == 0 }),
	}, nil
}

func writeTeX(dir string, document *doc.Document) error {
	for _, section := range document.Sections {
		for _, block := range section.Blocks {
			if t, ok := block.(*doc.Table); ok && t.TeX != "" {
				if err := os.WriteFile(filepath.Join(dir, t.TeX), []byte(t.Booktabs()), 0o666); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func create(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	return errors.Join(write(out), out.Flush(), file.Close())
}
