package rewire_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/rewire"
)

// checkLaw compares the graphs that sample gives with their exact probabilities, by a chi-square test.
func checkLaw(t *testing.T, what string, law map[string]float64, sample func() *graph.Graph) {
	t.Helper()
	samples := 2000 + 40*len(law)
	counts, names := map[string]float64{}, map[[32]byte]string{}
	for range samples {
		g := sample()
		digest := g.Digest()
		if names[digest] == "" {
			if names[digest] = name(g); law[name(g)] == 0 {
				t.Fatalf("%s: %s is not a legal outcome", what, name(g))
			}
		}
		counts[names[digest]]++
	}
	chiSquare := 0.0
	for outcome, p := range law {
		expected := p * float64(samples)
		chiSquare += (counts[outcome] - expected) * (counts[outcome] - expected) / expected
	}
	if p := (distuv.ChiSquared{K: float64(max(1, len(law)-1))}).Survival(chiSquare); p < 1e-5 {
		t.Errorf("%s: chi-square %.1f over %d outcomes, p = %.2g", what, chiSquare, len(law), p)
	}
}

// afterSteps returns a function that rewires the original anew on each call.
func afterSteps(t *testing.T, r *rewire.Rewirer, steps int) func() *graph.Graph {
	rng := seeded(1)
	return func() *graph.Graph {
		r.Reset()
		if err := r.Step(rng, steps); err != nil {
			t.Fatal(err)
		}
		return r.Graph()
	}
}

func TestOneStepIsUniform(t *testing.T) {
	weighted := new(graph.Builder).Build(6, []graph.Link{{U: 0, V: 1, Weight: 2}, {U: 2, V: 3, Weight: 3}, {U: 3, V: 4, Weight: 4}})
	graphs := map[string]*graph.Graph{
		"tree":            linking(7, 0, 1, 1, 2, 2, 3, 3, 4, 1, 5, 5, 6),
		"barbell":         linking(7, 0, 1, 1, 2, 0, 2, 2, 3, 3, 4, 4, 5, 5, 6, 4, 6),
		"pieces":          linking(10, 0, 1, 1, 2, 0, 2, 2, 3, 4, 5, 5, 6, 7, 8),
		"nearly complete": where(9, func(u, v int32) bool { return !(u == 0 && v < 3 || u == 3 && v == 4 || u == 5 && v == 6) }),
		"nearly a star":   star(30, 1, 2, 3, 4, 4, 5),
		"weighted":        weighted,
	}
	eachMethod(t, func(t *testing.T, method string, connected bool) {
		for what, g := range graphs {
			if method == "add" && g.Weighted() || method == "move" && g.Nodes() > 10 {
				continue
			}
			law := oneStep(method, connected, g)
			if len(law) == 0 {
				continue
			}
			checkLaw(t, what, law, afterSteps(t, load(t, method, connected, g), 1))
		}
	})
}

// A step is still uniform after earlier ones have reshaped the trees and joined components.
func TestLaterStepsAreUniform(t *testing.T) {
	g := linking(10, 0, 1, 1, 2, 0, 2, 2, 3, 4, 5, 5, 6, 7, 8)
	for _, method := range methods[:3] {
		for _, steps := range []int{2, 9} {
			r, rng := load(t, method, true, g), seeded(1)
			advance := func() {
				r.Reset()
				_ = r.Step(seeded(steps), steps) // a failure would show in the last step
				r.Reorder()
			}
			advance()
			checkLaw(t, method, oneStep(method, true, r.Graph()), func() *graph.Graph {
				advance()
				if err := r.Step(rng, 1); err != nil {
					t.Fatal(err)
				}
				return r.Graph()
			})
		}
	}
}

// Removals are planned all at once, and must still follow the law of one step after another.
func TestSuccessiveRemovalsAreUniform(t *testing.T) {
	g := linking(6, 0, 1, 1, 2, 0, 2, 2, 3, 3, 4, 4, 5, 0, 5, 1, 4)
	law := map[string]float64{}
	for first := range g.All() { // none of them is a bridge
		rest := slices.DeleteFunc(slices.Collect(g.All()), func(link graph.Link) bool { return link == first })
		for outcome, p := range oneStep("remove", true, new(graph.Builder).Build(g.Nodes(), rest)) {
			law[outcome] += p / float64(g.Links())
		}
	}
	checkLaw(t, "remove", law, afterSteps(t, load(t, "remove", true, g), 2))
}

// The graphs with these degrees differ in their number of legal swaps, and Mix must not favour any.
func TestMixIsUniform(t *testing.T) {
	g := linking(6, 0, 1, 0, 2, 0, 3, 1, 2, 1, 4, 3, 5)
	law := map[string]float64{}
	all := complete(6)
	for set := range 1 << all.Links() {
		k := -1
		h := where(6, func(_, _ int32) bool { k++; return set>>k&1 == 1 })
		same := true
		for node := range 6 {
			same = same && h.Degree(node) == g.Degree(node)
		}
		if same {
			law[name(h)] = 1
		}
	}
	for outcome := range law {
		law[outcome] /= float64(len(law))
	}
	rng := seeded(1)
	checkLaw(t, "Mix", law, func() *graph.Graph { return rewire.Mix(g, 200, rng) })
}
