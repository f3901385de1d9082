package read

import (
	"cmp"
	"html"
	"strings"

	"github.com/runexp/runexp/graph/read/internal/limit"
)

func init() {
	formats["gml"] = format{extensions: []string{".gml"}, parse: textFormat(parseGML), attributes: true}
}

// A gmlFile is GML text being read. GML is a list of keys, each with a value or a list in brackets.
type gmlFile struct {
	text string
	line int
}

func parseGML(text string, o *Options) (*reading, error) {
	f := &gmlFile{text: text, line: 1}
	var graphs []*declaredGraph
	err := f.list(0, func(string, string) {}, func(key string) error {
		if key != "graph" {
			return f.skip(1)
		}
		if len(graphs) == limit.Items {
			return atLine(f.line, "there are more than %d graphs, which is the limit", limit.Items)
		}
		graphs = append(graphs, &declaredGraph{})
		return f.graph(graphs[len(graphs)-1])
	})
	if err != nil {
		return nil, err
	}
	return readDeclared(graphs, o)
}

func (f *gmlFile) graph(d *declaredGraph) error {
	directed := false
	err := f.list(1, func(key, value string) { directed = directed || key == "directed" && value != "0" }, func(key string) error {
		switch key {
		case "node":
			return f.node(d)
		case "edge":
			return f.edge(d)
		}
		return f.skip(2)
	})
	for i := range d.directed {
		d.directed[i] = directed
	}
	return err
}

func (f *gmlFile) node(d *declaredGraph) error {
	var id, label, name string
	line := f.line
	err := f.list(2, func(key, value string) {
		switch key {
		case "id":
			id = value
		case "label":
			label = value
		case "name":
			name = value
		}
	}, func(string) error { return f.skip(3) })
	return cmp.Or(err, d.addNode(id, cmp.Or(label, name), line))
}

func (f *gmlFile) edge(d *declaredGraph) error {
	var source, target string
	line := f.line
	err := f.list(2, func(key, value string) {
		switch key {
		case "source":
			source = value
		case "target":
			target = value
		default:
			d.add(len(d.edges), key, bareNumber(value), f.line)
		}
	}, func(string) error { return f.skip(3) })
	return cmp.Or(err, d.addEdge(source, target, false, line))
}

func (f *gmlFile) skip(depth int) error {
	if depth > limit.Depth {
		return atLine(f.line, "%w", limit.ErrDepth)
	}
	return f.list(depth, func(string, string) {}, func(string) error { return f.skip(depth + 1) })
}

// list reads up to the bracket that closes a list, or to the end at depth 0. It calls value for
// each plain value, and inner to read each list within.
func (f *gmlFile) list(depth int, value func(key, value string), inner func(key string) error) error {
	for {
		key := f.token()
		if key == "" && depth == 0 || key == "]" && depth > 0 {
			return nil
		}
		switch token := f.token(); {
		case token == "" || token[0] == '"' && (len(token) == 1 || token[len(token)-1] != '"'):
			return atLine(f.line, "the file ends within a list or a string; it may be cut short")
		case strings.ContainsAny(key[:1], `[]"+-.0123456789`) || token == "]":
			return atLine(f.line, "expected a key and its value, not %.40s %.40s", key, token)
		case token == "[":
			if err := inner(key); err != nil {
				return err
			}
		default:
			value(key, html.UnescapeString(strings.Trim(token, `"`)))
		}
	}
}

// token returns the next word, bracket or string with its quotes, and "" at the end.
func (f *gmlFile) token() string {
	for f.text != "" {
		end := 1
		switch c := f.text[0]; {
		case c == '#':
			comment, _, _ := strings.Cut(f.text, "\n")
			f.text = f.text[len(comment):]
			continue
		case c <= ' ':
			if f.text = f.text[1:]; c == '\n' {
				f.line++
			}
			continue
		case c == '"':
			body, _, _ := strings.Cut(f.text[1:], `"`)
			end = min(len(body)+2, len(f.text))
			f.line += strings.Count(body, "\n")
		case c != '[' && c != ']':
			for end < len(f.text) && f.text[end] > ' ' && f.text[end] != '[' && f.text[end] != ']' {
				end++
			}
		}
		token := f.text[:end]
		f.text = f.text[end:]
		return token
	}
	return ""
}
