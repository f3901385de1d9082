package formula

import (
	"math"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/measure"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/metrics"
)

func graphFunctions() []*function {
	whole := func(signature, summary string, weights weightUse, cost costModel, f func(*metrics.Prepared) float64) *function {
		return &function{signature: signature, summary: summary, result: number, weights: weights, cost: cost,
			eval: func(c *call) { c.setNumber(f(c.args[0].graph)) }}
	}
	eachNode := func(signature, summary string, weights weightUse, cost costModel, f func(*metrics.Prepared, []float64)) *function {
		return &function{signature: signature, summary: summary, result: vector, order: perNode, weights: weights, cost: cost,
			eval: func(c *call) { f(c.args[0].graph, c.setVector(c.nodes())) }}
	}
	local := func(signature, summary string, weights weightUse, f func(*graph.Graph, int) float64) *function {
		return eachNode(signature, summary, weights, nil, func(p *metrics.Prepared, out []float64) {
			for node := range out {
				out[node] = f(p.Graph, node)
			}
		})
	}
	matrixOf := func(signature, summary string, op metrics.Operator) *function {
		return &function{signature: signature, summary: summary, result: matrix, order: perNode, weights: weightsRead, operator: op, eval: fillOperator}
	}
	return []*function{
		whole("nodes(g)", "The number of nodes.", weightsMoot, nil, func(p *metrics.Prepared) float64 { return float64(p.Graph.Nodes()) }),
		whole("links(g)", "The number of links.", weightsMoot, nil, func(p *metrics.Prepared) float64 { return float64(p.Graph.Links()) }),
		whole("density(g)", "The share of the pairs of nodes that are linked.", weightsMoot, nil, density),
		whole("components(g)", "The number of connected components.", weightsMoot, nil, func(p *metrics.Prepared) float64 { return float64(p.Components().Count()) }),
		whole("transitivity(g)", "The share of the paths of two links that a third closes.", weightsIgnored, sweeps(5), transitivity),
		whole("assortativity(g)", "The correlation between the degrees at the ends of a link.", weightsIgnored, nil, func(p *metrics.Prepared) float64 { return measure.Assortativity(p.Graph) }).
			notFor("a graph whose linked nodes all have one degree", "guard it with a condition on sd(degree(g))"),
		whole("efficiency(g)", "The mean of 1/hops over all pairs of nodes: the global efficiency.", weightsIgnored, allPairs, func(p *metrics.Prepared) float64 { return must(reaches, p).Efficiency }),

		eachNode("degree(g)", "Each node's number of links.", weightsCounted, nil, degrees),
		local("strength(g)", "The sum of the weights at each node.", weightsRead, (*graph.Graph).Strength),
		local("neighbor_degree(g)", "The mean degree of each node's neighbours; 0 without any.", weightsIgnored, neighborDegree),
		eachNode("triangles(g)", "The number of triangles at each node.", weightsIgnored, sweeps(5), func(p *metrics.Prepared, out []float64) { convert(out, must(triangles, p).AtNode) }),
		eachNode("clustering(g)", "Each node's clustering coefficient; 0 below degree 2.", weightsIgnored, sweeps(5), func(p *metrics.Prepared, out []float64) { copy(out, must(triangles, p).Clustering) }),
		eachNode("core(g)", "Each node's core number.", weightsIgnored, sweeps(3), func(p *metrics.Prepared, out []float64) { convert(out, must(cores, p).Core) }),
		eachNode("betweenness(g)", "The share of the shortest paths between other nodes that pass through each node, from 0 to 1.", weightsIgnored, allPairs, func(p *metrics.Prepared, out []float64) { copy(out, must(brokerage, p).OfNode) }),
		eachNode("closeness(g)", "1 over the mean hops to the nodes that each node reaches, times the share of the others that it reaches.", weightsIgnored, allPairs, func(p *metrics.Prepared, out []float64) { copy(out, must(reaches, p).Closeness) }),
		eachNode("eccentricity(g)", "The most hops from each node to one that it reaches.", weightsIgnored, allPairs, func(p *metrics.Prepared, out []float64) { convert(out, must(reaches, p).Eccentricity) }),
		{signature: "pagerank(g, damping?)", summary: "PageRank, which sums to 1; the damping is 0.85 unless given, and at most 0.99.",
			result: vector, order: perNode, weights: weightsRead, cost: sweeps(150), eval: pageRank},
		{signature: "eigenvector_centrality(g)", summary: "The leading eigenvector of the adjacency matrix, of length 1; a disconnected graph is refused.",
			result: vector, order: perNode, weights: weightsRead, cost: cubic, squares: 2, eval: eigenvectorCentrality},

		{signature: "weights(g)", summary: "The weights of the links, ascending.", result: vector, weights: weightsRead, cost: sweeps(10), eval: sortedWeights},
		{signature: "component_sizes(g)", summary: "The sizes of the connected components, ascending.", result: vector, eval: componentSizes},

		matrixOf("adjacency(g)", "The matrix A of the weights.", metrics.Adjacency),
		matrixOf("laplacian(g)", "L = D − A, with the strengths in the diagonal matrix D.", metrics.Laplacian),
		matrixOf("normalized_laplacian(g)", "D^(−1/2) L D^(−1/2), with a row of zeros for an isolated node.", metrics.Normalized),
		(&function{signature: "shortest_paths(g)", summary: "The hops between each two nodes; inf where there is no path.",
			result: matrix, order: perNode, weights: weightsIgnored, cost: allPairs, eval: shortestPaths}).
			notFor("a disconnected graph", "drop the pairs that have no path with finite(x), or cap them with min(x, n)"),

		{signature: "binary(g)", summary: "The graph with every weight 1.", result: network, eval: dropWeights},
	}
}

func (f *function) notFor(graphs, remedy string) *function {
	f.undefinedFor = graphs
	return f.withRemedy(remedy)
}

// The measures that a graph keeps, since several functions read each or its storage is worth reusing.
var (
	triangles = featureOf((*measure.Triangles).Find)
	cores     = featureOf((*measure.Cores).Find)
	reaches   = featureOf((*measure.Reach).Find)
	brokerage = featureOf((*measure.Betweenness).Find)
	binarized = featureOf((*binaryGraph).build)
)

func featureOf[T any](find func(*T, *graph.Graph)) *metrics.Feature[struct{}, T] {
	return metrics.NewFeature(func(p *metrics.Prepared, into *T) error {
		find(into, p.Graph)
		return nil
	})
}

func must[T any](feature *metrics.Feature[struct{}, T], p *metrics.Prepared) *T {
	found, err := feature.Of(p)
	check(err)
	return found
}

func convert[T int32 | int64](out []float64, counts []T) {
	for i, count := range counts {
		out[i] = float64(count)
	}
}

func (c *call) graph() *graph.Graph { return c.args[0].graph.Graph }

func (c *call) nodes() int { return c.graph().Nodes() }

func density(p *metrics.Prepared) float64 {
	n := float64(p.Graph.Nodes())
	return 2 * float64(p.Graph.Links()) / (n * (n - 1))
}

func transitivity(p *metrics.Prepared) float64 {
	var closed, paths int64
	for node, count := range must(triangles, p).AtNode {
		degree := int64(p.Graph.Degree(node))
		closed, paths = closed+count, paths+degree*(degree-1)/2
	}
	return float64(closed) / float64(max(1, paths))
}

func degrees(p *metrics.Prepared, out []float64) {
	offsets, _, _ := p.Graph.Rows()
	for node := range out {
		out[node] = float64(offsets[node+1] - offsets[node])
	}
}

func neighborDegree(g *graph.Graph, node int) float64 {
	total := 0
	for _, other := range g.Neighbors(node) {
		total += g.Degree(int(other))
	}
	return float64(total) / float64(max(1, g.Degree(node)))
}

func pageRank(c *call) {
	damping := c.optional(1, 0.85)
	if damping < 0 || damping > 0.99 {
		fail("pagerank needs a damping from 0 to 0.99, not %g", damping)
	}
	var ranks measure.PageRank
	ranks.Find(c.graph(), damping)
	c.setEntries(ranks.OfNode)
}

// fillOperator lends the result's storage to the matrix, whose rows are likewise end to end.
func fillOperator(c *call) {
	c.term.operator.Fill(&linalg.Matrix{Data: c.setMatrix(c.nodes(), c.nodes())}, c.graph())
}

// spectrumOf stands in for the eigenvalues of one of a graph's own matrices, which the built-in
// metrics share and whose zeros are exact.
func spectrumOf(op metrics.Operator) *function {
	return &function{
		signature: "spectrum of " + string(op), name: "eigenvalues", result: vector, weights: weightsRead, cost: cubic, squares: 1,
		eval: func(c *call) {
			c.reserveSquare()
			values, err := metrics.Eigenvalues.For(c.args[0].graph, op)
			check(err)
			c.setEntries(*values)
		},
	}
}

// reserveSquare applies the limit on a value's size to a graph's matrix that is only working space.
func (c *call) reserveSquare() { requireEntries(c.nodes(), c.nodes()) }

func eigenvectorCentrality(c *call) {
	if count := c.args[0].graph.Components().Count(); count > 1 {
		refuse("a disconnected graph (%d components) in eigenvector_centrality; pagerank takes any graph", count)
	}
	c.reserveSquare()
	m := &c.frame.dense[0]
	metrics.Adjacency.Fill(m, c.graph())
	out := c.setVector(m.Rows)
	check(linalg.SymmetricEigen(m, out))
	for i, entry := range m.Row(m.Rows - 1) {
		out[i] = math.Abs(entry)
	}
}

func sortedWeights(c *call) {
	out := c.setVector(c.graph().Links())[:0]
	for link := range c.graph().All() {
		out = append(out, link.Weight)
	}
	slices.Sort(out)
}

func componentSizes(c *call) {
	sizes := c.args[0].graph.Components().Sizes
	convert(c.setVector(len(sizes)), sizes)
	slices.Sort(c.out.data)
}

func shortestPaths(c *call) {
	c.setMatrix(c.nodes(), c.nodes())
	var search measure.Search
	for source := range c.nodes() {
		search.From(c.graph(), source)
		row := c.out.row(source)
		fill(row, math.Inf(1))
		for _, node := range search.Order {
			row[node] = float64(search.Hops[node])
		}
	}
}

type binaryGraph struct {
	prepared metrics.Prepared
	builder  graph.Builder
	links    []graph.Link
}

// build drops the labels too: where they matter, the graphs have been aligned by now.
func (b *binaryGraph) build(g *graph.Graph) {
	b.links = b.links[:0]
	for link := range g.All() {
		b.links = append(b.links, graph.Link{U: link.U, V: link.V, Weight: 1})
	}
	b.prepared.Reset(b.builder.Build(g.Nodes(), b.links))
}

func dropWeights(c *call) {
	if c.out.graph = c.args[0].graph; c.graph().Weighted() {
		c.out.graph = &must(binarized, c.args[0].graph).prepared
	}
}
