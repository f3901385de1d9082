package threshold_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/param"
)

// matrix returns the links of a matrix whose weights come from weight, row by row.
func matrix(nodes int, weight func() float64) []graph.Link {
	var links []graph.Link
	for u := range int32(nodes) {
		for v := u + 1; int(v) < nodes; v++ {
			if w := weight(); w != 0 {
				links = append(links, graph.Link{U: u, V: v, Weight: w})
			}
		}
	}
	return links
}

func ones() float64 { return 1 }

// bySorting is the definition: a stable sort, then Kruskal's method. It returns nil if there is no tree.
func bySorting(method string, nodes, size int, links []graph.Link) []graph.Link {
	sorted := slices.Clone(links)
	slices.SortStableFunc(sorted, func(a, b graph.Link) int { return cmp.Compare(b.Weight, a.Weight) })
	var tree, rest []graph.Link
	for _, link := range sorted {
		var parts graph.Components
		parts.Find(new(graph.Builder).Build(nodes, tree))
		if method == threshold.MST && parts.Of[link.U] != parts.Of[link.V] {
			tree = append(tree, link)
		} else {
			rest = append(rest, link)
		}
	}
	if method == threshold.MST && len(tree) < nodes-1 {
		return nil
	}
	kept := append(tree, rest...)[:size]
	return slices.DeleteFunc(slices.Clone(links), func(link graph.Link) bool { return !slices.Contains(kept, link) })
}

func TestAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 600 {
		nodes, distinct, density := 2+rng.IntN(25), []int{3, 6, 1000}[trial%3], rng.Float64()
		links := matrix(nodes, func() float64 {
			if rng.Float64() > density {
				return 0
			}
			return float64(rng.IntN(distinct) - distinct/3)
		})
		if len(links) < nodes-1 {
			continue
		}
		size, before := nodes-1+rng.IntN(len(links)-nodes+2), slices.Clone(links)
		for _, method := range []string{threshold.MST, threshold.Strongest} {
			got, err := (&threshold.Rule{Method: method, Links: &size}).Apply(nodes, links)
			if want := bySorting(method, nodes, size, links); !slices.Equal(got, want) || (err != nil) != (want == nil) || !slices.Equal(links, before) {
				t.Fatalf("%s of %d from %v:\n got %v, %v\nwant %v", method, size, before, got, err, want)
			}
		}
	}
}

func TestEqualWeightsKeepTheFirstPairs(t *testing.T) {
	links := matrix(6, ones)
	got, err := (&threshold.Rule{Method: threshold.MST, MeanDegree: new(3.0)}).Apply(6, links)
	if err != nil || !slices.Equal(got, links[:9]) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSizesRoundHalfUp(t *testing.T) {
	for nodes := 2; nodes < 300; nodes++ {
		for k := 1; k <= 1000; k++ {
			if got, want := (&threshold.Rule{Density: new(float64(k) / 1000)}).Size(nodes), (k*nodes*(nodes-1)/2+500)/1000; got != want {
				t.Fatalf("density %d/1000 of %d nodes: got %d links, want %d", k, nodes, got, want)
			}
			if got, want := (&threshold.Rule{MeanDegree: new(float64(k) / 100)}).Size(nodes), (k*nodes+100)/200; got != want {
				t.Fatalf("mean degree %d/100 of %d nodes: got %d links, want %d", k, nodes, got, want)
			}
		}
	}
}

func TestImpossibleSizes(t *testing.T) {
	lonely := matrix(4, ones) // among 5 nodes
	for want, rule := range map[string]threshold.Rule{
		"needs 10 links, but the 5 nodes have only 6":         {Method: threshold.Strongest, Density: new(1.0)},
		"keeps 3 links, but a spanning tree of 5 nodes has 4": {Method: threshold.MST, MeanDegree: new(1.0)},
		"2 parts, and no path joins nodes 1 and 5":            {Method: threshold.MST, Links: new(5)},
		"keeps no link": {Method: threshold.Strongest, Density: new(0.01)},
	} {
		if _, err := rule.Apply(5, lonely); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for i, c := range []struct {
		key  string
		rule threshold.Rule
	}{
		{"method", threshold.Rule{Method: "tree", Links: new(3)}},
		{"", threshold.Rule{Method: threshold.MST}},
		{"links", threshold.Rule{Method: threshold.MST, Density: new(0.1), Links: new(3)}},
		{"links", threshold.Rule{Method: threshold.MST, Links: new(0)}},
		{"density", threshold.Rule{Method: threshold.MST, Density: new(10.0)}},
		{"mean_degree", threshold.Rule{Method: threshold.MST, MeanDegree: new(math.NaN())}},
		{"value", threshold.Rule{Method: threshold.Strongest, Value: new(0.5)}},
		{"", threshold.Rule{Method: threshold.Cutoff}},
		{"value", threshold.Rule{Method: threshold.Cutoff, Value: new(math.NaN())}},
		{"links", threshold.Rule{Method: threshold.Cutoff, Value: new(0.5), Links: new(3)}},
	} {
		if fault, ok := errors.AsType[*param.Error](c.rule.Validate()); !ok || fault.Key != c.key {
			t.Errorf("case %d: got %v, want a fault in %q", i, fault, c.key)
		}
	}
}

func ExampleRule_Apply() {
	links := []graph.Link{{U: 0, V: 1, Weight: 0.9}, {U: 0, V: 2, Weight: 0.8}, {U: 1, V: 2, Weight: 0.7}, {U: 2, V: 3, Weight: 0.1}}
	for _, rule := range []threshold.Rule{
		{Method: threshold.MST, Links: new(3)},
		{Method: threshold.Strongest, Links: new(3)},
		{Method: threshold.Cutoff, Value: new(0.8)},
	} {
		fmt.Println(rule.Apply(4, links))
	}
	// Output:
	// [{0 1 0.9} {0 2 0.8} {2 3 0.1}] <nil>
	// [{0 1 0.9} {0 2 0.8} {1 2 0.7}] <nil>
	// [{0 1 0.9} {0 2 0.8}] <nil>
}

func BenchmarkDense1000(b *testing.B) {
	links := matrix(1000, rand.New(rand.NewPCG(1, 2)).Float64)
	for _, method := range []string{threshold.MST, threshold.Strongest} {
		b.Run(method, func(b *testing.B) {
			for b.Loop() {
				if _, err := (&threshold.Rule{Method: method, MeanDegree: new(20.0)}).Apply(1000, links); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
