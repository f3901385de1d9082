package spec

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// What word processors and web pages put in place of the characters that YAML wants.
const (
	curlyQuotes  = "“”„‘’"
	noBreakSpace = "\u00a0"
)

// Cures for slips that YAML may refuse, or may take for part of a key or a value.
const (
	straightQuotes  = `YAML knows only the straight quotes " and ', so type those`
	plainSpaces     = "replace the no-break spaces with plain ones"
	spaceAfterColon = "put a space after the colon"
)

var (
	syntaxError  = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)
	unknownAlias = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	curlyValue   = regexp.MustCompile(`[:,\[] *[` + curlyQuotes + `]`)
	lacksColon   = regexp.MustCompile(`^ *\w+(:[^ ].*| *)$`)
	needsQuotes  = regexp.MustCompile(`\b(?:expr|check|where|variable|text|description): +([^"'|> ])|[ ,\[]([*@%` + "`" + `]|\$\{)`)
)

// reportSyntax places yaml.v3's error, which has no column and may name the line before the fault.
func (l *loader) reportSyntax(err error) {
	line, message := 1, err.Error()
	if match := syntaxError.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	if match := unknownAlias.FindStringSubmatch(message); match != nil {
		line = 1 + slices.IndexFunc(l.lines, func(text string) bool { return strings.Contains(text, "*"+match[1]) })
	}
	line = l.firstBadLine(max(1, line))
	// YAML takes a line that lacks its ": " for text, and stumbles only at the next key.
	runsOn := strings.Contains(message, "mapping values") && line > 1 && lacksColon.MatchString(l.lines[line-2])
	if runsOn {
		line--
	}
	text := l.placeAt(line, 1).Source
	column, cure := 1+len(text)-len(strings.TrimLeft(text, " ")), "check the indentation, brackets and quotes"
	switch match := needsQuotes.FindStringSubmatchIndex(text); {
	case strings.Contains(message, "second document"):
		l.report(l.placeAt(line, column), "%s", message)
		return
	case strings.Contains(message, "UTF-8"):
		cure = "save the file as UTF-8"
	case strings.HasPrefix(text[column-1:], "\t"):
		cure = "indent with spaces, not tabs"
	case strings.Contains(text, noBreakSpace):
		cure = plainSpaces
	case runsOn:
		cure = "follow a key with a colon and a space"
	case strings.HasPrefix(text, "```"):
		cure = "remove the ``` lines, which belong to the page that the spec was copied from"
	case curlyValue.MatchString(text):
		cure = straightQuotes
	case strings.Contains(message, "'-' indicator"):
		cure = "a list (- item) and a mapping (key: value) cannot be mixed, so write all these lines one way"
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		cure = "write paths with forward slashes, or in single quotes"
	case match != nil:
		column = 1 + len([]rune(text[:max(match[2], match[4])]))
		cure = "YAML takes part of this value for its own syntax, so put the value in quotes"
	}
	l.report(l.placeAt(line, column), "not valid YAML (%s); %s", message, cure)
}

// firstBadLine looks onward from the line that yaml.v3 names, often the start of the enclosing
// block, for the first line with which the text stops parsing for good.
func (l *loader) firstBadLine(from int) int {
	const window = 200
	bad := from
	for end := from; end <= min(len(l.lines), from+window) && len(l.lines) <= 10*window; end++ {
		if _, err := parseYAML(strings.Join(l.lines[:end], "\n")); err == nil || errors.Is(err, io.EOF) {
			bad = end + 1
		}
	}
	return min(bad, len(l.lines))
}
