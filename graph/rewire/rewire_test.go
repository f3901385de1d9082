package rewire_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/graph/rewire"
)

func eachMethod(t *testing.T, test func(t *testing.T, method string, connected bool)) {
	for _, method := range methods {
		for _, connected := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/connected=%v", method, connected), func(t *testing.T) { test(t, method, connected) })
		}
	}
}

// randomGraph returns a graph of any density, often in pieces, whose weights are distinct for an odd seed.
func randomGraph(t *testing.T, seed, mostNodes int) *graph.Graph {
	rng := seeded(seed)
	nodes := 1 + rng.IntN(mostNodes)
	p := []float64{min(1, 3*rng.Float64()/float64(nodes)), rng.Float64(), 0.97}[max(0, rng.IntN(5)-2)]
	links := slices.Collect(draw(t, &generate.ErdosRenyi{Nodes: nodes, P: &p}, seed).All())
	for k := range links {
		links[k].Weight += float64(seed % 2 * (k + 1))
	}
	return new(graph.Builder).Build(nodes, links)
}

func weights(g *graph.Graph) []float64 {
	var all []float64
	for link := range g.All() {
		all = append(all, link.Weight)
	}
	slices.Sort(all)
	return all
}

func TestEveryStepKeepsItsPromises(t *testing.T) {
	eachMethod(t, func(t *testing.T, method string, connected bool) {
		for seed := range 60 {
			original := randomGraph(t, seed, 30)
			r, rng, before := load(t, method, connected, original), seeded(seed), original
			for step := range 150 {
				if err := r.Step(rng, 1); errors.Is(err, rewire.ErrNoLegalStep) {
					break
				}
				after, err := graph.New(original.Nodes(), slices.Collect(r.Graph().All()))
				if err == nil {
					err = brokenPromise(method, connected, before, after)
				}
				if err != nil {
					t.Fatalf("seed %d, step %d: %v", seed, step, err)
				}
				before = after
			}
		}
	})
}

func brokenPromise(method string, connected bool, before, after *graph.Graph) error {
	growth := map[string]int{"add": 1, "remove": -1}[method]
	lost := changed(before, after)
	switch {
	case after.Links() != before.Links()+growth:
		return fmt.Errorf("%d links became %d", before.Links(), after.Links())
	case connected && components(after) > components(before):
		return errors.New("the graph split")
	case growth == 0 && !slices.Equal(weights(before), weights(after)):
		return errors.New("the weights changed")
	case method == "swap" && lost != 2, method != "swap" && lost > 1, method == "add" && lost > 0:
		return fmt.Errorf("%d links left their pairs", lost)
	}
	for node := range before.Nodes() {
		if method == "swap" && after.Degree(node) != before.Degree(node) {
			return fmt.Errorf("node %d changed its degree", node)
		}
	}
	return nil
}

// The rewirer refuses exactly where brute force finds no step, and otherwise takes one that it finds.
func TestStepsAgreeWithBruteForce(t *testing.T) {
	eachMethod(t, func(t *testing.T, method string, connected bool) {
		for seed := 0; seed < 300; seed += 2 {
			r, rng := load(t, method, connected, randomGraph(t, seed, 7)), seeded(seed)
			for range 4 {
				before := name(r.Graph())
				law := oneStep(method, connected, r.Graph())
				err := r.Step(rng, 1)
				if errors.Is(err, rewire.ErrNoLegalStep) != (len(law) == 0) || err == nil && law[name(r.Graph())] == 0 {
					t.Fatalf("%s has %d legal outcomes, but the step gave %s, %v", before, len(law), name(r.Graph()), err)
				}
			}
		}
	})
}

// Graphs this sparse and large are held without a bit matrix, and have their trees regrown many times.
func TestLargeSparseGraphsStayWhole(t *testing.T) {
	links := 2400
	for _, m := range []generate.Model{&generate.ErdosRenyi{Nodes: 2000, Links: &links}, &generate.BarabasiAlbert{Nodes: 2000, Attach: 1}} {
		for _, method := range methods[:3] {
			g := draw(t, m, 1)
			r, rng, most := load(t, method, true, g), seeded(1), components(g)
			for range 40 {
				if err := r.Step(rng, 250); err != nil {
					t.Fatal(err)
				}
				h, err := graph.New(g.Nodes(), slices.Collect(r.Graph().All()))
				if err != nil || h.Links() != g.Links() || components(h) > most {
					t.Fatalf("%s on %T broke the graph: %v", method, m, err)
				}
				most = components(h)
			}
		}
	}
}

func TestNoLegalStep(t *testing.T) {
	nested := where(300, func(u, v int32) bool { return u+v < 300 })
	for _, c := range []struct {
		method string
		g      *graph.Graph
	}{
		{"swap", complete(2)}, {"swap", star(4)}, {"swap", complete(4)}, {"add", complete(4)},
		{"swap", star(100_000)}, {"swap", complete(500)}, {"swap", nested}, {"remove", star(1000)},
		{"move", linking(3)}, {"endpoint", linking(3)}, {"swap", linking(0)}, {"add", linking(1)}, {"remove", linking(0)},
	} {
		if err := load(t, c.method, true, c.g).Step(seeded(1), 1); !errors.Is(err, rewire.ErrNoLegalStep) {
			t.Errorf("%s on %d nodes and %d links: got %v", c.method, c.g.Nodes(), c.g.Links(), err)
		}
	}
}

func TestRareStepsAreFound(t *testing.T) {
	lacksTwo := where(200, func(u, v int32) bool { return !(u == 0 && v == 1 || u == 2 && v == 3) })
	for _, c := range []struct {
		method  string
		g       *graph.Graph
		changed int
	}{
		{"swap", star(100_000, 1, 2, 3, 4), 2}, {"swap", lacksTwo, 2}, {"move", complete(200), 0}, {"endpoint", complete(200), 0}, {"add", lacksTwo, 0},
	} {
		r := load(t, c.method, true, c.g)
		if err := r.Step(seeded(1), 1); err != nil || changed(r.Graph(), c.g)-(r.Graph().Links()-c.g.Links()) != c.changed {
			t.Errorf("%s on %d nodes and %d links: wrong step, %v", c.method, c.g.Nodes(), c.g.Links(), err)
		}
	}
}

// Two links go and two come, which is a Euclidean distance of √8.
func TestOneSwapOnACycle(t *testing.T) {
	cycle := draw(t, &generate.WattsStrogatz{Nodes: 8, Neighbors: 2}, 0)
	for seed := range 200 {
		r := load(t, "swap", true, cycle)
		if err := r.Step(seeded(seed), 1); err != nil || changed(cycle, r.Graph()) != 2 || components(r.Graph()) != 1 {
			t.Fatalf("seed %d gave %s, %v", seed, name(r.Graph()), err)
		}
	}
}

// Weights tell the links apart, and among so many pairs a link almost never returns to its own.
func TestEachLinkHasOneTurnInAnOrder(t *testing.T) {
	const links = 20
	var list []graph.Link
	for k := range int32(links) {
		list = append(list, graph.Link{U: k, V: k + 1, Weight: float64(2 + k)})
	}
	moved := func(before []graph.Link, r *rewire.Rewirer) int {
		return len(slices.DeleteFunc(slices.Collect(r.Graph().All()), func(l graph.Link) bool { return slices.Contains(before, l) }))
	}
	for _, method := range methods[:2] {
		r, rng := load(t, method, false, new(graph.Builder).Build(100_000, list)), seeded(1)
		for _, steps := range []int{links, links, 7, links} {
			before := slices.Collect(r.Graph().All())
			if err := r.Step(rng, steps); err != nil || moved(before, r) != steps {
				t.Errorf("%s: %d steps moved %d links, %v", method, steps, moved(before, r), err)
			}
			if steps < links {
				r.Reorder()
			}
		}
	}
}

func TestAddCopiesWeights(t *testing.T) {
	g := new(graph.Builder).Build(10, []graph.Link{{U: 0, V: 1, Weight: 0.25}, {U: 1, V: 2, Weight: 7}})
	r := load(t, "add", true, g)
	if err := r.Step(seeded(1), 43); err != nil || !slices.Equal(slices.Compact(weights(r.Graph())), []float64{0.25, 7}) {
		t.Errorf("got weights %v, %v", weights(r.Graph()), err)
	}
}

func TestResultDependsOnOriginalAndStreamAlone(t *testing.T) {
	eachMethod(t, func(t *testing.T, method string, connected bool) {
		used := load(t, method, connected, star(5))
		for seed := range 40 {
			g := randomGraph(t, seed, 40)
			fresh := load(t, method, connected, g)
			wantErr := fresh.Step(seeded(seed), 300)

			used.Load(g)
			_ = used.Step(seeded(seed+1), 50) // running out of steps is one more kind of history
			used.Reset()
			var err error
			for rng, k := seeded(seed), 0; k < 100 && err == nil; k++ {
				err = used.Step(rng, 3)
				used.Graph()
			}
			if !used.Graph().Equal(fresh.Graph()) || (err == nil) != (wantErr == nil) {
				t.Fatalf("seed %d: a used rewirer, in small steps, differs from a fresh one", seed)
			}
		}
	})
}

func TestLoadTakesItsOwnGraph(t *testing.T) {
	r := load(t, "move", true, star(20))
	for seed := range 3 {
		_ = r.Step(seeded(seed), 10) // a move is always legal
		want := name(r.Graph())
		r.Load(r.Graph())
		_ = r.Step(seeded(seed), 10)
		r.Graph()
		if r.Reset(); name(r.Graph()) != want {
			t.Fatal("Reset did not return to the graph that was loaded")
		}
	}
}

func TestLevelsDoNotAllocate(t *testing.T) {
	g := draw(t, &generate.BarabasiAlbert{Nodes: 148, Attach: 2}, 1)
	eachMethod(t, func(t *testing.T, method string, connected bool) {
		r, rng := load(t, method, connected, g), seeded(1)
		level := func() {
			r.Load(g)
			if err := r.Step(rng, 111); err != nil {
				t.Fatal(err)
			}
			r.Graph()
		}
		if allocations := testing.AllocsPerRun(200, level); allocations > 0 {
			t.Errorf("%v allocations a level", allocations)
		}
	})
}

func TestUnknownMethod(t *testing.T) {
	if _, err := rewire.New("swop", true); err == nil || !strings.Contains(err.Error(), `did you mean "swap"`) {
		t.Errorf("got %v", err)
	}
}
