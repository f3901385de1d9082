package read

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/threshold"
)

func TestCleaning(t *testing.T) {
	const (
		lopsided = "0,1\n2,0\n"
		gappy    = "0,1,2\n1,0,NaN\n2,3,0\n"
		signed   = "1,-4,2\n-4,1,3\n2,3,1\n"
		tied     = "0,1,3,0\n1,0,3,0\n3,3,0,9\n0,0,9,0\n"
	)
	strongest := func(links int) *threshold.Rule { return &threshold.Rule{Method: "strongest", Links: &links} }
	check(t, "a.csv", []textCase{
		{"an isolated node counts", "0,0,0\n0,0,1\n0,1,0\n", "3: 1-2", Options{}},
		{"asymmetric", lopsided, "!set symmetrize: max, mean or min", Options{}},
		{"mean", lopsided, "2: 0-1=1.5", Options{Symmetrize: "mean"}},
		{"max", lopsided, "2: 0-1=2", Options{Symmetrize: "max"}},
		{"min", lopsided, "2: 0-1", Options{Symmetrize: "min"}},
		{"rounding noise", "0,0.912345\n0.9123451,0\n", "2: 0-1=0.912345", Options{}},
		{"NaN", gappy, "!row 2, column 3 has no finite value", Options{}},
		{"missing comes before symmetrize", gappy, "3: 0-1 0-2=2 1-2=1.5", Options{Missing: "zero", Symmetrize: "mean"}},
		{"negative", signed, "!set negative: drop or abs", Options{}},
		{"drop", signed, "3: 0-2=2 1-2=3", Options{Negative: "drop"}},
		{"abs comes before the threshold", signed, "3: 0-1", Options{Negative: "abs", Threshold: strongest(1)}},
		{"a threshold may leave no negative", signed, "3: 0-2 1-2", Options{Threshold: strongest(2)}},
		{"binary hides no negative", signed, "!set negative", Options{Binary: new(true)}},
		{"kept weights", signed, "3: 0-2=2 1-2=3", Options{Threshold: strongest(2), Binary: new(false)}},
		{"binary", tied, "4: 0-1 0-2 1-2 2-3", Options{Binary: new(true)}},
		{"binary and dense", signed, "!complete graph", Options{Negative: "abs", Binary: new(true)}},
		{"binary and complete already", "0,1,1\n1,0,1\n1,1,0\n", "3: 0-1 0-2 1-2", Options{Binary: new(true)}},
		{"log1p", "0,1\n1,0\n", "2: 0-1=0.693147", Options{Transform: "log1p"}},
		{"by the largest", signed, "3: 0-1 0-2=0.5 1-2=0.75", Options{Negative: "abs", Transform: "max"}},
		{"by the sum", tied, "4: 0-1=0.0625 0-2=0.1875 1-2=0.1875 2-3=0.5625", Options{Transform: "sum"}},
		{"rank", tied, "4: 0-1 0-2=2.5 1-2=2.5 2-3=4", Options{Transform: "rank"}},
		{"all ones", strings.Repeat("1,1,1,1,1,1\n", 6), "6: 0-1 0-2 0-3 0-4 0-5 1-2 1-3 1-4 1-5",
			Options{Threshold: &threshold.Rule{Method: "mst", MeanDegree: new(3.0)}}},
	})
}

func TestValidate(t *testing.T) {
	for want, o := range map[string]Options{
		"":                                 {Format: "mat", Nodes: "labels.txt", Negative: "abs"},
		`!format: unknown format "grapml"`: {Format: "grapml"},
		`!symmetrize: unknown value "avg"`: {Symmetrize: "avg"},
		"!nodes: must be from 1":           {Nodes: "0"},
		"!transform: there are no weights": {Binary: new(true), Transform: "max"},
		"!threshold":                       {Threshold: &threshold.Rule{Method: "mst"}},
	} {
		expect(t, "", o.Validate(), want)
	}
}

func TestOrderOfLinesDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"%d", "%d00000000", "v%d"}).Draw(t, "name")
		var lines []string
		for range rapid.IntRange(1, 30).Draw(t, "links") {
			u, v := rapid.IntRange(0, 12).Draw(t, "u"), rapid.IntRange(0, 12).Draw(t, "v")
			lines = append(lines, fmt.Sprintf(name+" "+name+" %v", u, v, rapid.Float64Range(0.1, 9).Draw(t, "weight")))
		}
		read := func(lines []string) *cleaning {
			o := &Options{Format: "edgelist", Parallel: "sum", Symmetrize: "mean"}
			found, err := parse(&source{data: []byte(strings.Join(lines, "\n"))}, o)
			if err != nil {
				t.Fatal(err)
			}
			net, _ := found.load(0)
			c, _ := newCleaning(net, o)
			return c
		}
		a, b := read(lines), read(rapid.Permutation(lines).Draw(t, "shuffled"))
		if !slices.Equal(a.links, b.links) || !slices.Equal(a.labels, b.labels) || a.digest(a.pairs) != b.digest(b.pairs) {
			t.Fatalf("%v %v differs from %v %v", a.labels, a.links, b.labels, b.links)
		}
	})
}

func TestSortEntries(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, nodes := range []int32{2, 17, 512, 513, 100_000, graph.MaxNodes} {
		for _, count := range []int{100, 2 * cachedEntries} {
			entries := make([]graph.Link, count)
			for i := range entries {
				entries[i] = graph.Link{U: rng.Int32N(nodes), V: rng.Int32N(nodes), Weight: float64(i)}
			}
			want := slices.Clone(entries)
			slices.SortFunc(want, func(a, b graph.Link) int {
				return cmp.Or(cmp.Compare(pairKey(a), pairKey(b)), cmp.Compare(a.Weight, b.Weight))
			})
			if !slices.Equal(sortEntries(entries, int(nodes)), want) {
				t.Errorf("%d entries among %d nodes are out of order", count, nodes)
			}
		}
	}
}

func TestNumbersRoundAsStrconvDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		x := rng.NormFloat64() * math.Pow10(rng.IntN(36)-16)
		tie := fmt.Sprintf("%d.5", 1<<52+rng.Int64N(1<<52))
		for _, cell := range []string{fmt.Sprintf("%.*e", rng.IntN(21), x), fmt.Sprintf("%.*f", rng.IntN(21), x), tie, tie + "01"} {
			want, _ := strconv.ParseFloat(cell, 64)
			if got, _, ok := plainNumber(cell); !ok || got != want {
				t.Fatalf("%s gives %v", cell, got)
			}
		}
	}
}
