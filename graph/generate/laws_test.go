package generate

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/threshold"
)

func linked(g *graph.Graph, u, v int) bool { return slices.Contains(g.Neighbors(u), int32(v)) }

// checkShare fails if a count of successes is more than 4.5 standard deviations from its mean.
func checkShare(t *testing.T, what string, count, trials int, p float64) {
	t.Helper()
	if mean := p * float64(trials); math.Abs(float64(count)-mean) > 4.5*math.Sqrt(mean*(1-p)) {
		t.Errorf("%s: %d of %d, want about %.1f", what, count, trials, mean)
	}
}

func TestEachPairHasItsProbability(t *testing.T) {
	const draws = 4000
	block, p := []int{0, 0, 0, 1, 2, 2, 2}, [][]float64{{0.9, 0.2, 0}, {0.2, 1, 0.6}, {0, 0.6, 0.4}}
	constant := func(p float64) func(u, v int) float64 { return func(_, _ int) float64 { return p } }
	// Two uniform points lie within r ≤ 1 of each other with probability 2r − r² on a unit segment,
	// and πr² − 8r³/3 + r⁴/2 in a unit square.
	const r = 0.3
	for m, want := range map[Model]func(u, v int) float64{
		&ErdosRenyi{Nodes: 7, P: new(0.3)}:                   constant(0.3),
		&ErdosRenyi{Nodes: 9, Links: new(4)}:                 constant(4.0 / 36),
		&RandomGeometric{Nodes: 7, Radius: r, Dimensions: 1}: constant(2*r - r*r),
		&RandomGeometric{Nodes: 9, Radius: r, Dimensions: 2}: constant(math.Pi*r*r - 8*r*r*r/3 + r*r*r*r/2),
		&Configuration{Degrees: slices.Repeat([]int{2}, 7)}:  constant(2.0 / 6),
		&Configuration{Degrees: slices.Repeat([]int{4}, 7)}:  constant(4.0 / 6),
		&StochasticBlock{Sizes: []int{3, 1, 3}, P: p}:        func(u, v int) float64 { return p[block[u]][block[v]] },
		&StochasticBlock{Sizes: []int{3, 1, 3}, PIn: new(0.7), POut: new(0.1)}: func(u, v int) float64 {
			return map[bool]float64{true: 0.7, false: 0.1}[block[u] == block[v]]
		},
	} {
		nodes, _ := m.Size()
		counts := make([]int, nodes*nodes)
		for seed := range draws {
			for link := range draw(t, m, Options{}, seed).All() {
				counts[int(link.U)*nodes+int(link.V)]++
			}
		}
		for v := range nodes {
			for u := range v {
				checkShare(t, fmt.Sprintf("%T, pair %d-%d", m, u, v), counts[u*nodes+v], draws, want(u, v))
			}
		}
	}
}

// In the limit, a share 2m(m+1) / (k(k+1)(k+2)) of the nodes have degree k.
func TestBarabasiAlbertDegrees(t *testing.T) {
	const nodes, m = 50_000, 3
	counts := map[int]int{}
	for _, degree := range degrees(draw(t, &BarabasiAlbert{Nodes: nodes, Attach: m}, Options{}, 1)) {
		counts[degree]++
	}
	for k := m; k < 30; k++ {
		checkShare(t, fmt.Sprint("degree ", k), counts[k], nodes, 2*m*(m+1)/float64(k*(k+1)*(k+2)))
	}
}

func TestWattsStrogatzRewiresItsShare(t *testing.T) {
	const nodes, side = 20_000, 3
	for _, beta := range []float64{0, 0.2} {
		g, moved := draw(t, &WattsStrogatz{Nodes: nodes, Neighbors: 2 * side, Beta: beta}, Options{}, 1), 0
		for u := range nodes {
			for distance := 1; distance <= side; distance++ {
				if !linked(g, u, (u+distance)%nodes) {
					moved++
				}
			}
		}
		checkShare(t, "rewired links", moved, nodes*side, beta)
		if least := slices.Min(degrees(g)); least < side {
			t.Errorf("a node has %d links, though it keeps %d", least, side)
		}
	}
}

func TestGeometricCellsMissNoPair(t *testing.T) {
	for seed, m := range []RandomGeometric{{300, 0.01, 1}, {300, 0.1, 2}, {300, 0.02, 2}, {300, 0.21, 3}, {300, 0.3, 6}, {300, 0.6, 4}, {2, 0.3, 2}} {
		g, rng, points := draw(t, &m, Options{}, seed), seeded(seed), make([][]float64, m.Nodes)
		for v := range points {
			for range m.Dimensions {
				points[v] = append(points[v], rng.Float64())
			}
			for u := range v {
				if linked(g, u, v) != (floats.Distance(points[u], points[v], 2) <= m.Radius) {
					t.Fatalf("%+v: pair %d-%d is wrong", m, u, v)
				}
			}
		}
	}
}

// Every sequence of five degrees is either that of some graph, and then drawn exactly, or refused.
func TestConfigurationAcceptsExactlyTheGraphicalDegrees(t *testing.T) {
	const nodes = 5
	graphical := map[[nodes]int]bool{}
	for set := range 1 << pairs(nodes) {
		var sequence [nodes]int
		for v := range nodes {
			for u := range v {
				sequence[u] += set >> (pairs(v) + u) & 1
				sequence[v] += set >> (pairs(v) + u) & 1
			}
		}
		graphical[sequence] = true
	}
	for code := range 5 * 5 * 5 * 5 * 5 {
		sequence := [nodes]int{code % 5, code / 5 % 5, code / 25 % 5, code / 125 % 5, code / 625}
		g, err := Graph(&Configuration{Degrees: sequence[:]}, Options{}, seeded(code))
		if (err == nil) != graphical[sequence] || err == nil && !slices.Equal(degrees(g), sequence[:]) {
			t.Fatalf("%v: got %v", sequence, err)
		}
	}
}

// A random d-regular graph has about (d−1)³/6 triangles however large it is; an unmixed one has far more.
func TestConfigurationIsMixed(t *testing.T) {
	const d = 10
	g, corners := draw(t, &Configuration{Degrees: slices.Repeat([]int{d}, 3000)}, Options{}, 1), 0
	for link := range g.All() {
		for _, w := range g.Neighbors(int(link.U)) {
			if linked(g, int(link.V), int(w)) {
				corners++
			}
		}
	}
	checkShare(t, "triangles", corners/3, 1e6, (d-1)*(d-1)*(d-1)/6e6)

	hubs := degrees(draw(t, &BarabasiAlbert{Nodes: 3000, Attach: 5}, Options{}, 1))
	if !slices.Equal(degrees(draw(t, &Configuration{Degrees: hubs}, Options{}, 1)), hubs) {
		t.Error("heavy-tailed degrees were not kept")
	}
}

func TestConnectome(t *testing.T) {
	const nodes, noise = 100, 0.3
	shape := slices.Collect(draw(t, &Connectome{Nodes: nodes}, Options{}, 1).All())
	subject := slices.Collect(draw(t, &Connectome{Nodes: nodes, Noise: noise}, Options{}, 2).All())
	var distances, deviations []float64
	for i, link := range shape {
		distances = append(distances, -0.5*math.Log(link.Weight))
		deviations = append(deviations, math.Log(subject[i].Weight/link.Weight))
	}
	// Two uniform points on the unit sphere are 4/3 apart on average.
	if mean := stat.Mean(distances, nil); math.Abs(mean-4.0/3) > 0.02 {
		t.Errorf("the mean distance is %v", mean)
	}
	if mean, sd := stat.MeanStdDev(deviations, nil); math.Abs(mean) > 0.02 || math.Abs(sd-noise) > 0.02 {
		t.Errorf("log weights deviate by %v ± %v", mean, sd)
	}

	rule := &threshold.Rule{Method: threshold.MST, MeanDegree: new(3.0)}
	plain := draw(t, &Connectome{Nodes: nodes, Noise: noise, Threshold: rule}, Options{}, 1)
	hubbed := draw(t, &Connectome{Nodes: nodes, Hubs: 2, Noise: noise, Threshold: rule}, Options{}, 1)
	if hubbed.Weighted() || !connected(hubbed) || min(hubbed.Degree(25), hubbed.Degree(75)) <= slices.Max(degrees(plain)) {
		t.Errorf("the hubs have degrees %d and %d; without hubs the highest is %d", hubbed.Degree(25), hubbed.Degree(75), slices.Max(degrees(plain)))
	}
}
