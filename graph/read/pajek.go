package read

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/runexp/runexp/graph"
)

func init() {
	formats["pajek"] = format{
		extensions: []string{".net", ".pajek"},
		recognize: func(src *source) bool {
			return strings.HasPrefix(src.opening(), "*vertices") || strings.HasPrefix(src.opening(), "*network")
		},
		parse: textFormat(parsePajek),
	}
}

// A pajekFile is a Pajek network being read, section by section.
type pajekFile struct {
	scanner
	net      *network
	names    map[int32]string
	section  string
	relation string
	values   int // read so far of a *Matrix
}

func parsePajek(text string, _ *Options) (*reading, error) {
	p := &pajekFile{scanner: scanner{text: text, separator: spaces}, names: map[int32]string{}}
	for p.scan() {
		read := p.readRow
		if strings.HasPrefix(p.cells[0], "*") {
			read = p.startSection
		}
		if err := read(); err != nil {
			return nil, err
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	if p.net == nil || p.section == "*vertices" {
		return nil, atLine(p.line, "the file ends before any *Edges or *Arcs; it may be cut short")
	}
	if err := p.checkMatrix(); err != nil {
		return nil, err
	}
	if len(p.names) > 0 && 2*len(p.names) > p.net.nodes {
		names := make([]string, p.net.nodes)
		for i := range names {
			if names[i] = p.names[int32(i)]; names[i] == "" {
				names[i] = strconv.Itoa(i + 1)
			}
		}
		p.net.nameNodes(names)
	}
	return single(p.net, fmt.Sprintf("a Pajek network of %d nodes", p.net.nodes)), nil
}

func (p *pajekFile) startSection() error {
	if err := p.checkMatrix(); err != nil {
		return err
	}
	switch p.section = strings.ToLower(p.cells[0]); p.section {
	case "*network", "*vertices":
		if p.net != nil {
			return atLine(p.line, "a second network starts here; save each in a file of its own")
		}
		if p.section == "*network" {
			return nil
		}
		nodes, err := strconv.Atoi(p.cell(1))
		if err != nil {
			return atLine(p.line, "*Vertices must be followed by their number")
		}
		if err := checkSize(nodes, 0); err != nil {
			return atLine(p.line, "%w", err)
		}
		p.net = sparseNetwork(nodes, asArcs, nil)
	case "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix":
		if p.net == nil {
			return atLine(p.line, "%s comes before *Vertices", p.cells[0])
		}
		if relation := p.cell(1); strings.HasPrefix(relation, ":") {
			if p.relation != "" && relation != p.relation {
				return atLine(p.line, "a second relation starts here, and multilayer networks are not read")
			}
			p.relation = relation
		}
		p.values = 0
	default:
		return atLine(p.line, "the section %.40s is not read; save the network alone, as a .net file", p.cells[0])
	}
	return nil
}

func (p *pajekFile) checkMatrix() error {
	if p.section == "*matrix" && p.values != p.net.nodes*p.net.nodes {
		return atLine(p.line, "the matrix ends after %d of its %d values; the file may be cut short", p.values, p.net.nodes*p.net.nodes)
	}
	return nil
}

func (p *pajekFile) readRow() error {
	if p.net == nil {
		return atLine(p.line, "expected *Vertices")
	}
	net, directed := p.net, strings.HasPrefix(p.section, "*arcs")
	switch p.section {
	case "*vertices":
		node, err := p.node(0, net.nodes)
		if len(p.cells) > 1 {
			p.names[node] = p.cells[1]
		}
		return err
	case "*edges", "*arcs":
		if len(p.cells) > 3 && !hasDigit(p.cells[2]) && wordy(p.cells[2]) { // no weight, but how to draw the link
			p.cells = p.cells[:2]
		}
		edge, err := numberedEdge(&p.row, net.nodes)
		net.entries = appendEdge(net.entries, edge, directed)
		return err
	case "*matrix":
		for i := range p.cells {
			weight, err := p.number(i)
			if p.values >= net.nodes*net.nodes {
				err = errors.Join(err, atLine(p.line, "the matrix has more than %d values", p.values))
			}
			if err != nil {
				return err
			}
			if weight != 0 {
				net.entries = append(net.entries, graph.Link{U: int32(p.values / net.nodes), V: int32(p.values % net.nodes), Weight: weight})
			}
			p.values++
		}
		return nil
	}
	from, err := p.node(0, net.nodes)
	for i := 1; i < len(p.cells) && err == nil; i++ {
		edge := graph.Link{U: from, Weight: 1}
		edge.V, err = p.node(i, net.nodes)
		net.entries = appendEdge(net.entries, edge, directed)
	}
	return err
}
