package doc

import (
	"fmt"
	"strings"
	"unicode"
)

// Markdown returns the document as GitHub-flavoured Markdown, which links to its figures.
func (d *Document) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n", escapeMarkdown(d.Title))
	if d.Lead != "" {
		fmt.Fprintf(&out, "\n%s\n", markdownParagraph(d.Lead))
	}
	for _, section := range d.Sections {
		title := section.Title
		if len(section.Tags) > 0 {
			title += " (" + strings.Join(section.Tags, ", ") + ")"
		}
		fmt.Fprintf(&out, "\n## %s\n", escapeMarkdown(title))
		for _, block := range section.Blocks {
			fmt.Fprintf(&out, "\n%s\n", markdownBlock(block))
		}
	}
	return out.String()
}

func markdownBlock(block Block) string {
	switch block := block.(type) {
	case Heading:
		return "### " + escapeMarkdown(string(block))
	case Quotation:
		return "> " + markdownParagraph(string(block))
	case Warning:
		return "> **Warning.** " + escapeMarkdown(string(block))
	case *Figure:
		return "!" + markdownLink(block.Path) + "\n\n" + markdownParagraph(block.Caption)
	case *Table:
		return markdownTable(block)
	}
	return markdownParagraph(fmt.Sprint(block))
}

func markdownTable(t *Table) string {
	var out strings.Builder
	fmt.Fprintf(&out, "**%s**\n\n|", escapeMarkdown(t.Caption))
	rule := "\n|"
	for _, column := range t.Columns {
		fmt.Fprintf(&out, " %s |", escapeMarkdown(column.Title))
		if column.Style == Number {
			rule += "--:|"
		} else {
			rule += "---|"
		}
	}
	out.WriteString(rule)
	for _, row := range t.Shown() {
		out.WriteString("\n|")
		for _, cell := range row {
			fmt.Fprintf(&out, " %s |", escapeMarkdown(cell.Text))
		}
	}
	if t.Caveat != "" {
		fmt.Fprintf(&out, "\n\n**%s**", escapeMarkdown(t.Caveat))
	}
	if t.Source != "" {
		fmt.Fprintf(&out, "\n\n%s %s.", t.Referral(), markdownLink(t.Source))
	}
	return out.String()
}

func markdownLink(path string) string {
	return fmt.Sprintf("[%s](%s)", escapeMarkdown(path), strings.NewReplacer("(", "%28", ")", "%29").Replace(link(path)))
}

// markdownParagraph also escapes what would start a list or a rule at the head of a line.
func markdownParagraph(text string) string {
	text = strings.TrimSpace(escapeMarkdown(text))
	rest := strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	markers := ".)"
	if digits == "" {
		markers = "-+="
	}
	if strings.IndexAny(rest, markers) == 0 {
		return digits + `\` + rest
	}
	return text
}

func escapeMarkdown(text string) string {
	runes := []rune(Visible(text))
	inWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '_' && inWord(i-1) && inWord(i+1):
			out.WriteRune(r) // cannot start emphasis, and names read better bare
		case strings.ContainsRune("\\`*_{}[]|#~$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
