package read

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	formats["mtx"] = format{
		extensions: []string{".mtx"},
		recognize:  func(src *source) bool { return isMarketBanner(src.opening()) },
		parse:      textFormat(parseMatrixMarket),
	}
}

// isMarketBanner allows for the single % that some collections write.
func isMarketBanner(lowered string) bool {
	return strings.HasPrefix(lowered, "%%matrixmarket") || strings.HasPrefix(lowered, "%matrixmarket")
}

func parseMatrixMarket(text string, _ *Options) (*reading, error) {
	first, _, _ := strings.Cut(strings.TrimLeft(text, " \t\r\n"), "\n")
	banner := strings.Fields(strings.ToLower(first[:min(len(first), 256)]))
	if len(banner) != 5 || !isMarketBanner(banner[0]) || banner[1] != "matrix" || banner[2] != "coordinate" && banner[2] != "array" {
		return nil, errors.New("line 1: expected a banner such as %%MatrixMarket matrix coordinate real symmetric")
	}
	sparse, field, symmetry := banner[2] == "coordinate", banner[3], banner[4]
	if !slices.Contains([]string{"real", "double", "integer", "unsigned-integer", "pattern"}, field) ||
		!slices.Contains([]string{"general", "symmetric", "hermitian"}, symmetry) {
		return nil, atLine(1, "a %s %s matrix is no undirected graph; save its magnitude", field, symmetry)
	}
	s := &scanner{text: text, separator: spaces}
	s.scan()
	sizes := integers(s.cells)
	if len(sizes) != 2 && !sparse || len(sizes) != 3 && sparse {
		return nil, atLine(s.line, "expected the matrix's size; the file may be cut short")
	}
	if sizes[0] != sizes[1] {
		return nil, atLine(s.line, "the matrix is %d×%d, which is not square", sizes[0], sizes[1])
	}
	nodes, general := int(sizes[0]), symmetry == "general"
	if !sparse && field == "pattern" {
		return nil, atLine(1, "an array cannot be a pattern")
	}
	count, width := nodes*(nodes+1)/2, 1
	switch {
	case sparse && field == "pattern":
		count, width = int(sizes[2]), 2
	case sparse:
		count, width = int(sizes[2]), 3
	case general:
		count = nodes * nodes
	}
	if err := checkSize(nodes, count); err != nil {
		return nil, atLine(s.line, "%w", err)
	}

	entries, err := marketEntries(s, nodes, count, width, general)
	if err != nil {
		return nil, err
	}
	net := sparseNetwork(nodes, asMatrix, entries)
	net.undirected = !general
	net.summed = general // in a symmetric file, a repeat is more likely the other half
	return single(net, fmt.Sprintf("a %d×%[1]d %s %s matrix", nodes, field, symmetry)), nil
}

// marketEntries reads so many rows of a given width, which is 1 for the values of an array.
func marketEntries(s *scanner, nodes, count, width int, general bool) ([]graph.Link, error) {
	sparse := width > 1
	entries := buffer.Empty[graph.Link](min(count, len(s.text)/4))
	columns := &edgeColumns{to: 1, width: width, weight: 2}
	if width == 2 {
		columns.weight = -1
	}
	var next graph.Link // an array runs down its columns
	for read := range count {
		if sparse {
			if entry, ok := s.scanLink(columns, 1, nodes, true); ok {
				entries = append(entries, graph.Link{U: entry.U - 1, V: entry.V - 1, Weight: entry.Weight})
				continue
			}
		}
		if !s.scan() {
			return nil, errors.Join(s.err, atLine(s.line, "the file ends after %d of its %d entries; it may be cut short", read, count))
		}
		if len(s.cells) != width {
			return nil, atLine(s.line, "an entry has %d numbers, not %d", width, len(s.cells))
		}
		entry, err := next, error(nil)
		if sparse {
			entry, err = numberedEdge(&s.row, nodes)
		} else {
			entry.Weight, err = s.number(0)
			if next.U++; int(next.U) == nodes && general {
				next.U, next.V = 0, next.V+1
			} else if int(next.U) == nodes {
				next.U, next.V = next.V+1, next.V+1
			}
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if s.scan() {
		return nil, atLine(s.line, "there are more than the %d entries that the header promises", count)
	}
	return entries, s.err
}

// numberedEdge reads two nodes that count from 1, and a weight if one follows.
func numberedEdge(r *row, nodes int) (edge graph.Link, err error) {
	edge.Weight = 1
	if edge.U, err = r.node(0, nodes); err == nil {
		edge.V, err = r.node(1, nodes)
	}
	if err == nil && len(r.cells) > 2 {
		edge.Weight, err = r.number(2)
	}
	return edge, err
}

// node reads a cell that counts nodes from 1, and returns its position from 0.
func (r *row) node(column, nodes int) (int32, error) {
	id := smallID(r.cell(column))
	if id < 1 || id > nodes {
		return 0, fmt.Errorf("line %d, column %d: %.40s is not a node from 1 to %d", r.line, column+1, strconv.Quote(r.cell(column)), nodes)
	}
	return int32(id - 1), nil
}

func (r *row) number(column int) (float64, error) {
	x, ok := number(r.cells[column])
	if !ok {
		return 0, notANumber(r.line, column, r.cells[column])
	}
	return x, nil
}
