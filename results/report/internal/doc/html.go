package doc

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// WriteHTML writes the document as one page that needs no other file. It copies each figure in
// from files, and trusts it to be sound SVG.
func (d *Document) WriteHTML(w io.Writer, files fs.FS) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"text":  func(text any) string { return Visible(fmt.Sprint(text)) },
		"link":  link,
		"style": func() template.CSS { return template.CSS(pageStyle) },
		"svg": func(path string) (template.HTML, error) {
			svg, err := fs.ReadFile(files, path)
			return template.HTML(svg[max(0, bytes.Index(svg, []byte("<svg"))):]), err
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, d)
}
