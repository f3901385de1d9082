package doc

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// texPageRows is how many rows go in one tabular, which TeX cannot break across pages.
const texPageRows = 40

// Booktabs returns all of the table's rows as LaTeX that needs the booktabs package and no other.
func (t *Table) Booktabs() string {
	size, prose := `\small`, `p{0.6\linewidth}`
	if len(t.Columns) > 6 {
		size, prose = `\footnotesize`, `p{0.22\linewidth}`
	}
	var layout string
	var titles []string
	for _, column := range t.Columns {
		layout += map[Style]string{Name: "l", Number: "r", Prose: prose}[column.Style]
		if column.Style != Code {
			titles = append(titles, texTitle(column))
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%% %s\n%% Needs \\usepackage{booktabs}.\n", escapeTeX(t.Caption))
	for rows := range slices.Chunk(t.Rows, texPageRows) {
		fmt.Fprintf(&out, "{%s\\setlength{\\tabcolsep}{4pt}%%\n\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n", size, layout, strings.Join(titles, " & "))
		for _, row := range rows {
			fmt.Fprintf(&out, "%s \\\\\n", t.texRow(row))
		}
		out.WriteString("\\bottomrule\n")
		if t.Caveat != "" {
			fmt.Fprintf(&out, "\\multicolumn{%d}{l}{\\footnotesize %s} \\\\\n", len(titles), escapeTeX(t.Caveat))
		}
		out.WriteString("\\end{tabular}}\n\n")
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// texTitle sets a long title over a column of numbers on two lines, to keep the table narrow.
func texTitle(column Column) string {
	words := strings.Fields(column.Title)
	if column.Style != Number || len(words) < 2 || len(column.Title) <= 10 {
		return escapeTeX(column.Title)
	}
	half := len(words) / 2
	return fmt.Sprintf(`\shortstack[r]{%s\\%s}`, escapeTeX(strings.Join(words[:half], " ")), escapeTeX(strings.Join(words[half:], " ")))
}

var exponent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d)e(?:\+|(-))?0*(\d+)`) })

func (t *Table) texRow(row []Cell) string {
	var cells []string
	for i, cell := range row {
		switch t.Columns[i].Style {
		case Code:
		case Number:
			cells = append(cells, texNumbers(cell.Text))
		default:
			cells = append(cells, escapeTeX(cell.Text))
		}
	}
	return strings.Join(cells, " & ")
}

// texNumbers sets the numbers in text that have a sign or an exponent as mathematics.
func texNumbers(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = escapeTeX(word)
		if strings.Trim(word, "0123456789.e+-") == "" && strings.ContainsAny(word, "e-") {
			words[i] = "$" + exponent().ReplaceAllString(word, `$1\times10^{$2$3}`) + "$"
		}
	}
	return strings.Join(words, " ")
}

// texSymbols spells characters in commands that every font encoding has. The braces keep a row
// from starting with an argument to the \\ before it.
var texSymbols = sync.OnceValue(func() map[rune]string {
	symbols := map[rune]string{
		'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '_': `\_`, '%': `\%`,
		'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '|': `\textbar{}`, '<': `\textless{}`, '>': `\textgreater{}`,
		'"': `\texttt{\char34}`, '`': "{`}", '[': `{[}`, '*': `{*}`,
		'–': `\textendash{}`, '—': `\textemdash{}`, '…': `\dots{}`, '‘': "{`}", '’': `{'}`, '“': "{``}", '”': `{''}`, '\u00a0': `~`,
		'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
		'²': `$^2$`, '³': `$^3$`, '°': `$^\circ$`, '−': `$-$`,
	}
	const mathematics = `µmu ×times ±pm ≤leq ≥geq ≈approx ·cdot →rightarrow ∞infty
		αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho ςvarsigma σsigma τtau
		υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega`
	for entry := range strings.FieldsSeq(mathematics) {
		runes := []rune(entry)
		symbols[runes[0]] = `$\` + string(runes[1:]) + `$`
	}
	return symbols
})

// The combining marks that TeX can put on a letter, and the commands that do so.
const (
	accentMarks    = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327"
	accentCommands = "`'^~=u.\"rHvdc"
)

func escapeTeX(text string) string {
	var out strings.Builder
	var previous rune
	for _, r := range norm.NFC.String(Visible(text)) {
		if r == previous && strings.ContainsRune("-',", r) {
			out.WriteString("{}") // no ligature
		}
		out.WriteString(texCharacter(r))
		previous = r
	}
	return out.String()
}

func texCharacter(r rune) string {
	if symbol, ok := texSymbols()[r]; ok {
		return symbol
	}
	if r < 0x80 {
		return string(r)
	}
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && 'A' <= parts[0] && parts[0] <= 'z' {
		if i := slices.Index([]rune(accentMarks), parts[1]); i >= 0 {
			return fmt.Sprintf(`\%c{%c}`, accentCommands[i], parts[0])
		}
	}
	// pdfTeX stops at a character that it has no font for; XeTeX and LuaTeX define \Umathcode.
	return fmt.Sprintf(`\ifdefined\Umathcode %c\else{[%U]}\fi{}`, r, r)
}
