package runner

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/results"
)

// subject is one graph of a source.
type subject struct {
	results.Subject
	source string
	label  string // its group within a dataset
	place  int    // its position within the source
	recipe *ingredient

	graph  *graph.Graph                 // nil where it is drawn again for each use
	redraw func() (*graph.Graph, error) // for a generated graph
}

// The settings of a subject's recipe that are not keys of the spec.
const (
	graphSetting    = "graph"
	contentsSetting = "contents"
	fileSetting     = "file"
)

// hold makes g the subject's graph. The recipe's hash covers the graph and the values that it was
// read from, so it does not matter how either came about; the settings are only there to explain.
func (s *subject) hold(g *graph.Graph, sourceKey string, stored []byte, settings []param.Setting) {
	var components graph.Components
	components.Find(g)
	s.graph, s.Nodes, s.Links, s.Components, s.WeightSum = g, g.Nodes(), g.Links(), components.Count(), g.WeightSum()

	links := g.Digest()
	parts := [][]byte{links[:], stored}
	for _, label := range g.Labels() {
		parts = append(parts, []byte(label))
	}
	s.recipe = &ingredient{name: sourceKey + "/" + s.ID, hash: hashOf(parts...)}
	s.recipe.settings = append(slices.Clip(settings), param.Setting{Key: graphSetting, Value: hex.EncodeToString(s.recipe.hash[:8])})
}

func (s *subject) load() (*graph.Graph, error) {
	if s.graph != nil {
		return s.graph, nil
	}
	return s.redraw()
}

func (s *subject) size() metrics.Size { return metrics.Size{Nodes: s.Nodes, Links: s.Links} }

// shardOffset spreads subjects over shards by their names alone.
func (s *subject) shardOffset() uint64 {
	hash := hashOf([]byte(s.source), []byte(s.ID))
	return uint64(binary.BigEndian.Uint32(hash[:]))
}

func (s *subject) String() string {
	if s.source == "" {
		return s.ID
	}
	return fmt.Sprintf("subject %s of %s", s.ID, s.source)
}

func preparePair(a, b *subject) (first, second *metrics.Prepared, err error) {
	x, err := a.load()
	if err != nil {
		return nil, nil, err
	}
	y, err := b.load()
	return metrics.Prepare(x), metrics.Prepare(y), err
}
