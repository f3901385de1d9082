package formula

import (
	"cmp"
	"fmt"
	"math"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/metrics"
)

// A value is a graph, or entries row by row. A vector is one row, and a number one entry.
type value struct {
	graph      *metrics.Prepared
	rows, cols int
	data       []float64

	open  bool   // a vector that goes on as zeros, such as the counts of 0, 1, 2 …
	fault *fault // set exactly when an operation has left an entry that is not finite
}

// A fault is where a NaN or an infinity came from. Such entries pass through arithmetic, so that
// where(d > 0, 1/d, 0) works, and stop the formula at anything that could hide them.
type fault struct {
	source *function
	entry  float64
}

func (v *value) number() float64 { return v.data[0] }

func (v *value) row(i int) []float64 { return v.data[i*v.cols:][:v.cols] }

func (v *value) shape() string {
	if v.rows == 1 {
		return fmt.Sprintf("%d entries", v.cols)
	}
	return fmt.Sprintf("%d×%d entries", v.rows, v.cols)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (v *value) inheritFault(from *value) { v.fault = cmp.Or(v.fault, from.fault) }

// traceFault blames any entry that is not finite on the first such argument, or else on source.
func (v *value) traceFault(source *function, args []*value) {
	if !isFinite(kernel.Dot(v.data, v.data)) { // a quick way to clear nearly all values
		for _, entry := range v.data {
			if isFinite(entry) {
				continue
			}
			for _, arg := range args {
				v.inheritFault(arg)
			}
			if v.fault == nil {
				v.fault = &fault{source, entry}
			}
			return
		}
	}
	v.fault = nil
}

func (v *value) requireFinite() {
	if v.fault == nil {
		return
	}
	source := v.fault.source
	if source.undefinedFor != "" {
		refuse("%s, for which %s gives %v; %s", source.undefinedFor, source.name, v.fault.entry, source.remedy)
	}
	fail("%q gave %v, so the formula has no value; %s", cmp.Or(source.name, source.signature), v.fault.entry,
		cmp.Or(source.remedy, "check its arguments, or leave such entries out with where or finite"))
}

// whole returns argument i, which must be a whole number. Beyond any length, one is as good as another.
func (c *call) whole(i int) int {
	c.args[i].requireFinite()
	x := c.args[i].number()
	if x != math.Trunc(x) {
		fail("%s needs a whole number, not %g; use floor or round", c.term.name, x)
	}
	return int(max(-2*maxEntries, min(x, 2*maxEntries)))
}

// length returns argument i, which must be a number of entries.
func (c *call) length(i int) int {
	n := c.whole(i)
	if n < 0 || n > maxEntries {
		fail("%s needs a whole number from 0 to %d, not %g", c.term.name, maxEntries, c.args[i].number())
	}
	return n
}

// optional returns argument i, or the default if the call has none.
func (c *call) optional(i int, otherwise float64) float64 {
	if i < len(c.args) {
		return c.args[i].number()
	}
	return otherwise
}

// entries returns those of argument i, of which there must be some.
func (c *call) entries(i int) []float64 {
	if len(c.args[i].data) == 0 {
		refuse("an empty vector in %s; guard it with a condition on len", c.term.name)
	}
	return c.args[i].data
}

func (c *call) refuseShapes(x, y *value) {
	refuse("values of unequal size (%s and %s) in %q; pad(v, n) lengthens a vector, and wasserstein and ks compare samples of any size",
		x.shape(), y.shape(), c.term.name)
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
