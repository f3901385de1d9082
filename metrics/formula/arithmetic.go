package formula

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/runexp/runexp/internal/kernel"
)

// A rule computes out entry by entry from operands of its own length.
type rule func(out []float64, in [][]float64)

func unary(f func(float64) float64) rule {
	return func(out []float64, in [][]float64) {
		for i, x := range in[0] {
			out[i] = f(x)
		}
	}
}

func binary(f func(x, y float64) float64) rule {
	return func(out []float64, in [][]float64) {
		for i, x := range in[0] {
			out[i] = f(x, in[1][i])
		}
	}
}

func vectorised(f func(out, x, y []float64) []float64) rule {
	return func(out []float64, in [][]float64) { f(out, in[0], in[1]) }
}

// relation gives 1 or 0, and passes a NaN on rather than calling it false.
func relation(holds func(x, y float64) bool) rule {
	return binary(func(x, y float64) float64 {
		if x != x || y != y {
			return math.NaN()
		}
		return truth(holds(x, y))
	})
}

func entrywise(signature, summary string, r rule) *function {
	return &function{signature: signature, summary: summary, tolerant: true, eval: r.broadcast}
}

func (f *function) withRemedy(remedy string) *function {
	f.remedy = remedy
	return f
}

// broadcast runs the rule on the arguments, spread to one shape.
func (r rule) broadcast(c *call) {
	rows, cols := c.commonShape()
	out, in := c.setMatrix(rows, cols), c.frame.spread[:len(c.args)]
	for i := range in {
		in[i] = c.spreadTo(i, len(out))
	}
	r(out, in)

	// Counts stay open-ended through whatever leaves their zeros zero, such as a division by the total.
	if c.term.kind != vector {
		return
	}
	beyond := c.frame.beyond[:]
	for i, arg := range c.args {
		in[i], beyond[i] = beyond[i:i+1], 0
		if c.term.args[i].kind == number {
			beyond[i] = arg.number()
		} else if !arg.open {
			return
		}
	}
	r(beyond[3:], in)
	c.out.open = beyond[3] == 0
}

// commonShape is the shape to which all the arguments spread: a number goes to every entry, a vector
// to every row of a matrix, and the shorter of two open vectors gains zeros.
func (c *call) commonShape() (rows, cols int) {
	var common *value
	kind := widest(c.term.args)
	for i, arg := range c.args {
		if c.term.args[i].kind == kind && (common == nil || arg.cols > common.cols) {
			common = arg
		}
	}
	for i, arg := range c.args {
		kind := c.term.args[i].kind
		if kind != number && !(arg.open && common.open) && (arg.cols != common.cols || kind == matrix && arg.rows != common.rows) {
			c.refuseShapes(arg, common)
		}
	}
	return common.rows, common.cols
}

// spreadTo returns argument i with that many entries, which commonShape has allowed.
func (c *call) spreadTo(i, entries int) []float64 {
	arg := c.args[i]
	if len(arg.data) == entries {
		return arg.data
	}
	spread := c.temporary(i, entries)
	filled := copy(spread, arg.data)
	if arg.open && widest(c.term.args) == vector {
		clear(spread[filled:])
		return spread
	}
	for filled < entries {
		filled += copy(spread[filled:], spread[:filled])
	}
	return spread
}

type operator struct {
	symbol   string
	operands int
}

var operators = sync.OnceValue(func() map[operator]*function {
	table := map[operator]*function{
		{"..", 2}: {signature: "..", name: "a range", params: []kind{number}, result: vector, eval: wholeRange},
	}
	define := func(operands int, r rule, remedy string, symbols ...string) {
		f := entrywise(symbols[0], "", r).withRemedy(remedy)
		f.name, f.params = symbols[0], []kind{numeric}
		for _, symbol := range symbols {
			table[operator{symbol, operands}] = f
		}
	}
	define(1, unary(func(x float64) float64 { return x }), "", "+")
	define(1, func(out []float64, in [][]float64) { floats.ScaleTo(out, -1, in[0]) }, "", "-")
	define(1, unary(func(x float64) float64 { return 1 - math.Abs(sign(x)) }), "", "not", "!")
	define(2, vectorised(floats.AddTo), "", "+")
	define(2, vectorised(floats.SubTo), "", "-")
	define(2, vectorised(floats.MulTo), "", "*")
	define(2, vectorised(floats.DivTo), "guard a division by 0, as in where(y > 0, x / y, 0)", "/")
	define(2, binary(math.Mod), "", "%")
	define(2, binary(power), "", "^", "**")
	define(2, relation(func(x, y float64) bool { return x == y }), "", "==")
	define(2, relation(func(x, y float64) bool { return x != y }), "", "!=")
	define(2, relation(func(x, y float64) bool { return x < y }), "", "<")
	define(2, relation(func(x, y float64) bool { return x <= y }), "", "<=")
	define(2, relation(func(x, y float64) bool { return x > y }), "", ">")
	define(2, relation(func(x, y float64) bool { return x >= y }), "", ">=")
	define(2, relation(func(x, y float64) bool { return x != 0 && y != 0 }), "", "and", "&&")
	define(2, relation(func(x, y float64) bool { return x != 0 || y != 0 }), "", "or", "||")
	return table
})

func arithmeticFunctions() []*function {
	const positive = "keep its argument above 0, or leave such entries out with where"
	return []*function{
		entrywise("abs(x)", "Absolute value.", unary(math.Abs)),
		entrywise("sign(x)", "−1, 0 or 1.", unary(sign)),
		entrywise("sqrt(x)", "Square root.", unary(math.Sqrt)).withRemedy("if rounding made its argument negative, write sqrt(max(x, 0))"),
		entrywise("exp(x)", "e to the power of each entry; see also expm.", func(out []float64, in [][]float64) { kernel.Exp(out, in[0]) }),
		entrywise("log(x)", "Natural logarithm.", func(out []float64, in [][]float64) { kernel.Log(out, in[0]) }).withRemedy(positive),
		entrywise("log2(x)", "Logarithm to base 2.", unary(math.Log2)).withRemedy(positive),
		entrywise("log10(x)", "Logarithm to base 10.", unary(math.Log10)).withRemedy(positive),
		entrywise("log1p(x)", "log(1 + x).", unary(math.Log1p)),
		entrywise("tanh(x)", "Hyperbolic tangent.", unary(math.Tanh)),
		entrywise("atan(x)", "Inverse tangent.", unary(math.Atan)),
		entrywise("acos(x)", "Inverse cosine.", unary(math.Acos)).withRemedy("if rounding took its argument past 1, write acos(clip(x, -1, 1))"),
		entrywise("floor(x)", "Rounds down.", unary(math.Floor)),
		entrywise("ceil(x)", "Rounds up.", unary(math.Ceil)),
		entrywise("round(x)", "Rounds to a whole number, halves away from 0.", unary(math.Round)),
		entrywise("pow(x, y)", "The same as x ^ y.", binary(power)),
		entrywise("min(x, y)", "The lesser, entry by entry.", binary(func(x, y float64) float64 { return min(x, y) })),
		entrywise("max(x, y)", "The greater, entry by entry.", binary(func(x, y float64) float64 { return max(x, y) })),
		entrywise("clip(x, low, high)", "x, kept from low to high.", func(out []float64, in [][]float64) {
			for i, x := range in[0] {
				out[i] = min(max(x, in[1][i]), in[2][i])
			}
		}),
		entrywise("where(x, y, z)", "y where x is true and z elsewhere, entry by entry.", choose),
	}
}

func choose(out []float64, in [][]float64) {
	for i, condition := range in[0] {
		switch {
		case condition != condition:
			out[i] = condition
		case condition != 0:
			out[i] = in[1][i]
		default:
			out[i] = in[2][i]
		}
	}
}

func sign(x float64) float64 {
	if x == 0 || x != x {
		return x
	}
	return math.Copysign(1, x)
}

func power(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x != x || y != y: // math.Pow makes 1 of NaN⁰
		return math.NaN()
	}
	return math.Pow(x, y)
}
