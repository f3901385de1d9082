package metrics

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// minkowski returns (Σ |x − y|^p)^(1/p), or the largest gap if p is infinite. No power overflows or
// underflows on the way.
func minkowski(x, y []float64, p float64) float64 {
	y = y[:len(x)]
	if p == 2 {
		if sum := squaredGaps(x, y); sum > 1e-280 && sum < 1e280 {
			return math.Sqrt(sum)
		}
	}
	largest := 0.0
	for i := range x {
		largest = max(largest, math.Abs(x[i]-y[i]))
	}
	if largest == 0 || math.IsInf(p, 1) {
		return largest
	}
	sum := 0.0
	for i := range x {
		sum += math.Pow(math.Abs(x[i]-y[i])/largest, p)
	}
	return largest * math.Pow(sum, 1/p)
}

func squaredGaps(x, y []float64) float64 {
	var s0, s1, s2, s3 float64
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		d0, d1, d2, d3 := x[0]-y[0], x[1]-y[1], x[2]-y[2], x[3]-y[3]
		s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
	}
	for i := range x {
		s0 += (x[i] - y[i]) * (x[i] - y[i])
	}
	return (s0 + s1) + (s2 + s3)
}

// rootOfDifference returns √(larger − smaller), or 0 if the difference is within their rounding,
// which the root would otherwise magnify to about 1e-8.
func rootOfDifference(larger, smaller float64) float64 {
	if larger-smaller <= 0x1p-49*larger {
		return 0
	}
	return math.Sqrt(larger - smaller)
}

// sumOf adds values in order. The bits of gonum's sum depend on where the slice lies in memory.
func sumOf(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum
}

func scaleToOne(values []float64) { floats.Scale(1/sumOf(values), values) }

// meanAndDeviation returns the mean and the standard deviation, which divides by the number of values.
func meanAndDeviation(values []float64) (mean, sd float64) {
	n, squares := float64(len(values)), 0.0
	mean = sumOf(values) / n
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return mean, math.Sqrt(squares / n)
}
