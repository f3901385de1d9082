package kernel

import "math"

// The generator's elementary.go follows these two functions step for step.
const (
	ln2High = 0x1.62e42feep-1 // ends in 21 zero bits, so that its product with an exponent is exact
	ln2Low  = math.Ln2 - ln2High

	// Adding expRounder to a number rounds it, and leaves it in the low bits plus twice the bias.
	expRounder = 0x1.8p52 + 2*1023

	sqrtHalfBits = 0x3fe6a09e667f3bcd
	oneBits      = 0x3ff0000000000000
	fractionMask = 1<<52 - 1
)

// Exp sets dst[i] to e^x[i], within one unit in the last place. The slices may be the same.
func Exp(dst, x []float64) {
	dst = dst[:len(x)]
	n := whole(len(x))
	exp(dst, x[:n])
	expPortable(dst[n:], x[n:])
}

// expPortable writes x as k·ln 2 + r, sums the Taylor series of e^r and scales it by 2^k, in two
// halves so that results overflow and underflow as they should.
func expPortable(dst, x []float64) {
	dst = dst[:len(x)]
	for i, x := range x {
		if x < -746 {
			x = -746
		} else if x > 710 {
			x = 710
		}
		rounded := float64(x*math.Log2E) + expRounder
		k := rounded - expRounder
		high, low := x-float64(k*ln2High), float64(k*ln2Low)
		r := high - low
		r2 := float64(r * r)
		r4 := float64(r2 * r2)
		series := cubic(r, r2, 1./3628800, 1./39916800, 1./479001600, 1./6227020800)
		series = cubic(r, r2, 1./720, 1./5040, 1./40320, 1./362880) + float64(r4*series)
		series = cubic(r, r2, 1./2, 1./6, 1./24, 1./120) + float64(r4*series)
		power := 1 + (high + (float64(r2*series) - low))
		bits := math.Float64bits(rounded)
		half := bits >> 1
		dst[i] = power * math.Float64frombits(half<<52) * math.Float64frombits((bits-half)<<52)
	}
}

// cubic returns a + b·x + c·x² + d·x³.
func cubic(x, x2, a, b, c, d float64) float64 {
	return (a + float64(b*x)) + float64(x2*(c+float64(d*x)))
}

// Log sets dst[i] to ln x[i], within one unit in the last place and with the special cases of
// [math.Log]. The slices may be the same.
func Log(dst, x []float64) {
	dst = dst[:len(x)]
	n := whole(len(x))
	log(dst, x[:n])
	logPortable(dst[n:], x[n:])
}

// logPortable writes x as 2^k·(1+f), with 1+f within a factor √2 of 1, and sums the series of
// ln(1+f) = 2·atanh(s) in s = f/(2+f).
func logPortable(dst, x []float64) {
	dst = dst[:len(x)]
	for i, x := range x {
		if !(x > 0 && x <= math.MaxFloat64) {
			dst[i] = math.Log(x)
			continue
		}
		bias := 1023
		if x < 0x1p-1022 {
			x, bias = x*0x1p54, 1023+54
		}
		bits := math.Float64bits(x) + (oneBits - sqrtHalfBits)
		k := float64(int(bits>>52) - bias)
		f := math.Float64frombits(bits&fractionMask+sqrtHalfBits) - 1
		s := f / (f + 2)
		z := float64(s * s)
		z2 := float64(z * z)
		z4 := float64(z2 * z2)
		series := 2./19 + float64(2./21*z)
		series = cubic(z, z2, 2./11, 2./13, 2./15, 2./17) + float64(z4*series)
		series = cubic(z, z2, 2./3, 2./5, 2./7, 2./9) + float64(z4*series)
		halfSquare := float64(0.5 * f * f)
		small := float64(s*(halfSquare+float64(z*series))) + float64(k*ln2Low)
		dst[i] = float64(k*ln2High) + (f - (halfSquare - small))
	}
}
