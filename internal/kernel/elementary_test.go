package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// exactExp sums the Taylor series of e^(x/2^20) in 200 bits, and squares it 20 times.
func exactExp(x float64) *big.Float {
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }
	sum, term := number(1), number(1)
	for k := 1.; k < 14; k++ {
		sum.Add(sum, term.Mul(term, number(x)).Quo(term, number(k*0x1p20)))
	}
	for range 20 {
		sum.Mul(sum, sum)
	}
	return sum
}

func neighbours(y float64) (below, above float64) {
	return math.Nextafter(y, math.Inf(-1)), math.Nextafter(y, math.Inf(1))
}

func applied(t *testing.T, f func(dst, x []float64), x []float64) []float64 {
	t.Helper()
	return sameBits(t, func(*rand.Rand) []float64 {
		y := slices.Clone(x)
		f(y, y)
		return y
	})
}

func TestExpIsWithinOneUnit(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var x []float64
	for range 1001 {
		x = append(x, rng.NormFloat64(), -745+1454*rng.Float64(), -746+40*rng.Float64())
	}
	for i, y := range applied(t, Exp, x) {
		below, above := neighbours(y)
		if exact := exactExp(x[i]); exact.Cmp(big.NewFloat(below)) < 0 || exact.Cmp(big.NewFloat(above)) > 0 {
			t.Errorf("exp(%v) = %v, want %v", x[i], y, exact)
		}
	}
}

func TestLogIsWithinOneUnit(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	x := []float64{math.SmallestNonzeroFloat64, 0x1p-1022, math.MaxFloat64, math.Sqrt2, 1 / math.Sqrt2}
	for range 500 {
		x = append(x, 2*rng.Float64(), 1+1e-9*rng.NormFloat64(), math.Ldexp(1+rng.Float64(), rng.IntN(2090)-1070))
	}
	for i, y := range applied(t, Log, x) {
		below, above := neighbours(y)
		if exact := big.NewFloat(x[i]); exact.Cmp(exactExp(below)) < 0 || exact.Cmp(exactExp(above)) > 0 {
			t.Errorf("log(%v) = %v", x[i], y)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for name, c := range map[string]struct {
		f       func(dst, x []float64)
		x, want []float64
	}{
		"exp": {Exp, []float64{0, -inf, inf, nan, -746, 709.79, -1e300, -745}, []float64{1, 0, inf, nan, 0, inf, 0, 5e-324}},
		"log": {Log, []float64{1, 0, minusZero, inf, -inf, nan, -1, -5e-324}, []float64{0, -inf, -inf, inf, nan, nan, nan, nan}},
	} {
		if got := applied(t, c.f, c.x); !slices.EqualFunc(got, c.want, identical) {
			t.Errorf("%s(%v) = %v, want %v", name, c.x, got, c.want)
		}
	}
}

func BenchmarkExp(b *testing.B) {
	x, y := normals(rand.New(rand.NewPCG(1, 2)), 1000), make([]float64, 1000)
	benchmarkVariants(b, func() { Exp(y, x) })
}

func BenchmarkLog(b *testing.B) {
	x, y := normals(rand.New(rand.NewPCG(1, 2)), 1000), make([]float64, 1000)
	Exp(x, x)
	benchmarkVariants(b, func() { Log(y, x) })
}
