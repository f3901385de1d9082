package read

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

// The endings of a TUDataset's two files: all graphs' links, and each node's graph.
const (
	tuLinks = "_A.txt"
	tuNodes = "_graph_indicator.txt"
)

func init() {
	formats["tudataset"] = format{recognize: func(src *source) bool { return tuStem(src) != "" }, parse: parseTUDataset}
}

// tuStem returns the start of both files' paths, given their folder or the file of links.
func tuStem(src *source) string {
	if stem, found := strings.CutSuffix(src.path, tuLinks); found && !src.folder {
		if _, err := os.Stat(stem + tuNodes); err == nil {
			return stem
		}
	}
	if !src.folder {
		return ""
	}
	var stems []string
	files, _ := os.ReadDir(src.path)
	for _, file := range files {
		if stem, found := strings.CutSuffix(file.Name(), tuNodes); found && !strings.HasPrefix(stem, ".") {
			stems = append(stems, filepath.Join(src.path, stem))
		}
	}
	if len(stems) != 1 {
		return ""
	}
	return stems[0]
}

func parseTUDataset(src *source, _ *Options) (*reading, error) {
	stem := tuStem(src)
	if stem == "" {
		return nil, fmt.Errorf("a TUDataset is a folder with NAME%s and NAME%s", tuLinks, tuNodes)
	}
	var set tuDataset
	var inputs []Input
	for _, part := range []struct {
		path string
		read func(text string) error
	}{{stem + tuNodes, set.readNodes}, {stem + tuLinks, set.readLinks}} {
		var text string
		file, err := load(part.path)
		if err == nil {
			text, err = file.text()
		}
		if err == nil {
			err = part.read(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(part.path), err)
		}
		if part.path != src.path {
			inputs = append(inputs, file.inputs()...)
		}
	}
	found := stack(len(set.graphs), "a TUDataset, without its labels and attributes", func(i int) (*network, error) { return set.graphs[i], nil })
	found.inputs = inputs
	return found, nil
}

// A tuDataset is a TUDataset being read. Its nodes are numbered through all its graphs.
type tuDataset struct {
	graphs       []*network
	owner, place []int32 // each node's graph, and its position there
}

func (t *tuDataset) readNodes(text string) error {
	s := &scanner{text: text, separator: ','}
	for s.scan() {
		owner := smallID(s.cells[0]) - 1
		if len(s.cells) > 1 || owner < 0 || owner > len(t.graphs) || owner == limit.Graphs {
			return atLine(s.line, "expected the number of a graph, from 1 to %d", min(len(t.graphs)+1, limit.Graphs))
		}
		if owner == len(t.graphs) {
			t.graphs = append(t.graphs, sparseNetwork(0, asList, nil))
		}
		t.owner, t.place = append(t.owner, int32(owner)), append(t.place, int32(t.graphs[owner].nodes))
		t.graphs[owner].nodes++
	}
	return s.err
}

func (t *tuDataset) readLinks(text string) error {
	s := &scanner{text: text, separator: ','}
	last := int32(-1)
	for s.scan() {
		edge, err := numberedEdge(&s.row, len(t.owner))
		if err != nil {
			return err
		}
		owner := t.owner[edge.U]
		if owner != t.owner[edge.V] {
			return atLine(s.line, "the link joins graph %d to graph %d", owner+1, t.owner[edge.V]+1)
		}
		t.graphs[owner].entries = append(t.graphs[owner].entries, graph.Link{U: t.place[edge.U], V: t.place[edge.V], Weight: edge.Weight})
		last = max(last, owner)
	}
	if s.err == nil && (last < 0 || int(last) < len(t.graphs)-1 && t.graphs[len(t.graphs)-1].nodes > 1) {
		return atLine(s.line, "the links end in graph %d of %d; the file may be cut short", last+1, len(t.graphs))
	}
	return s.err
}
