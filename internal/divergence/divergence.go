// Package divergence compares probability distributions.
package divergence

import (
	"math"

	"github.com/runexp/runexp/internal/kernel"
)

// JensenShannon returns the divergence, in bits, between two distributions over the same bins.
// Each must sum to 1; the shorter one is taken to end in zeros. The result lies in [0, 1], is
// exactly 0 for equal distributions, and keeps its relative accuracy near 0, so its root does too.
func JensenShannon(p, q []float64) float64 {
	if len(p) < len(q) {
		p, q = q, p
	}
	var sum terms
	for i, share := range q {
		sum.add(p[i], share)
	}
	for _, share := range p[len(q):] {
		sum.add(share, 0)
	}
	return sum.bits()
}

// terms adds up p ln(2p/(p+q)) + q ln(2q/(p+q)) over bins. Logarithms wait to be taken in batches.
type terms struct {
	total          float64
	waiting        int
	shares, ratios [64]float64
}

func (t *terms) add(p, q float64) {
	if p < q {
		p, q = q, p
	}
	if q <= p*0x1p-70 {
		t.total += p * math.Ln2
		return
	}
	both := p + q
	if p-q > both/4 {
		t.shares[t.waiting], t.shares[t.waiting+1] = p, q
		t.ratios[t.waiting], t.ratios[t.waiting+1] = 2*p/both, 2*q/both
		if t.waiting += 2; t.waiting == len(t.shares) {
			t.takeLogarithms()
		}
		return
	}
	// The two logarithms cancel to first order, so sum the series of tilt^2k / (2k (2k−1)) instead.
	tilt := (p - q) / both
	x := tilt * tilt
	x2 := x * x
	x4 := x2 * x2
	low := 1./2 + x*(1./12) + x2*(1./30+x*(1./56))
	middle := 1./90 + x*(1./132) + x2*(1./182+x*(1./240))
	high := 1./306 + x*(1./380) + x2*(1./462+x*(1./552))
	t.total += both * x * (low + x4*(middle+x4*high))
}

func (t *terms) takeLogarithms() {
	ratios := t.ratios[:t.waiting]
	kernel.Log(ratios, ratios)
	t.total += kernel.Dot(ratios, t.shares[:])
	t.waiting = 0
}

// bits returns the divergence.
func (t *terms) bits() float64 {
	t.takeLogarithms()
	return min(1, t.total/(2*math.Ln2))
}
