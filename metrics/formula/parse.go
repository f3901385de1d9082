package formula

import (
	"errors"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

const maxCharacters = 20_000

// strayHints has the cure for what people bring from Python, MATLAB and R.
var strayHints = map[string]string{
	"@": "a matrix product is matmul(x, y)",
	"=": "name a value with `let x = …;`, compare with ==, and give a metric's parameters as in diffusion(a, b, {t: 1})",
	",": "check the brackets; a matrix entry is M[i][j]",
	"#": "a comment starts with //",
	"*": "* and / already work entry by entry",
	"&": "write && or `and`",
}

func parse(source string) ast.Node {
	characters := []rune(source)
	switch {
	case strings.TrimSpace(source) == "":
		rejectAt(0, "the formula is empty; write an expression over the graphs a and b, such as abs(links(a) - links(b))")
	case len(characters) > maxCharacters:
		rejectAt(0, "the formula is longer than %d characters; use a command metric", maxCharacters)
	}
	tree, err := parser.Parse(source)
	if fault, ok := errors.AsType[*file.Error](err); ok {
		rejectSyntax(fault, characters)
	}
	check(err)
	return tree.Node
}

// rejectSyntax puts the parser's complaint in the terms of someone who writes formulas.
func rejectSyntax(fault *file.Error, source []rune) {
	from := min(max(0, fault.From), len(source)-1)
	token := string(source[from:min(max(from+1, fault.To), len(source))])
	message := fault.Message
	switch {
	case strings.Contains(message, "EOF") || strings.Contains(message, "end of expression"):
		rejectAt(from, "the formula ends too soon; a closing bracket, a value or the ; after a let is missing")
	case strings.Contains(message, "exceeds maximum"):
		rejectTooLarge(from)
	case !strings.HasPrefix(message, "unexpected token") && !strings.HasPrefix(message, "unrecognized character"):
		rejectAt(from, "%s", message)
	}
	hint, known := strayHints[token]
	if !known {
		hint = "check the operators, commas and brackets around it"
	}
	rejectAt(from, "unexpected %q; %s", token, hint)
}

func rejectTooLarge(character int) {
	rejectAt(character, "the formula is too large or too deeply nested (the limits are %d parts and %d loops); use a command metric", maxParts, maxLoops)
}
