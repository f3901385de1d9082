package metrics_test

import (
	"testing"

	"github.com/runexp/runexp/graph"
)

func linked(t testing.TB, nodes int, links []graph.Link) *graph.Graph {
	t.Helper()
	g, err := graph.New(nodes, links)
	if err != nil {
		t.Fatal(err)
	}
	return g
}
