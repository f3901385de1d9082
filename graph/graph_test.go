package graph_test

import (
	"crypto/sha256"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
)

// scrambled returns random links in the order of Graph.All, and again in any order and direction.
func scrambled(rng *rand.Rand, nodes int, density float64, weighted bool) (sorted, mixed []graph.Link) {
	for u := range int32(nodes) {
		for v := u + 1; int(v) < nodes; v++ {
			link := graph.Link{U: u, V: v, Weight: 1}
			if weighted {
				link.Weight += rng.Float64()
			}
			if rng.Float64() < density {
				sorted = append(sorted, link)
			}
		}
	}
	for _, k := range rng.Perm(len(sorted)) {
		link := sorted[k]
		if rng.IntN(2) == 0 {
			link.U, link.V = link.V, link.U
		}
		mixed = append(mixed, link)
	}
	return sorted, mixed
}

func link(u, v int32, weight float64) graph.Link { return graph.Link{U: u, V: v, Weight: weight} }

func build(t *testing.T, nodes int, labels string, links ...graph.Link) *graph.Graph {
	t.Helper()
	g, err := graph.New(nodes, links)
	if err == nil && labels != "" {
		g, err = g.WithLabels(strings.Fields(labels))
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestRowsHoldTheLinksInOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var reused graph.Builder
	for trial := range 300 {
		nodes, weighted := rng.IntN(30), trial%2 == 0
		sorted, mixed := scrambled(rng, nodes, rng.Float64(), weighted)
		g := build(t, nodes, "", mixed...)
		if !slices.Equal(slices.Collect(g.All()), sorted) || g.Nodes() != nodes || g.Links() != len(sorted) || g.Weighted() != (weighted && len(sorted) > 0) {
			t.Fatalf("%v gave %v", mixed, slices.Collect(g.All()))
		}
		if other := reused.Build(nodes, sorted); !other.Equal(g) || other.Digest() != g.Digest() || !reused.Build(nodes, mixed).Equal(g) {
			t.Fatalf("%v gave another graph in a used Builder", mixed)
		}
		strengths := 0.0
		for node := range nodes {
			strengths += g.Strength(node)
			if !slices.IsSorted(g.Neighbors(node)) || len(g.Neighbors(node)) != g.Degree(node) {
				t.Fatalf("node %d has the row %v", node, g.Neighbors(node))
			}
		}
		if math.Abs(strengths-2*g.WeightSum()) > 1e-9 {
			t.Fatalf("strengths sum to %v, weights to %v", strengths, g.WeightSum())
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for want, links := range map[string][]graph.Link{
		"outside nodes 0 to 2": {link(0, 3, 1)},
		"-1-0 has an end":      {link(-1, 0, 1)},
		"is a loop":            {link(1, 1, 1)},
		"given twice":          {link(0, 1, 1), link(1, 2, 1), link(1, 0, 2)},
		"0-1 is given twice":   {link(0, 1, 1), link(0, 1, 1)},
		"weight 0":             {link(0, 1, 0)},
		"weight NaN":           {link(0, 1, math.NaN())},
		"weight +Inf":          {link(0, 1, math.Inf(1))},
	} {
		if _, err := graph.New(3, links); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", links, err, want)
		}
	}
	if _, err := graph.New(graph.MaxNodes+1, nil); err == nil {
		t.Error("too many nodes were accepted")
	}
}

// Cache keys hold digests, so their layout must not drift.
func TestDigestLayout(t *testing.T) {
	want := sha256.Sum256([]byte("\x02\x00\x00\x00" + "\x00\x00\x00\x00\x01\x00\x00\x00\x02\x00\x00\x00" + "\x01\x00\x00\x00\x00\x00\x00\x00" +
		strings.Repeat("\x00\x00\x00\x00\x00\x00\x00\x40", 2)))
	if build(t, 2, "a b", link(0, 1, 2)).Digest() != want {
		t.Error("the digest is not that of the node count, offsets, neighbours and weights, little-endian")
	}
}

func TestComponents(t *testing.T) {
	var c graph.Components
	c.Find(build(t, 9, ""))
	c.Find(build(t, 6, "", link(0, 4, 1), link(5, 4, 1), link(2, 3, 1)))
	if c.Count() != 3 || !slices.Equal(c.Of, []int32{0, 1, 2, 2, 0, 0}) || !slices.Equal(c.Sizes, []int32{3, 1, 2}) {
		t.Errorf("got %v with sizes %v", c.Of, c.Sizes)
	}
}

func TestAlignTo(t *testing.T) {
	reference := build(t, 3, "a b c", link(0, 1, 2), link(1, 2, 3))
	shifted := build(t, 3, "b c a", link(2, 0, 2), link(0, 1, 3))
	if aligned, err := shifted.AlignTo(reference); err != nil || !aligned.Equal(reference) || !slices.Equal(aligned.Labels(), reference.Labels()) {
		t.Errorf("by label: got %v, %v", aligned, err)
	}
	if moved := reference.Permute([]int{2, 0, 1}); !moved.Equal(shifted) || !slices.Equal(moved.Labels(), shifted.Labels()) {
		t.Errorf("Permute gave %v", moved)
	}
	if aligned, err := shifted.AlignTo(build(t, 3, "")); err != nil || !aligned.Equal(shifted) {
		t.Errorf("by position: got %v, %v", aligned, err)
	}
	_, stranger := build(t, 3, "a b z").AlignTo(reference)
	_, larger := build(t, 4, "").AlignTo(reference)
	_, repeated := reference.WithLabels([]string{"a", "b", "a"})
	_, few := reference.WithLabels([]string{"a"})
	for want, err := range map[string]error{`"z"`: stranger, "3 and 4 nodes": larger, `labelled "a"`: repeated, "1 labels": few} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func Example() {
	g, err := graph.New(4, []graph.Link{{U: 2, V: 1, Weight: 0.5}, {U: 0, V: 1, Weight: 2}})
	if err != nil {
		log.Fatal(err)
	}
	var parts graph.Components
	parts.Find(g)
	fmt.Println(g.Neighbors(1), g.Weights(1), g.Strength(1), parts.Count())
	// Output: [0 2] [2 0.5] 2.5 2
}

func BenchmarkBuild(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	var lists [64][]graph.Link // many, so that the processor cannot learn one
	for i := range lists {
		_, lists[i] = scrambled(rng, 148, 3.0/147, false)
	}
	var builder graph.Builder
	for i := 0; b.Loop(); i++ {
		builder.Build(148, lists[i%len(lists)])
	}
}
