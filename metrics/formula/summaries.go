package formula

import (
	"math"
	"slices"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/stats"
)

func summaryFunctions() []*function {
	ofAny := func(signature, summary string, f func([]float64) float64) *function {
		return &function{signature: signature, summary: summary, result: number, eval: func(c *call) { c.setNumber(f(c.args[0].data)) }}
	}
	ofSome := func(signature, summary string, f func([]float64) float64) *function {
		return &function{signature: signature, summary: summary, result: number, eval: func(c *call) { c.setNumber(f(c.entries(0))) }}
	}
	return []*function{
		ofAny("len(x)", "The number of entries.", func(x []float64) float64 { return float64(len(x)) }),
		ofAny("sum(x)", "The sum of the entries.", sum),
		ofAny("count(x)", "How many entries are true, that is, not 0.", countTrue),
		ofSome("min(x)", "The least entry.", slices.Min[[]float64]),
		ofSome("max(x)", "The greatest entry.", slices.Max[[]float64]),
		ofSome("mean(x)", "The mean.", stats.Mean),
		ofSome("variance(x)", "The variance, dividing by the number of entries.", variance),
		ofSome("sd(x)", "The root of the variance.", func(x []float64) float64 { return math.Sqrt(variance(x)) }),
		{signature: "median(x)", summary: "The median.", result: number, eval: quantile},
		{signature: "quantile(x, q)", summary: "The quantile at q, from 0 to 1, interpolating between entries.", result: number, eval: quantile},
		{signature: "norm(x, p?)", summary: "The p-norm of all the entries; p is 2 unless given (the Frobenius norm of a matrix), and may be inf.", result: number, eval: norm},
		{signature: "entropy(x)", summary: "The entropy, in bits, of x scaled to sum to 1.", result: number, eval: entropy},
	}
}

// sum adds in a fixed order, where gonum's depends on the alignment of the data.
func sum(x []float64) float64 {
	total := 0.0
	for _, entry := range x {
		total += entry
	}
	return total
}

func countTrue(x []float64) float64 {
	count := 0.0
	for _, entry := range x {
		count += truth(entry != 0)
	}
	return count
}

func variance(x []float64) float64 {
	centre, total := stats.Mean(x), 0.0
	for _, entry := range x {
		total += (entry - centre) * (entry - centre)
	}
	return total / float64(len(x))
}

func quantile(c *call) {
	x, q := c.entries(0), c.optional(1, 0.5)
	if q < 0 || q > 1 {
		fail("quantile needs q from 0 to 1, not %g", q)
	}
	c.setNumber(stats.Quantile(c.copied(x), q))
}

func largestMagnitude(x []float64) float64 {
	largest := 0.0
	for _, entry := range x {
		if size := math.Abs(entry); size > largest {
			largest = size
		}
	}
	return largest
}

func norm(c *call) {
	p := c.optional(1, 2)
	if p <= 0 {
		fail("norm needs p above 0, not %g; count(x) counts the entries that are not 0", p)
	}
	c.setNumber(pNorm(c.args[0].data, p))
}

func pNorm(x []float64, p float64) float64 {
	total := 0.0
	switch p {
	case 1:
		for _, entry := range x {
			total += math.Abs(entry)
		}
		return total
	case 2:
		if squares := kernel.Dot(x, x); squares > 1e-280 && isFinite(squares) {
			return math.Sqrt(squares)
		}
	}
	scale := largestMagnitude(x) // keeps the powers from overflowing and underflowing
	if scale == 0 || math.IsInf(p, 1) {
		return scale
	}
	for _, entry := range x {
		total += power(math.Abs(entry)/scale, p)
	}
	return scale * math.Pow(total, 1/p)
}

func entropy(c *call) {
	bits := 0.0
	for _, p := range c.distribution(0, c.args[0].data) {
		if p > 0 {
			bits -= p * math.Log2(p)
		}
	}
	c.setNumber(bits)
}

// distribution scales masses to sum to 1, in the i-th scratch slice, which may be masses itself.
func (c *call) distribution(i int, masses []float64) []float64 {
	total := sum(masses)
	if total == 0 || !isFinite(total) {
		refuse("a distribution whose entries sum to %g in %s; guard it with a condition on the sum", total, c.term.name)
	}
	shares := c.temporary(i, len(masses))
	for k, mass := range masses {
		if mass < -roundingNoise*total {
			fail("%s takes counts or probabilities, not %g; to compare values, count them with histogram first", c.term.name, mass)
		}
		shares[k] = max(0, mass) / total
	}
	return shares
}

// roundingNoise is the relative error that an entry may have picked up on its way.
const roundingNoise = stats.Rounding
