package formula

import (
	"math"

	"github.com/runexp/runexp/internal/divergence"
	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/stats"
)

func comparisonFunctions() []*function {
	all := []*function{
		{signature: "jensen_shannon(x, y)", summary: "The Jensen-Shannon divergence, in bits and without a root, of two sets of counts or probabilities, each scaled to sum to 1.",
			eval: func(c *call) { c.setNumber(divergence.JensenShannon(c.distributions())) }},
		{signature: "kullback_leibler(x, y)", summary: "The Kullback-Leibler divergence of x from y, in bits, scaled likewise.", eval: kullbackLeibler,
			remedy: "y is 0 where x is not; jensen_shannon is always finite"},
		{signature: "hellinger(x, y)", summary: "The Hellinger distance, from 0 to 1, scaled likewise.", eval: hellinger},
		{signature: "wasserstein(x, y)", summary: "The earth mover's distance between two samples of any sizes.", first: "sort", eval: wasserstein},
		{signature: "ks(x, y)", summary: "The Kolmogorov-Smirnov statistic of two samples of any sizes.", first: "sort", eval: kolmogorovSmirnov},
		{signature: "correlation(x, y)", summary: "Pearson's correlation; 1 - correlation(x, y) is a distance.", eval: correlation},
		{signature: "spearman(x, y)", summary: "Spearman's rank correlation.", first: "rank", eval: correlation},
		{signature: "cosine(x, y)", summary: "The cosine similarity; 1 - cosine(x, y) is a distance.", eval: cosine},
	}
	for _, f := range all {
		f.result = number
	}
	return all
}

// paired returns the entries of the first two arguments, which must correspond one to one.
func (c *call) paired() (x, y []float64) {
	if c.term.args[0].kind != c.term.args[1].kind {
		c.refuseShapes(c.args[0], c.args[1])
	}
	rows, cols := c.commonShape()
	return c.spreadTo(0, rows*cols), c.spreadTo(1, rows*cols)
}

func (c *call) distributions() (p, q []float64) {
	x, y := c.paired()
	return c.distribution(0, x), c.distribution(1, y)
}

func kullbackLeibler(c *call) {
	p, q := c.distributions()
	bits := 0.0
	for i := range p {
		if p[i] > 0 {
			bits += p[i] * math.Log2(p[i]/q[i])
		}
	}
	c.setNumber(max(0, bits))
}

func hellinger(c *call) {
	p, q := c.distributions()
	squares := 0.0
	for i := range p {
		gap := math.Sqrt(p[i]) - math.Sqrt(q[i])
		squares += gap * gap
	}
	c.setNumber(math.Sqrt(squares / 2))
}

// cumulativeGaps compares the distribution functions of two sorted samples, and returns the area
// between them and their greatest distance. Values within noise of each other tie.
func cumulativeGaps(x, y []float64, noise float64) (area, greatest float64) {
	previous, gap := min(x[0], y[0]), 0.0
	for i, j := 0, 0; i < len(x) || j < len(y); {
		var next float64
		if j == len(y) || i < len(x) && x[i] <= y[j] {
			next = x[i]
		} else {
			next = y[j]
		}
		for i < len(x) && x[i] <= next+noise {
			i++
		}
		for j < len(y) && y[j] <= next+noise {
			j++
		}
		area += gap * (next - previous)
		previous, gap = next, math.Abs(float64(i)/float64(len(x))-float64(j)/float64(len(y)))
		greatest = max(greatest, gap)
	}
	return area, greatest
}

func wasserstein(c *call) {
	area, _ := cumulativeGaps(c.entries(0), c.entries(1), 0)
	c.setNumber(area)
}

func kolmogorovSmirnov(c *call) {
	x, y := c.entries(0), c.entries(1)
	_, greatest := cumulativeGaps(x, y, roundingNoise*max(largestMagnitude(x), largestMagnitude(y)))
	c.setNumber(greatest)
}

func correlation(c *call) {
	x, y := c.paired()
	c.setCosine(c.centred(0, x), c.centred(1, y), "entries that are all equal")
}

// centred subtracts the mean, in the i-th scratch slice. Entries that differ only by rounding, like
// the centralities of a regular graph, become exactly 0.
func (c *call) centred(i int, x []float64) []float64 {
	centre, out := stats.Mean(x), c.temporary(i, len(x))
	for k, entry := range x {
		out[k] = entry - centre
	}
	if largestMagnitude(out) <= roundingNoise*math.Abs(centre) {
		clear(out)
	}
	return out
}

func cosine(c *call) {
	x, y := c.paired()
	c.setCosine(x, y, "entries that are all 0")
}

func (c *call) setCosine(x, y []float64, degenerate string) {
	xx, yy := kernel.Dot(x, x), kernel.Dot(y, y)
	if xx == 0 || yy == 0 {
		refuse("%s in %s, which is then not defined; guard it with a condition", degenerate, c.term.name)
	}
	// In this order nothing overflows early, and equal arguments give exactly 1.
	c.setNumber(max(-1, min(1, kernel.Dot(x, y)/max(xx, yy)*math.Sqrt(max(xx, yy)/min(xx, yy)))))
}
