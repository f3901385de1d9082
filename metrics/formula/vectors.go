package formula

import (
	"math"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
)

// The functions behind [x, y], x[i] and x[i:j].
var (
	list  = &function{signature: "[]", name: "a list", order: joins, tolerant: true, eval: stack}
	index = &function{signature: "[i]", name: "an index", order: picks, tolerant: true, eval: pickOne}
	slice = &function{signature: "[i:j]", name: "a slice", order: picks, tolerant: true, eval: pickRange}
)

func vectorFunctions() []*function {
	return []*function{
		{signature: "sort(x)", summary: "The entries in ascending order.", result: vector, order: forgets, flat: true, cost: sorting,
			eval: func(c *call) { c.sort(c.setEntries(c.args[0].data)) }},
		{signature: "reverse(v)", summary: "The entries from last to first.", order: picks, tolerant: true,
			eval: func(c *call) { slices.Reverse(c.setEntries(c.args[0].data)) }},
		{signature: "rank(x)", summary: "Each entry's rank, from 1; ties share their mean rank.", cost: sorting, eval: rank},
		{signature: "cumsum(v)", summary: "The running sums.", order: picks, eval: runningSums},
		{signature: "diff(v)", summary: "Each entry less the one before it.", order: picks, eval: differences},
		{signature: "normalize(x)", summary: "x scaled to sum to 1.", eval: normalize},
		{signature: "pad(v, n, fill?)", summary: "v lengthened to n entries with zeros, or with fill.", order: picks, eval: pad},
		{signature: "concat(x, y, …)", summary: "All the entries in one vector.", result: vector, order: joins, flat: true, tolerant: true, eval: concat},
		{signature: "select(x, y)", summary: "The entries of x where y is true.", result: vector, flat: true, tolerant: true, eval: selectWhere},
		{signature: "finite(x)", summary: "The entries that are neither infinite nor NaN.", result: vector, flat: true, tolerant: true,
			eval: func(c *call) { c.keep(c.args[0].data, func(i int) bool { return isFinite(c.args[0].data[i]) }) }},
		{signature: "ones(n)", summary: "A vector of n ones.", result: vector, eval: func(c *call) { fill(c.setVector(c.length(0)), 1) }},
		{signature: "linspace(low, high, n)", summary: "n evenly spaced numbers from low to high.", result: vector, eval: linspace},
		{signature: "histogram(x, bins?)", summary: "How many entries are 0, 1, 2 …, which must be whole numbers. Without bins, it counts as going on in zeros beside a longer one.",
			result: vector, order: forgets, eval: countWholeNumbers},
		{signature: "histogram(x, bins, low, high)", summary: "The counts in equal bins from low to high, both included; an entry outside them is refused.",
			result: vector, order: forgets, eval: countInBins},
	}
}

func fill(x []float64, entry float64) {
	for i := range x {
		x[i] = entry
	}
}

// sort orders x. Small whole numbers, such as degrees and hops, are counted rather than compared.
func (c *call) sort(x []float64) {
	c.frame.tally = buffer.Zeroed(c.frame.tally, len(x))
	tally := c.frame.tally
	for _, entry := range x {
		whole := int(entry)
		if uint(whole) >= uint(len(tally)) || float64(whole) != entry {
			slices.Sort(x)
			return
		}
		tally[whole]++
	}
	for whole := 0; len(x) > 0; whole++ {
		fill(x[:tally[whole]], float64(whole))
		x = x[tally[whole]:]
	}
}

func stack(c *call) {
	for _, arg := range c.args {
		if arg.cols != c.args[0].cols {
			c.refuseShapes(c.args[0], arg)
		}
	}
	concat(c)
	if c.term.kind == matrix {
		c.out.rows, c.out.cols = len(c.args), c.args[0].cols
	}
}

func concat(c *call) {
	length := 0
	for _, arg := range c.args {
		length += len(arg.data)
	}
	out := c.setVector(length)[:0]
	for _, arg := range c.args {
		out = append(out, arg.data...)
	}
}

// items says how the first argument is indexed: by entries or, in a matrix, by rows.
func (c *call) items() (count, width int) {
	if c.term.args[0].kind == matrix {
		return c.args[0].rows, c.args[0].cols
	}
	return c.args[0].cols, 1
}

// position returns argument i as a position among count items; a negative one counts from the end.
func (c *call) position(i, count int) int {
	at := c.whole(i)
	if at < 0 {
		return at + count
	}
	return at
}

func pickOne(c *call) {
	count, width := c.items()
	switch at := c.position(1, count); {
	case at >= count && c.args[0].open:
		c.setNumber(0)
	case at < 0 || at >= count:
		refuse("the index %g among %d entries; they count from 0, and -1 is the last", c.args[1].number(), count)
	default:
		c.setEntries(c.args[0].data[at*width:][:width])
	}
}

func pickRange(c *call) {
	count, width := c.items()
	from := min(max(0, c.position(1, count)), count)
	to := min(max(from, c.position(2, count)), count)
	c.setEntries(c.args[0].data[from*width : to*width])
	c.out.open = c.args[0].open && c.args[2].number() >= 0
	if c.term.kind == matrix {
		c.out.rows, c.out.cols = to-from, width
	}
}

func wholeRange(c *call) {
	from, to := c.whole(0), c.whole(1)
	if max(-from, from, to) > maxEntries {
		fail("the range %.0f..%.0f goes past the limit of %d; shorten it", c.args[0].number(), c.args[1].number(), maxEntries)
	}
	out := c.setVector(max(0, to-from+1))
	for i := range out {
		out[i] = float64(from + i)
	}
}

func linspace(c *call) {
	low, high := c.args[0].number(), c.args[1].number()
	out := c.setVector(c.length(2))
	for i := range out {
		share := float64(i) / float64(max(1, len(out)-1))
		out[i] = low*(1-share) + high*share
	}
}

// rank ties entries that differ only by rounding, as the centralities of two like nodes may.
func rank(c *call) {
	x := c.args[0]
	out, sorted, ranks := c.setMatrix(x.rows, x.cols), c.copied(x.data), c.temporary(1, len(x.data))
	c.sort(sorted)
	noise := roundingNoise * largestMagnitude(sorted)
	for from, to := 0, 0; from < len(sorted); from = to {
		for to < len(sorted) && sorted[to] <= sorted[from]+noise {
			to++
		}
		fill(ranks[from:to], float64(from+to+1)/2)
	}
	for i, entry := range x.data {
		at, _ := slices.BinarySearch(sorted, entry)
		out[i] = ranks[at]
	}
}

func runningSums(c *call) {
	out := c.setEntries(c.args[0].data)
	for i := 1; i < len(out); i++ {
		out[i] += out[i-1]
	}
}

func differences(c *call) {
	x := c.entries(0)
	out := c.setEntries(x[1:])
	for i := range out {
		out[i] -= x[i]
	}
}

func normalize(c *call) {
	c.assign(c.args[0])
	total := sum(c.out.data)
	for i := range c.out.data {
		c.out.data[i] /= total
	}
}

func pad(c *call) {
	x, length := c.args[0].data, c.length(1)
	if length < len(x) {
		refuse("a vector of %d entries in pad(v, %d); pad to the larger length, or cut with v[:n]", len(x), length)
	}
	out := c.setVector(length)
	fill(out[copy(out, x):], c.optional(2, 0))
}

func selectWhere(c *call) {
	c.args[1].requireFinite()
	x, mask := c.paired()
	c.keep(x, func(i int) bool { return mask[i] != 0 })
}

func (c *call) keep(x []float64, wanted func(i int) bool) {
	kept := c.setVector(len(x))[:0]
	for i, entry := range x {
		if wanted(i) {
			kept = append(kept, entry)
		}
	}
	c.out.cols, c.out.data = len(kept), kept
}

func countWholeNumbers(c *call) {
	x := c.args[0].data
	largest := 0.0
	for _, entry := range x {
		if entry < 0 || entry != math.Trunc(entry) || entry >= maxEntries {
			fail("histogram(x) counts whole numbers from 0, and met %g; give bins with histogram(x, bins, low, high)", entry)
		}
		largest = max(largest, entry)
	}
	bins := int(largest) + 1
	if c.out.open = len(c.args) == 1; !c.out.open {
		if bins = c.length(1); int(largest) >= bins {
			refuse("the entry %g in a histogram of 0 to %d; give more bins, or leave their number out", largest, bins-1)
		}
	}
	counts := c.setVector(bins)
	clear(counts)
	for _, entry := range x {
		counts[int(entry)]++
	}
}

func countInBins(c *call) {
	bins, low, high := c.length(1), c.args[2].number(), c.args[3].number()
	if bins == 0 || low >= high || !isFinite(high-low) {
		refuse("a histogram of %d bins from %g to %g; it needs a bin, and finite ends with low below high", bins, low, high)
	}
	counts := c.setVector(bins)
	clear(counts)
	for _, entry := range c.args[0].data {
		// Rounding must not decide the bin of an entry on an edge, as a normalised eigenvalue of 1 or 2 is.
		share := (entry-low)/(high-low) + roundingNoise
		if share < 0 || share > 1+2*roundingNoise {
			refuse("the entry %g in a histogram from %g to %g; widen it, or use clip(x, low, high)", entry, low, high)
		}
		counts[min(int(share*float64(bins)), bins-1)]++
	}
}
