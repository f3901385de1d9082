package read

import (
	"errors"
	"fmt"
	"slices"

	"github.com/runexp/runexp/graph"
)

// gridFormat makes a format of delimited text.
func gridFormat(parse func(*grid, *Options) (*reading, error), extensions ...string) format {
	return format{extensions: extensions, parseGrid: parse, attributes: true, parse: textFormat(func(text string, o *Options) (*reading, error) {
		g, err := newGrid(text, spaces)
		if err != nil {
			return nil, err
		}
		return parse(g, o)
	})}
}

// widestBareList is the most columns that an edge list of numbers has without a header.
const widestBareList = 5

// matrixOrEdges reads a grid that has not said which of the two it is.
func matrixOrEdges(g *grid, o *Options) (*reading, error) {
	rows, width := 0, 0
	for _, r := range g.head {
		if len(r.cells) > 1 && !slices.ContainsFunc(r.cells[1:], wordy) {
			rows, width = rows+1, max(width, len(r.cells))
		}
	}
	staircase := len(g.head) > 2 && len(g.last.cells) != len(g.head[len(g.head)-2].cells) && width >= rows-1
	named := func(r row) bool { return wordy(r.cell(1)) || dict(r.cells[len(r.cells)-1]) }
	bottom := g.head[len(g.head)/2:]
	switch {
	case o.Weight != "", declaresEdges(g), !slices.ContainsFunc(bottom, func(r row) bool { return !named(r) }):
		return parseEdges(g, o)
	case width > widestBareList:
		return parseMatrix(g, o)
	case rows > width+1 && !staircase, !g.whole:
		found, err := parseEdges(g, o)
		if _, open := errors.AsType[*question](err); err != nil && !open {
			err = fmt.Errorf("%w (read as an edge list, since the rows do not make a square matrix)", err)
		}
		return found, err
	}
	return smallGrid(g, o)
}

// smallGrid reads a grid of a few rows both ways, and keeps the reading that alone makes sense.
func smallGrid(g *grid, o *Options) (*reading, error) {
	matrix, matrixErr := parseMatrix(g, o)
	edges, edgesErr := parseEdges(g, o)
	if _, open := errors.AsType[*question](edgesErr); open && matrixErr != nil && len(g.last.cells) < len(g.head) {
		return nil, edgesErr
	}
	if edgesErr != nil {
		return matrix, matrixErr
	}
	list, _ := edges.load(0)
	tidy := tidyList(list)
	if matrixErr != nil {
		if tidy || len(g.last.cells) == 2 && len(g.head) > 2 {
			return edges, nil
		}
		return nil, fmt.Errorf("%w; if this is an edge list, set format: edgelist", matrixErr)
	}
	net, _ := matrix.load(0)
	asymmetric := net.densePairs().mostAsymmetric() >= 0
	square := net.nodes == len(g.last.cells) && !numericHeader(g, net)
	diagonal, even := evenDiagonal(net.nodes, func(i int) float64 { return net.dense(i, i) })
	switch {
	case tidy && !square: // it is a matrix only if a row or column is taken for labels
		return edges, nil
	case even && diagonal != 1: // as in nearly every adjacency matrix, and hardly any list
		if tidy {
			net.hint = " (if this is an edge list, set format: edgelist)"
		}
		return matrix, nil
	case even && (!tidy || !asymmetric && net.nodes > 2), !asymmetric && !tidy && (square || net.nodes > 2):
		return matrix, nil
	case tidy && !even && list.firstID >= 0 && o.Symmetrize == "" && (asymmetric || net.nodes == 2):
		return edges, nil // its ids have no gaps, and as a matrix it would be refused or absurd
	}
	return nil, ask("format", []string{"matrix", "edgelist"}, "this could be a matrix of %d nodes or a list of %d links", net.nodes, len(list.entries))
}

// numericHeader reports whether a matrix took one of the grid's rows of numbers for its labels.
func numericHeader(g *grid, net *network) bool {
	above := len(g.head) - net.nodes - 1
	return above >= 0 && len(g.head[above].cells) == net.nodes && !slices.ContainsFunc(g.head[above].cells, wordy)
}

// tidyList reports whether a list has none of the loops, zeros and repeats that a matrix would show
// if it were read as one.
func tidyList(list *network) bool {
	seen := map[graph.Link]bool{}
	for _, e := range list.entries {
		ends := graph.Link{U: e.U, V: e.V}
		if e.U == e.V || e.Weight == 0 || seen[ends] {
			return false
		}
		seen[ends] = true
	}
	return true
}
