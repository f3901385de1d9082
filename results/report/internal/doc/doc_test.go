package doc

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"pgregory.net/rapid"
)

// everywhere returns a document with the same text in every place that takes text.
func everywhere(text string) (*Document, *Table) {
	t := &Table{Caption: text, Caveat: text, Columns: []Column{{text, Name}, {text, Prose}, {text, Number}, {text, Code}},
		Rows: [][]Cell{{{Text: text}, {Text: text}, {Text: text}, {Text: text}}}}
	return &Document{Title: text, Lead: text, Sections: []Section{{Title: text, Tags: []string{text}, Blocks: []Block{
		Heading(text), Paragraph(text), Quotation(text), Warning(text), &Figure{Path: "a.svg", Caption: text}, t,
	}}}}, t
}

func page(d *Document) string {
	var out strings.Builder
	if err := d.WriteHTML(&out, fstest.MapFS{"a.svg": {Data: []byte("<?xml?>\n<svg></svg>")}}); err != nil {
		return err.Error()
	}
	return out.String()
}

func TestTextNeverChangesStructure(t *testing.T) {
	tags := regexp.MustCompile(`</?\w+`)
	pipes := regexp.MustCompile(`\\.|[^|\n]`)
	plain, _ := everywhere("x")
	pieces := rapid.SampledFrom([]string{"<b>", "&amp;", `"`, "'", "|", `\`, "\n", "\r", "\x1b[2J", "\u009b", "\u202e", "\xff", "*", "a", "对"})
	rapid.Check(t, func(t *rapid.T) {
		text := "x" + strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		d, table := everywhere(text)
		if got, want := tags.FindAllString(page(d), -1), tags.FindAllString(page(plain), -1); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("the page has the tags %v, want %v", got, want)
		}
		if !strings.Contains(html.UnescapeString(page(d)), "<h1>"+Visible(text)+"</h1>") {
			t.Errorf("the page's title does not read as %q", Visible(text))
		}
		if got, want := pipes.ReplaceAllString(d.Markdown(), ""), pipes.ReplaceAllString(plain.Markdown(), ""); got != want {
			t.Errorf("the Markdown has the lines and cells %q, want %q", got, want)
		}
		for _, output := range []string{page(d), d.Markdown(), table.Text(), table.Booktabs()} {
			if strings.ContainsFunc(output, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
				t.Errorf("a control character is left in %q", output)
			}
		}
	})
}

func TestEscapes(t *testing.T) {
	for _, c := range []struct{ text, markdown, tex string }{
		{"<b>&_%", `&lt;b&gt;&amp;\_%`, `\textless{}b\textgreater{}\&\_\%`},
		{"=1+1", `\=1+1`, `=1+1`},
		{`$x^2$ \ { } ~ # |`, `\$x^2\$ \\ \{ \} \~ \# \|`, `\$x\textasciicircum{}2\$ \textbackslash{} \{ \} \textasciitilde{} \# \textbar{}`},
		{"degree_shift", "degree_shift", `degree\_shift`},
		{"1. [a](b)", `1\. \[a\](b)`, `1. {[}a](b)`},
		{"--x", `\--x`, `-{}-x`},
		{"\x1b[0m", `\\x1b\[0m`, `\textbackslash{}x1b{[}0m`},
		{"Müller β", "Müller β", `M\"{u}ller $\beta$`},
		{"对", "对", `\ifdefined\Umathcode 对\else{[U+5BF9]}\fi{}`},
	} {
		if got := markdownParagraph(c.text); got != c.markdown {
			t.Errorf("%q in Markdown is %s, want %s", c.text, got, c.markdown)
		}
		if got := escapeTeX(c.text); got != c.tex {
			t.Errorf("%q in TeX is %s, want %s", c.text, got, c.tex)
		}
	}
}

func TestNegativeNumbersStayNumbers(t *testing.T) {
	d, table := everywhere("-1.5")
	if !strings.Contains(page(d), `<td class="number">-1.5</td>`) || !strings.Contains(d.Markdown(), "| -1.5 |") || !strings.Contains(table.Booktabs(), "& $-1.5$ ") {
		t.Errorf("-1.5 was altered in one of:\n%s\n%s\n%s", page(d), d.Markdown(), table.Booktabs())
	}
	if got, want := texNumbers("-2.5e-07 to 1e+10"), `$-2.5\times10^{-7}$ to $1\times10^{10}$`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTerminalAlignsWideCharactersAndCutsLongTables(t *testing.T) {
	table := Table{Caption: "Sizes", Source: "a/b.csv", Limit: 2, Columns: []Column{{"Group", Name}, {"n", Number}},
		Rows: [][]Cell{{{Text: "对照组"}, {Text: "5"}}, {{Text: "ms"}, {Text: "125"}}, {{Text: "cut"}, {Text: "1"}}}}
	const want = `Sizes
  Group     n
  对照组    5
  ms      125
  The first 2 of 3 rows; all are in a/b.csv.
`
	if got := table.Text(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed")
	}
	texts := []string{"<b>&_%", "=1+1", `$x^2$ \ { } ~ # |`, "[1]", " [1]", "*", `\input{x}`, "^^M", "\x1b[2J\n\n", "-1e-05", "e", "对照组", "пациенты", "🙂", "e\u0301"}
	for r := rune(' '); r < 0x400; r += 16 {
		var run []rune
		for i := range rune(16) {
			run = append(run, r+i)
		}
		texts = append(texts, string(run))
	}
	for r := range texSymbols() {
		texts = append(texts, string(r))
	}
	_, table := everywhere("\\fi 对\n%")
	for _, text := range texts {
		_, one := everywhere(text)
		table.Rows = append(table.Rows, one.Rows...)
	}
	dir := t.TempDir()
	source := "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n" + table.Booktabs() + "\\end{document}\n"
	if err := os.WriteFile(filepath.Join(dir, "main.tex"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	latex := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex")
	latex.Dir = dir
	if log, err := latex.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log[max(0, len(log)-1500):])
	}
}
