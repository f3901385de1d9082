package metrics_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

func named(t *testing.T, g *graph.Graph, labels string) *graph.Graph {
	t.Helper()
	g, err := g.WithLabels(strings.Fields(labels))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestNodesAreMatchedByLabel(t *testing.T) {
	g := named(t, joined(t, 5, func(u, v int) bool { return v == u+1 || u+v == 2 }), "a b c d e")
	eachBuiltin(t, func(t *testing.T, m metrics.Metric) {
		if got := afresh(t, m, g, g.Permute([]int{3, 0, 4, 2, 1}), metrics.ReuseNone); !agree(got, 0) {
			t.Errorf("the same graph in another order is at %v", got)
		}
	})

	// Of the three pairs, a-b-c and a-c-b differ in two. Without labels they are the same path.
	path := pathOn(t, 3)
	for other, want := range map[*graph.Graph]float64{named(t, path, "a c b"): 2.0 / 3, path: 0} {
		if got := afresh(t, &metrics.Hamming{}, named(t, path, "a b c"), other, metrics.ReuseNone); got != want {
			t.Errorf("against labels %q: got %v, want %v", other.Labels(), got, want)
		}
	}
}

func TestRefusalsNameTheCauseAndTheCure(t *testing.T) {
	path := pathOn(t, 4)
	heavy := reweighted(t, path, func() float64 { return 3 })
	halves := joined(t, 4, func(u, v int) bool { return u/2 == v/2 })
	for _, c := range []struct {
		metric      string
		a, b        *graph.Graph
		cause, cure string
	}{
		{"hamming", path, pathOn(t, 6), "hamming refuses graphs of unequal size (4 and 6 nodes)", "`nodes`"},
		{"portrait", path, pathOn(t, 1), "portrait refuses a graph with fewer than 2 nodes", ""},
		{"dk2", heavy, path, "dk2 refuses a weighted graph", "`threshold`, or drop the weights with `binary`"},
		{"him", path, heavy, "him refuses a weight above 1 (the largest is 3)", "`transform: max`"},
		{"resistance", path, halves, "resistance refuses a disconnected graph (2 components)", "`mst`"},
		{"jaccard", named(t, path, "a b c d"), named(t, path, "a b c x"), `jaccard refuses graphs on different nodes (only the second graph has a node "x")`, "`nodes`"},
	} {
		m := configured(t, c.metric)
		_, err := metrics.Distance(m, c.a, c.b)
		for _, err := range []error{err, metrics.Check(m, metrics.Prepare(c.a), metrics.Prepare(c.b))} {
			refusal, ok := errors.AsType[*metrics.Refusal](err)
			if !ok || !strings.HasPrefix(refusal.Error(), c.cause) || !strings.Contains(refusal.Reason, c.cure) {
				t.Errorf("got %v, want %q with the cure %q", err, c.cause, c.cure)
			}
		}
	}
}

// constant is a faulty metric that always gives the same value.
type constant struct {
	metrics.Hamming
	value float64
}

func (c *constant) Measure(_, _ *metrics.Prepared, _ metrics.Reuse) (float64, error) {
	return c.value, nil
}

func TestAValueThatIsNotFiniteIsAnError(t *testing.T) {
	for _, value := range []float64{math.NaN(), math.Inf(1)} {
		if _, err := metrics.Distance(&constant{value: value}, pathOn(t, 3), pathOn(t, 3)); err == nil || !strings.Contains(err.Error(), "not a distance") {
			t.Errorf("%v: got %v", value, err)
		}
	}
}
