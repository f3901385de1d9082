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
	options *Options
	pairs
	open     []*question
	mirrored bool
}

func newCleaning(net *network, o *Options) (*cleaning, error) {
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
	c.gather()
	return c, nil
}

func (c *cleaning) clean() error {
	o := c.options
	c.fillMissing()
	c.symmetrize()
	c.applyNegative()
	if o.Threshold != nil {
		var err error
		if c.links, err = o.Threshold.Apply(c.nodes, c.links); err != nil {
			return fmt.Errorf("threshold: %w", err)
		}
	}
	c.refuseNegative()
	if o.binary() {
		return c.dropWeights()
	}
	if len(c.open) == 0 {
		c.transform()
	}
	for _, link := range c.links {
		if missing(link.Weight) || link.Weight == 0 {
			return fmt.Errorf("the weight of %s comes out too large or too small to represent", c.place(link.U, link.V))
		}
	}
	return nil
}

func (c *cleaning) ask(key string, choices []string, format string, args ...any) {
	c.open = append(c.open, ask(key, choices, format, args...))
}

func (c *cleaning) gather() {
	if c.dense != nil {
		c.pairs = c.densePairs()
		return
	}
	combine := func(a, b float64) float64 { return a + b }
	if c.options.Parallel == "max" {
		combine = math.Max
	}
	var repeated *graph.Link
	c.pairs, repeated = c.sparsePairs(combine)
	if repeated != nil && c.options.Parallel == "" && !c.summed && !c.options.ignoresWeights() {
		c.ask("parallel", []string{"sum", "max"}, "%s is given more than once", c.place(repeated.U, repeated.V))
	}
}

// missing reports whether x is NaN or infinite.
func missing(x float64) bool { return x-x != 0 }

func (c *cleaning) fillMissing() {
	var above, below int
	for _, link := range c.links {
		if missing(link.Weight) {
			above++
		}
	}
	for _, back := range c.back {
		if missing(back) {
			below++
		}
	}
	if above+below == 0 {
		return
	}
	// A half that is missing altogether marks a triangle, and is no gap in the data.
	half := c.nodes * (c.nodes - 1) / 2
	triangle := c.layout == asMatrix && c.nodes > 2 && c.back != nil && (above == half) != (below == half)
	asked := c.options.Missing == "zero"
	fill := func(x *float64, u, v int32, excused bool) {
		if !missing(*x) {
			return
		}
		if !asked && !excused {
			asked = true
			c.ask("missing", []string{"zero"}, "%s has no finite value (%v), and it is unclear whether that means no link", c.place(u, v), *x)
		}
		*x = 0
	}
	for i := range c.links {
		link := &c.links[i]
		fill(&link.Weight, link.U, link.V, triangle && above == half)
		if c.back != nil {
			fill(&c.back[i], link.V, link.U, triangle && below == half)
		}
	}
	if c.back == nil {
		c.dropZeros()
	}
}

func (c *cleaning) dropZeros() {
	c.links = slices.DeleteFunc(c.links, func(link graph.Link) bool { return link.Weight == 0 })
}

func (c *cleaning) symmetrize() {
	if c.back == nil {
		return
	}
	combine := func(a, b float64) float64 { return a/2 + b/2 }
	switch c.mirrored = c.layout == asMatrix && c.triangular(); {
	case c.mirrored:
		combine = furtherFromZero
	case c.options.Symmetrize == "max":
		combine = math.Max
	case c.options.Symmetrize == "min":
		combine = math.Min
	case c.options.Symmetrize == "":
		if at := c.mostAsymmetric(); at >= 0 {
			link := c.links[at]
			c.ask("symmetrize", []string{"max", "mean", "min"}, "the graph is asymmetric%s: %s has %v, but %s has %v",
				c.hint, c.place(link.U, link.V), link.Weight, c.place(link.V, link.U), c.back[at])
			combine = furtherFromZero
		}
	}
	for i, back := range c.back {
		if link := &c.links[i]; link.Weight != back {
			link.Weight = combine(link.Weight, back)
		}
	}
	c.back = nil
	c.dropZeros()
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
	if err := checkSize(c.nodes, len(c.links)); err != nil {
		return nil, err
	}
	g := new(graph.Builder).Build(c.nodes, c.links) // the steps leave nothing for graph.New to refuse
	if c.labels == nil {
		return g, nil
	}
	labels := make([]string, len(c.labels))
	for i, label := range c.labels {
		labels[i] = strings.Clone(label) // lets go of the file's text
	}
	return g.WithLabels(labels)
}
