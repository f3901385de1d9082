// Package divergence compares probability distributions.
package divergence

import "math"

// JensenShannon returns the divergence, in bits, between two distributions over the same bins.
// Each must sum to 1; the shorter one is taken to end in zeros. The result lies in [0, 1], is
// exactly 0 for equal distributions, and keeps its relative accuracy near 0, so its root does too.
func JensenShannon(p, q []float64) float64 {
	if len(p) < len(q) {
		p, q = q, p
	}
	sum := 0.0
	for i, share := range q {
		sum += term(p[i], share)
	}
	for _, share := range p[len(q):] {
		sum += term(share, 0)
	}
	return bits(sum)
}

// bits turns a sum of terms into a divergence.
func bits(sum float64) float64 { return min(1, sum/(2*math.Ln2)) }

// term returns p ln(2p/(p+q)) + q ln(2q/(p+q)), which is never negative.
func term(p, q float64) float64 {
	if p < q {
		p, q = q, p
	}
	if q <= p*0x1p-70 {
		return p * math.Ln2
	}
	total := p + q
	tilt := (p - q) / total
	if tilt > 0.25 {
		return p*math.Log(2*p/total) + q*math.Log(2*q/total)
	}
	// The two logarithms cancel to first order, so sum the series of tilt^2k / (2k (2k−1)) instead.
	x := tilt * tilt
	x2 := x * x
	x4 := x2 * x2
	low := 1./2 + x*(1./12) + x2*(1./30+x*(1./56))
	middle := 1./90 + x*(1./132) + x2*(1./182+x*(1./240))
	high := 1./306 + x*(1./380) + x2*(1./462+x*(1./552))
	return total * x * (low + x4*(middle+x4*high))
}
