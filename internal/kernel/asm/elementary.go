package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The methods and constants are explained beside the portable twins.
const (
	ln2High      = 0x1.62e42feep-1
	ln2Low       = math.Ln2 - ln2High
	expRounder   = 0x1.8p52 + 2*1023
	sqrtHalfBits = 0x3fe6a09e667f3bcd
	oneBits      = 0x3ff0000000000000
	fractionMask = 1<<52 - 1
)

func init() {
	family("elementary",
		kernel{"exp", "(dst, x []float64)", elementwise(exponential)},
		kernel{"log", "(dst, x []float64)", elementwise(logarithm)},
	)
}

func elementwise(f func(*gen, vector) vector) func(*gen) {
	return func(g *gen) {
		dst, x := g.pointer("dst"), g.pointer("x")
		g.loop(g.length("x"), g.lanes, func(i reg.Register) {
			g.store(indexed(dst, i, 0), f(g, g.load(indexed(x, i, 0))))
		})
	}
}

func exponential(g *gen, x vector) vector {
	// Given a NaN, these two instructions return their second argument.
	x = g.apply(g.VMAXPD, g.constant(-746), x)
	x = g.apply(g.VMINPD, g.constant(710), x)
	rounded := g.linear(x, expRounder, math.Log2E)
	k := g.sub(rounded, g.constant(expRounder))
	high, low := g.sub(x, g.mul(k, g.constant(ln2High))), g.mul(k, g.constant(ln2Low))
	r := g.sub(high, low)
	r2 := g.mul(r, r)
	r4 := g.mul(r2, r2)
	series := g.cubic(r, r2, 1./3628800, 1./39916800, 1./479001600, 1./6227020800)
	series = g.add(g.cubic(r, r2, 1./720, 1./5040, 1./40320, 1./362880), g.mul(r4, series))
	series = g.add(g.cubic(r, r2, 1./2, 1./6, 1./24, 1./120), g.mul(r4, series))
	power := g.add(g.constant(1), g.add(high, g.sub(g.mul(r2, series), low)))
	half := g.apply(g.VPSRLQ, rounded, operand.U8(1))
	power = g.mul(power, g.apply(g.VPSLLQ, half, operand.U8(52)))
	return g.mul(power, g.apply(g.VPSLLQ, g.apply(g.VPSUBQ, rounded, half), operand.U8(52)))
}

func logarithm(g *gen, x vector) vector {
	// An integer put in the low bits of 2^52 has been converted to a float, plus 2^52.
	const converter = 0x1p52
	smallest := g.constant(0x1p-1022)
	normal := g.choose(x, less, smallest, g.mul(x, g.constant(0x1p54)), x)
	bias := g.choose(x, less, smallest, g.constant(converter+1023+54), g.constant(converter+1023))
	bits := g.apply(g.VPADDQ, normal, g.pattern(oneBits-sqrtHalfBits))
	k := g.sub(g.apply(g.VORPD, g.apply(g.VPSRLQ, bits, operand.U8(52)), g.constant(converter)), bias)
	fraction := g.apply(g.VANDPD, bits, g.pattern(fractionMask))
	f := g.sub(g.apply(g.VPADDQ, fraction, g.pattern(sqrtHalfBits)), g.constant(1))
	s := g.div(f, g.add(f, g.constant(2)))
	z := g.mul(s, s)
	z2 := g.mul(z, z)
	z4 := g.mul(z2, z2)
	series := g.linear(z, 2./19, 2./21)
	series = g.add(g.cubic(z, z2, 2./11, 2./13, 2./15, 2./17), g.mul(z4, series))
	series = g.add(g.cubic(z, z2, 2./3, 2./5, 2./7, 2./9), g.mul(z4, series))
	halfSquare := g.mul(g.mul(g.constant(0.5), f), f)
	small := g.add(g.mul(s, g.add(halfSquare, g.mul(z, series))), g.mul(k, g.constant(ln2Low)))
	y := g.add(g.mul(k, g.constant(ln2High)), g.sub(f, g.sub(halfSquare, small)))

	zero := g.constant(0)
	y = g.choose(x, notLess, g.constant(math.Inf(1)), x, y)
	y = g.choose(x, equal, zero, g.constant(math.Inf(-1)), y)
	return g.choose(x, less, zero, g.constant(math.NaN()), y)
}

// linear returns a + b·x.
func (g *gen) linear(x vector, a, b float64) vector {
	return g.add(g.mul(g.constant(b), x), g.constant(a))
}

// cubic returns a + b·x + c·x² + d·x³.
func (g *gen) cubic(x, x2 vector, a, b, c, d float64) vector {
	return g.add(g.linear(x, a, b), g.mul(x2, g.linear(x, c, d)))
}
