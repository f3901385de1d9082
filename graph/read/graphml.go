package read

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/runexp/runexp/graph/read/internal/limit"
)

func init() {
	formats["graphml"] = format{
		extensions: []string{".graphml"},
		recognize: func(src *source) bool {
			return strings.HasPrefix(src.opening(), "<") && strings.Contains(src.opening(), "<graphml")
		},
		parse: func(src *source, o *Options) (*reading, error) {
			if err := limit.Markup.Check(len(src.raw), uint64(len(src.data))); err != nil {
				return nil, err
			}
			return textFormat(parseGraphML)(src, o)
		},
		attributes: true,
	}
}

// A graphMLFile is a GraphML document being read, element by element.
type graphMLFile struct {
	keys     map[string]string // the names of attributes, by id
	defaults map[string]string // of the edges' attributes, by name
	graphs   []*declaredGraph
	open     []xml.StartElement
	text     []byte // of the innermost element
	line     int
}

func parseGraphML(text string, o *Options) (*reading, error) {
	f := &graphMLFile{keys: map[string]string{}, defaults: map[string]string{}}
	err := walkXML(strings.NewReader(text), func(token xml.Token, line int) (err error) {
		f.line = line
		switch token := token.(type) {
		case xml.StartElement:
			err = f.start(token)
			f.open, f.text = append(f.open, token), f.text[:0]
		case xml.CharData:
			f.text = append(f.text, token...)
		case xml.EndElement:
			f.end()
			f.open = f.open[:len(f.open)-1]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return readDeclared(f.graphs, o)
}

// walkXML visits each token of a document, and refuses one that is damaged or nested too deeply.
func walkXML(in io.Reader, visit func(token xml.Token, line int) error) error {
	decoder := xml.NewDecoder(in)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for depth := 0; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if err == io.EOF {
			return nil
		}
		if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(fault.Msg)
		}
		if err != nil {
			return atLine(line, "the XML is damaged or cut short (%w)", err)
		}
		switch token.(type) {
		case xml.StartElement:
			if depth++; depth > limit.Depth {
				return atLine(line, "%w", limit.ErrDepth)
			}
		case xml.EndElement:
			depth--
		}
		if err := visit(token, line); err != nil {
			return err
		}
	}
}

func xmlAttribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// within reports whether the open elements below the root are exactly these.
func (f *graphMLFile) within(path ...string) bool {
	if len(f.open) != 1+len(path) {
		return false
	}
	for i, name := range path {
		if f.open[1+i].Name.Local != name {
			return false
		}
	}
	return true
}

func (f *graphMLFile) current() *declaredGraph { return f.graphs[len(f.graphs)-1] }

func (f *graphMLFile) start(element xml.StartElement) error {
	get := func(name string) string { return xmlAttribute(element, name) }
	switch name := element.Name.Local; {
	case len(f.open) == 0 && name != "graphml":
		return atLine(f.line, "the document is <%.40s>, not <graphml>", name)
	case name == "key" && f.within():
		f.keys[get("id")] = cmp.Or(get("attr.name"), get("id"))
	case name == "graph" && f.within() && len(f.graphs) < limit.Items:
		f.graphs = append(f.graphs, &declaredGraph{attributes: attributes{defaults: f.defaults}})
	case name == "graph" || name == "hyperedge":
		return atLine(f.line, "nested graphs and hyperedges are not read, nor more than %d graphs", limit.Items)
	case name == "node" && f.within("graph"):
		return f.current().addNode(get("id"), "", f.line)
	case name == "edge" && f.within("graph"):
		directed := get("directed") == "true" || get("directed") == "" && xmlAttribute(f.open[1], "edgedefault") == "directed"
		return f.current().addEdge(get("source"), get("target"), directed, f.line)
	}
	return nil
}

func (f *graphMLFile) end() {
	key := xmlAttribute(f.open[len(f.open)-1], "key")
	key = cmp.Or(f.keys[key], key)
	switch {
	case f.within("key", "default") && slices.Contains([]string{"edge", "all", ""}, xmlAttribute(f.open[1], "for")):
		f.defaults[f.keys[xmlAttribute(f.open[1], "id")]] = string(f.text)
	case f.within("graph", "edge", "data"):
		f.current().add(len(f.current().edges)-1, key, string(f.text), f.line)
	case f.within("graph", "node", "data"):
		name := &f.current().names[len(f.current().names)-1]
		if strings.EqualFold(key, "name") || strings.EqualFold(key, "label") && *name == "" {
			*name = strings.TrimSpace(string(f.text))
		}
	}
}
