package read

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

const graph6Header = ">>graph6<<"

func init() {
	formats["graph6"] = format{
		extensions: []string{".g6", ".graph6"},
		recognize:  func(src *source) bool { return src.startsWith(graph6Header) },
		parse:      textFormat(parseGraph6),
	}
}

func parseGraph6(text string, _ *Options) (*reading, error) {
	var codes []string
	var lines []int
	line := 0
	for code := range strings.Lines(text) {
		line++
		if code = strings.TrimPrefix(strings.TrimSpace(code), graph6Header); code == "" {
			continue
		}
		if codes, lines = append(codes, code), append(lines, line); len(codes) > limit.Graphs {
			return nil, atLine(line, "there are more than %d graphs, which is the limit", limit.Graphs)
		}
	}
	if len(codes) == 0 {
		return nil, errors.New("the file has no graph")
	}
	found := stack(len(codes), "one graph a line", func(i int) (*network, error) {
		net, err := decodeGraph6(codes[i])
		if err != nil {
			return nil, atLine(lines[i], "%w", err)
		}
		return net, nil
	})
	if len(codes) == 1 {
		found.stackSize = 0
	}
	return found, nil
}

// decodeGraph6 reads a node count and then the upper triangle, column by column. Each character
// holds six bits, plus 63.
func decodeGraph6(code string) (*network, error) {
	if at := strings.IndexFunc(code, func(r rune) bool { return r < '?' || r > '~' }); at >= 0 {
		return nil, fmt.Errorf("character %d is not one that graph6 uses; sparse6 and digraph6 are not read", at+1)
	}
	start, end := 0, 1
	if strings.HasPrefix(code, "~~") {
		start, end = 2, 8
	} else if code[0] == '~' {
		start, end = 1, 4
	}
	nodes := 0
	for _, c := range code[start:min(end, len(code))] {
		nodes = nodes<<6 | int(c-'?')
	}
	if err := checkSize(nodes, 0); err != nil {
		return nil, err
	}
	if needed := end + (nodes*(nodes-1)/2+5)/6; len(code) != needed {
		return nil, fmt.Errorf("a graph of %d nodes takes %d characters, not %d; the file is damaged or cut short", nodes, needed, len(code))
	}
	var entries []graph.Link
	bit := 0
	for v := range int32(nodes) {
		for u := range v {
			if (code[end+bit/6]-'?')>>(5-bit%6)&1 == 1 {
				entries = append(entries, graph.Link{U: u, V: v, Weight: 1})
			}
			bit++
		}
		if err := checkSize(nodes, len(entries)); err != nil {
			return nil, err
		}
	}
	return sparseNetwork(nodes, asList, entries), nil
}
