package formula_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
)

const degreeShift = "norm(sort(degree(a)) - sort(degree(b)), 1)"

func TestLanguage(t *testing.T) {
	doubling := "let x = links(a); " + strings.Repeat("let x = x + x; ", 100) + "x"
	for source, want := range map[string]float64{ // a is a path and b a star, each of 4 nodes
		degreeShift:                2,
		"links(a) / 2 + 0.25":      1.75,
		"-2 ^ 2 + 2 ** -1 + 7 % 4": -0.5,
		"links(b) - 5":             -2,
		"1 < links(a) <= 3":        1,
		"sum(degree(b) >= 2 or not (degree(a) > 1))": 2,
		"if links(a) != 3 { 1 } else { 2 }":          2,
		"links(a) == 3 || degree(a)[99] > 0":         1,
		"links(a) > 3 && degree(a)[99] > 0":          0,
		"links(a) == 3 && 5":                         1,
		"b | degree() | max()":                       3,
		"max(1, links(a), 2) + min(5, 4, links(b))":  6,
		"let a = b; max(degree(a))":                  3,
		"histogram(degree(a))[7]":                    0,
		"sum(adjacency(b) * [0, 1, 2, 3])":           6,
		"norm(degree(a) * 1e200) / 1e200":            math.Sqrt(10),
		"1 - correlation(degree(a), degree(a))":      0,
		doubling:                                     3 * math.Pow(2, 100),

		"let d = shortest_paths(b); sum(where(d > 0, 1 / d, 0))":                 9,
		"sum(0..3, abs(degree(a)[#] - degree(b)[#]))":                            4,
		"sum(1..links(a), let i = #; sum(1..i, i * #))":                          25,
		"let squares = map(degree(a), # ^ 2); sum(1..2, sum(squares) * #)":       30,
		"(links(a) > 9 ? sum(1..3, sum(1..2, 1)) : 0) + sum(1..4, sum(1..2, 1))": 8,
	} {
		if got, err := metrics.Distance(compile(t, source), path4, star4); err != nil || math.Abs(got-want) > 1e-14*math.Abs(want) {
			t.Errorf("%.70s = %v, %v; want %v", source, got, err, want)
		}
	}
}

func TestFormulasMatchBuiltins(t *testing.T) {
	for _, c := range []struct {
		source, builtin   string
		weighted, unequal bool
	}{
		{"norm(adjacency(a) - adjacency(b))", "euclidean(a, b)", true, false},
		{"norm(expm(-laplacian(a)) - expm(-laplacian(b)))", "diffusion(a, b, {t: 1})", true, false},
		{"let t = 0.25; norm(expm(-t * laplacian(a)) - expm(-t * laplacian(b)))", "diffusion(a, b, {t: 0.25})", true, false},
		{"norm(eigenvalues(laplacian(a)) - eigenvalues(laplacian(b)))", "spectral(a, b)", true, false},
		{"norm(eigenvalues(adjacency(a))[-3:] - eigenvalues(adjacency(b))[-3:], 1)", `spectral(a, b, {matrix: "adjacency", k: 3, p: 1})`, true, false},
		{"let n = max(nodes(a), nodes(b)); norm(sort(pad(eigenvalues(laplacian(a)), n)) - sort(pad(eigenvalues(laplacian(b)), n)))", "spectral(a, b)", true, true},
		{"jensen_shannon(histogram(degree(a)), histogram(degree(b)))", "degree_jsd(a, b)", false, true},
	} {
		written, builtin := compile(t, c.source), compile(t, c.builtin)
		rng := rand.New(rand.NewPCG(1, 2))
		for _, n := range []int{5, 12, 33, 148} {
			a, b := randomGraph(rng, n, n*3/2, c.weighted), randomGraph(rng, n, n-1-n/5, false)
			if c.unequal {
				b = randomGraph(rng, n+2, 2*n, false)
			}
			got, err := metrics.Distance(written, a, b)
			want, wantErr := metrics.Distance(builtin, a, b)
			if err != nil || wantErr != nil || want == 0 || math.Abs(got-want) > 1e-9 {
				t.Errorf("%s at %d nodes = %v, %v; %s = %v, %v", c.source, n, got, err, c.builtin, want, wantErr)
			}
		}
	}
}

// A matrix with negative entries off its diagonal takes the route through eigenvectors, and flipping
// the signs of alternate rows and columns makes one with the same exponential, up to those signs.
func TestRoutesToTheExponentialAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for _, argument := range []string{"adjacency(a)", "-3 * laplacian(a)", "-normalized_laplacian(a)", "adjacency(a) - diag(strength(b))", "0 * adjacency(a)"} {
		m := compile(t, "let M = "+argument+"; let s = (-1) ^ (1..nodes(a)); let S = outer(s, s); norm(expm(M) - S * expm(S * M)) / norm(expm(M))")
		for _, n := range []int{6, 70, 200} {
			if gap, err := metrics.Distance(m, randomGraph(rng, n, n+2, true), randomGraph(rng, n, n, true)); err != nil || gap > 1e-12 {
				t.Errorf("expm(%s) at %d nodes: the routes differ by %v, %v", argument, n, gap, err)
			}
		}
	}
}

func TestEveryBuiltinCanBeCalled(t *testing.T) {
	for _, entry := range metrics.Builtins.Entries() {
		m := compile(t, entry.Name+"(a, b)")
		got, err := metrics.Distance(m, path4, star4)
		if want, _ := metrics.Distance(entry.New(), path4, star4); err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", entry.Name, got, err, want)
		}
		traits, want := m.Traits(), entry.New().Traits()
		traits.Name, traits.Source, traits.Version = want.Name, want.Source, want.Version
		if traits != want {
			t.Errorf("%s has traits %+v; want %+v", entry.Name, traits, want)
		}
	}
}

func TestBuiltinsTakeParameters(t *testing.T) {
	m := compile(t, "schieber(a, b, {weights: [1, 0, 1 / 2]})")
	got, err := metrics.Distance(m, path4, star4)
	if want, _ := metrics.Distance(&metrics.Schieber{Weights: []float64{1, 0, 0.5}}, path4, star4); err != nil || got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestTraitsFollowFromTheFormula(t *testing.T) {
	for source, want := range map[string]string{
		degreeShift:                   "unequal",
		"abs(links(a) - links(b))":    "weights unequal",
		"norm(degree(a) - degree(b))": "same",
		"norm(strength(a) / degree(a) - strength(b) / degree(b))":     "same weights",
		"spearman(betweenness(a), betweenness(b))":                    "same",
		"trace(matmul(laplacian(a), laplacian(b)))":                   "same weights",
		"sum(eigenvalues(laplacian(a) + laplacian(b)))":               "same weights",
		"sum(eigenvalues(-laplacian(a)) - eigenvalues(laplacian(b)))": "weights unequal",
		"strength(a)[0] - strength(b)[0]":                             "same weights unequal",
		"max(concat(strength(a), strength(b)))":                       "weights unequal",
		"ks(clustering(a), strength(b))":                              "unequal",
		"ks(clustering(binary(a)), clustering(binary(b)))":            "weights unequal",
		"hamming(binary(a), binary(b))":                               "same weights",
		"nodes(a) == nodes(b) ? euclidean(a, b) : 1":                  "same weights unequal",
	} {
		traits := compile(t, source).Traits()
		if traits.SameNodes != strings.Contains(want, "same") || traits.Weights != strings.Contains(want, "weights") || traits.UnequalSizes != strings.Contains(want, "unequal") {
			t.Errorf("%s has traits %+v; want %s", source, traits, want)
		}
	}
}

func TestListingNodesInAnotherOrderChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, source := range []string{
		"norm(strength(a) - strength(b))",
		"1 - correlation(upper(adjacency(a)), upper(adjacency(b)))",
		"sum(strength(a)[:3]) - sum(strength(b)[:3])",
		"sum(strength(a), # * strength(b)[#index])",
		"norm(closeness(binary(a)) - closeness(binary(b))) + hamming(binary(b), binary(a))",
		"wasserstein(pagerank(a), betweenness(binary(b)))",
		"ks(eigenvalues(laplacian(binary(b))), [1, 2])",
		"sum(rank(pagerank(binary(b))) ^ 2)",
	} {
		m := compile(t, source)
		for range 10 {
			a, b := labelled(t, randomGraph(rng, 12, 20, true), "n"), labelled(t, randomGraph(rng, 12, 18, true), "n")
			want, _ := metrics.Distance(m, a, b)
			if got, err := metrics.Distance(m, a, b.Permute(rng.Perm(12))); err != nil || math.Abs(got-want) > 1e-12 {
				t.Fatalf("%s = %v, %v; want %v", source, got, err, want)
			}
		}
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		source  string
		a, b    *graph.Graph
		refusal bool
		want    string
	}{
		{degreeShift, path4, path6, true, `unequal size (4 entries and 6 entries) in "-"`},
		{degreeShift, path4, heavy4, true, "a weighted graph"},
		{"norm(degree(a) - degree(b))", path4, path6, true, "4 and 6 nodes"},
		{"norm(degree(a) - degree(b))", labelled(t, path4, "x"), labelled(t, path4, "y"), true, "different nodes"},
		{"norm(pad(degree(a), 6) - pad(degree(b), 6))", labelled(t, path4, "x"), labelled(t, path6, "x"), true, "pair by position"},
		{"norm(cumsum(histogram(degree(a))) - cumsum(histogram(degree(b))))", path4, star4, true, "unequal size"},
		{"norm((histogram(degree(a)) + 1) - histogram(degree(b)))", path4, star4, true, "unequal size"},
		{"norm(shortest_paths(a) - shortest_paths(b))", path4, halves4, true, "a disconnected graph, for which shortest_paths gives +Inf"},
		{"max(eigenvector_centrality(b))", path4, halves4, true, "a disconnected graph"},
		{"trace(inverse(laplacian(a)))", path4, path4, true, "a singular matrix"},
		{"correlation(pagerank(a), pagerank(b))", path4, cycle4, true, "entries that are all equal"},
		{"assortativity(b)", path4, cycle4, true, "all have one degree"},
		{"mean(filter(degree(a), # > 5))", path4, path4, true, "an empty vector in mean"},
		{"degree(a)[4]", path4, path4, true, "the index 4 among 4 entries"},
		{"max(histogram(degree(b), 2, 0, 2))", path4, star4, true, "the entry 3 in a histogram"},
		{"max(histogram(closeness(a)))", path4, path4, false, "give bins"},
		{"(links(a) - links(b)) / (nodes(a) - nodes(b))", path4, star4, false, `"/" gave NaN`},
		{"max(2 * log(clustering(a)) + 1)", path4, path4, false, `"log" gave -Inf`},
		{"sqrt(-links(a)) > 1 ? 1 : 0", path4, path4, false, `"sqrt" gave NaN`},
		{"count(degree(a), sqrt(# - 2) > 0)", path4, path4, false, `"sqrt" gave NaN`},
		{"inf", path4, path4, false, "not a distance"},
		{"jensen_shannon(-degree(a) + 1.9, degree(b))", path4, path4, false, "takes counts or probabilities"},
		{"sum(1..100000, sum(1..100000, # * links(a)))", path4, path4, false, "limit on work"},
		{"sum(1..100000, sum(# * (1..100000) * links(a)))", path4, path4, false, "limit on work"},
		{"reduce(1..100000, #acc + trace(expm(identity(25 * nodes(a)) / #)), 0)", path4, path4, false, "limit on work"},
		{"sum(1..(nodes(a) * 50000000))", path4, path4, false, "limit on memory"},
		{"sum(reduce(1..60, concat(#acc, #acc), degree(a)))", path4, path4, false, "limit on memory"},
	} {
		_, err := metrics.Distance(compile(t, c.source), c.a, c.b)
		if _, refused := errors.AsType[*metrics.Refusal](err); err == nil || refused != c.refusal || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v; want %q, as a refusal: %t", c.source, err, c.want, c.refusal)
		}
	}
}

// A Prepared whose graph is swapped without Reset shows which values were kept.
func TestEachGraphIsWorkedOutOnce(t *testing.T) {
	a, b := metrics.Prepare(path4), metrics.Prepare(star4)
	m := compile(t, "max(degree(a)) - max(degree(b))")
	expect := func(m metrics.Metric, x, y *metrics.Prepared, want float64) {
		t.Helper()
		if got, err := metrics.Compare(m, x, y, metrics.ReuseBoth); err != nil || got != want {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	expect(m, a, b, -1)
	a.Graph, b.Graph = halves4, halves4
	expect(m, a, b, -1)
	expect(m, b, a, 1)
	expect(compile(t, "sum(degree(b))"), a, b, 6)
	b.Reset(halves4)
	expect(m, a, b, 1)
}

func TestSharingGraphsAndStorageChangesNoBits(t *testing.T) {
	m := compile(t, "let p = pinv(laplacian(a)); norm(p - pinv(laplacian(b))) * trace(p) + sum(1..3, ks(# * closeness(a), core(b)))")
	rng := rand.New(rand.NewPCG(5, 6))
	var prepared []*metrics.Prepared
	for range 6 {
		prepared = append(prepared, metrics.Prepare(randomGraph(rng, 15, 25, false)))
	}
	var workers sync.WaitGroup
	for _, a := range prepared {
		workers.Go(func() {
			var stream metrics.Prepared
			for _, b := range prepared {
				stream.Reset(b.Graph)
				want, err := metrics.Distance(m, a.Graph, b.Graph)
				shared, _ := metrics.Compare(m, a, b, metrics.ReuseBoth)
				if streamed, _ := metrics.Compare(m, a, &stream, metrics.ReuseFirst); err != nil || shared != want || streamed != want {
					t.Errorf("got %v and %v; want %v, %v", shared, streamed, want, err)
				}
			}
		})
	}
	workers.Wait()
}

func TestCostCountsDenseMatrices(t *testing.T) {
	size := metrics.Size{Nodes: 10_000, Links: 30_000}
	const square = 8e8
	if cost := compile(t, degreeShift).Cost(size, metrics.ReuseFirst); cost.KeptBytes+cost.WorkBytes > square/100 {
		t.Errorf("degrees cost %+v", cost)
	}
	heat := compile(t, "norm(expm(-laplacian(a)) - expm(-laplacian(b)))")
	first, matrix := heat.Cost(size, metrics.ReuseFirst), heat.Cost(size, metrics.ReuseBoth)
	if first.KeptBytes != square || first.WorkBytes < 3*square || matrix.PairSeconds > first.PairSeconds/100 {
		t.Errorf("heat kernels cost %+v in a profile and %+v in a matrix", first, matrix)
	}
}

// BenchmarkProfile times a pair whose first graph is prepared and whose second is new.
func BenchmarkProfile(b *testing.B) {
	for _, c := range [][2]string{
		{"degree", degreeShift},
		{"degree_jsd", "jensen_shannon(histogram(degree(a)), histogram(degree(b)))"},
		{"euclidean", "norm(adjacency(a) - adjacency(b))"},
		{"betweenness", "wasserstein(betweenness(a), betweenness(b))"},
		{"closeness", "norm(closeness(a) - closeness(b))"},
		{"pagerank", "1 - spearman(pagerank(a), pagerank(b))"},
		{"heat", "norm(expm(-laplacian(a)) - expm(-laplacian(b)))"},
	} {
		for _, n := range []int{148, 1480} {
			b.Run(fmt.Sprintf("%s/%d", c[0], n), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(7, 8))
				m, original := compile(b, c[1]), metrics.Prepare(randomGraph(rng, n, n*3/2, false))
				others := make([]*graph.Graph, 64)
				for i := range others {
					others[i] = randomGraph(rng, n, n*3/2, false)
				}
				var other metrics.Prepared
				measure := func(i int) {
					other.Reset(others[i%len(others)])
					if _, err := metrics.Compare(m, original, &other, metrics.ReuseFirst); err != nil {
						b.Fatal(err)
					}
				}
				measure(0)
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					measure(i)
				}
			})
		}
	}
}
