package read

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/runexp/runexp/graph"
)

// roundingNoise is how far the halves of a symmetric matrix may differ, as a share of the largest
// weight. It admits single precision and six printed digits.
const roundingNoise = 1e-6

// A cleaning is a network on its way through the steps of Options. A step that lacks its option
// notes a question and carries on as best it can, so that all questions come at once and
// Inspect can still count the links.
type cleaning struct {
	*network
	options  *Options
	stored   [32]byte
	links    []graph.Link // ordered by U < V, and not zero
	open     []*question
	mirrored bool
}

func clean(net *network, o *Options) (*cleaning, error) {
	if net.nodes == 0 {
		return nil, errors.New("the graph has no nodes")
	}
	if err := checkSize(net.nodes, len(net.entries)/2); err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(net.labels, func(label string) bool { return !utf8.ValidString(label) }); at >= 0 {
		return nil, fmt.Errorf("the label %.40q is not UTF-8; save the file as UTF-8", net.labels[at])
	}
	c := &cleaning{network: net, options: o}
	pairs := c.pairs()
	c.stored = net.digest(pairs)
	c.fillMissing(pairs)
	c.mirrorTriangle(pairs)
	c.symmetrize(pairs)
	c.applyNegative()
	if o.Threshold != nil {
		var err error
		if c.links, err = o.Threshold.Apply(net.nodes, c.links); err != nil {
			return nil, fmt.Errorf("threshold: %w", err)
		}
	}
	c.refuseNegative()
	if o.binary() {
		return c, c.dropWeights()
	}
	if len(c.open) == 0 {
		c.transform()
	}
	for _, link := range c.links {
		if missing(link.Weight) || link.Weight == 0 {
			return nil, fmt.Errorf("the weight of %s comes out too large or too small to represent", c.place(link.U, link.V))
		}
	}
	return c, nil
}

func (c *cleaning) ask(key string, choices []string, format string, args ...any) {
	c.open = append(c.open, ask(key, choices, format, args...))
}

func (c *cleaning) pairs() []pair {
	if c.dense != nil {
		return c.densePairs()
	}
	combine := func(a, b float64) float64 { return a + b }
	if c.options.Parallel == "max" {
		combine = math.Max
	}
	pairs, repeated := c.sparsePairs(combine)
	if repeated != nil && c.options.Parallel == "" && !c.summed && !c.options.ignoresWeights() {
		c.ask("parallel", []string{"sum", "max"}, "%s is given more than once", c.place(repeated.U, repeated.V))
	}
	return pairs
}

// missing reports whether x is NaN or infinite.
func missing(x float64) bool { return x-x != 0 }

func (c *cleaning) fillMissing(pairs []pair) {
	var above, below int
	for _, p := range pairs {
		if missing(p.up) {
			above++
		}
		if missing(p.down) {
			below++
		}
	}
	if above+below == 0 {
		return
	}
	// A half that is missing altogether marks a triangle, and is no gap in the data.
	half := c.nodes * (c.nodes - 1) / 2
	triangle := c.layout == asMatrix && c.nodes > 2 && (above == half) != (below == half)
	skipAbove, skipBelow := triangle && above == half, triangle && below == half
	asked := c.options.Missing == "zero"
	fill := func(x *float64, u, v int32, skip bool) {
		if !missing(*x) {
			return
		}
		if !asked && !skip {
			asked = true
			c.ask("missing", []string{"zero"}, "%s has no finite value (%v), and it is unclear whether that means no link", c.place(u, v), *x)
		}
		*x = 0
	}
	for i := range pairs {
		p := &pairs[i]
		fill(&p.up, p.u, p.v, skipAbove)
		fill(&p.down, p.v, p.u, skipBelow)
	}
}

func (c *cleaning) mirrorTriangle(pairs []pair) {
	if c.layout != asMatrix {
		return
	}
	upper := slices.ContainsFunc(pairs, func(p pair) bool { return p.up != 0 })
	lower := slices.ContainsFunc(pairs, func(p pair) bool { return p.down != 0 })
	if upper != lower {
		mirror(pairs)
		c.mirrored = true
	}
}

func (c *cleaning) symmetrize(pairs []pair) {
	combine := func(a, b float64) float64 { return a/2 + b/2 }
	switch c.options.Symmetrize {
	case "max":
		combine = math.Max
	case "min":
		combine = math.Min
	case "":
		if p, found := mostAsymmetric(pairs); found {
			c.ask("symmetrize", []string{"max", "mean", "min"}, "the graph is asymmetric%s: %s has %v, but %s has %v",
				c.hint, c.place(p.u, p.v), p.up, c.place(p.v, p.u), p.down)
			combine = furtherFromZero
		}
	}
	c.links = make([]graph.Link, 0, len(pairs))
	for _, p := range pairs {
		weight := p.up
		if p.up != p.down {
			weight = combine(p.up, p.down)
		}
		if weight != 0 {
			c.links = append(c.links, graph.Link{U: p.u, V: p.v, Weight: weight})
		}
	}
}

// mostAsymmetric returns the pair whose directions differ most, if they do by more than noise.
func mostAsymmetric(pairs []pair) (worst pair, found bool) {
	var largest, gap float64
	for _, p := range pairs {
		if size := math.Abs(p.up); size > largest {
			largest = size
		}
		if d := math.Abs(p.up - p.down); d > gap {
			worst, gap = p, d
		}
	}
	return worst, gap > 1.001*roundingNoise*largest // one unit in the sixth decimal is not exactly 1e-6
}

func furtherFromZero(a, b float64) float64 {
	if math.Abs(b) > math.Abs(a) {
		return b
	}
	return a
}

func negative(link graph.Link) bool { return link.Weight < 0 }

func (c *cleaning) applyNegative() {
	switch c.options.Negative {
	case "abs":
		for i := range c.links {
			c.links[i].Weight = math.Abs(c.links[i].Weight)
		}
	case "drop":
		c.links = slices.DeleteFunc(c.links, negative)
	}
}

func (c *cleaning) refuseNegative() {
	if at := slices.IndexFunc(c.links, negative); at >= 0 {
		link := c.links[at]
		c.ask("negative", []string{"drop", "abs"}, "%s has the negative weight %v", c.place(link.U, link.V), link.Weight)
	}
}

func (c *cleaning) dropWeights() error {
	varied := slices.ContainsFunc(c.links, func(link graph.Link) bool { return link.Weight != c.links[0].Weight })
	if varied && len(c.open) == 0 && len(c.links) == c.nodes*(c.nodes-1)/2 {
		return fmt.Errorf("every pair of the %d nodes is linked, so binary would leave the complete graph; "+
			"set a threshold that keeps fewer links, or binary: false", c.nodes)
	}
	for i := range c.links {
		c.links[i].Weight = 1
	}
	return nil
}

func (c *cleaning) transform() {
	rescale := func(f func(float64) float64) {
		for i := range c.links {
			c.links[i].Weight = f(c.links[i].Weight)
		}
	}
	scale := 0.0
	divide := func(weight float64) float64 { return weight / scale }
	switch c.options.Transform {
	case "log1p":
		rescale(math.Log1p)
	case "max":
		for _, link := range c.links {
			scale = max(scale, link.Weight)
		}
		rescale(divide)
	case "sum":
		scale = weightSum(c.links)
		rescale(divide)
	case "rank":
		rankWeights(c.links)
	}
}

func weightSum(links []graph.Link) (sum float64) {
	for _, link := range links {
		sum += link.Weight
	}
	return sum
}

// rankWeights replaces weights by their ranks, 1 for the weakest. Ties share their mean rank.
func rankWeights(links []graph.Link) {
	order := countFrom(0, len(links))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(links[a].Weight, links[b].Weight) })
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && links[order[end]].Weight == links[order[start]].Weight {
			end++
		}
		for _, i := range order[start:end] {
			links[i].Weight = float64(start+end+1) / 2
		}
	}
}

// graph builds the result of a cleaning that has no open questions.
func (c *cleaning) graph() (*graph.Graph, error) {
	g, err := graph.New(c.nodes, c.links)
	if err != nil || c.labels == nil {
		return g, err
	}
	labels := make([]string, len(c.labels))
	for i, label := range c.labels {
		labels[i] = strings.Clone(label) // lets go of the file's text
	}
	return g.WithLabels(labels)
}
