package rewire_test

import (
	"crypto/sha256"
	"fmt"
	"log"
	"math/rand/v2"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/rewire"
)

// Cached results depend on these graphs. If a change moves the value, raise Version and add its digest.
func TestVersionPinsTheGraphs(t *testing.T) {
	digests := map[int]string{1: "c2243bbc2e2559d2"}
	graphs := []*graph.Graph{
		where(60, func(u, v int32) bool { return u == v/3 || u*v%97 == 1 }),
		where(1500, func(u, v int32) bool { return u == v/2 && v%50 != 0 || v == u+700 && u%9 == 0 }),
		where(30, func(u, v int32) bool { return u*v%59 != 1 }),
	}
	hash := sha256.New()
	for _, g := range graphs {
		for _, method := range methods {
			for _, connected := range []bool{true, false} {
				r, rng := load(t, method, connected, g), seeded(1)
				for _, steps := range []int{5, 40, 2 * g.Links()} {
					err := r.Step(rng, steps)
					fmt.Fprintln(hash, r.Graph().Digest(), err != nil)
					r.Reorder()
				}
			}
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != digests[rewire.Version] {
		t.Errorf("version %d gives %s, not %s", rewire.Version, got, digests[rewire.Version])
	}
}

func Example() {
	square, err := graph.New(4, []graph.Link{{U: 0, V: 1, Weight: 1}, {U: 1, V: 2, Weight: 1}, {U: 2, V: 3, Weight: 1}, {U: 0, V: 3, Weight: 1}})
	if err != nil {
		log.Fatal(err)
	}
	r, err := rewire.New("remove", true)
	if err != nil {
		log.Fatal(err)
	}
	r.Load(square)
	rng := rand.New(rand.NewPCG(1, 2))
	fmt.Println(r.Step(rng, 1), r.Graph().Links())
	fmt.Println(r.Step(rng, 1))
	// Output:
	// <nil> 3
	// no legal step: with 1 removed, each of the 3 links left is a bridge; take fewer steps or set connected to false
}
