// Package stats holds the tests between groups, their corrections, and the summaries around them.
package stats

import (
	"math"
	"slices"
)

// Rounding is the relative difference up to which two measurements count as equal.
const Rounding = 1e-12

// Mean returns the mean, which is exact for equal values and NaN for none.
func Mean(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sum := 0.0
	for _, x := range values {
		sum += x - values[0]
	}
	return values[0] + sum/float64(len(values))
}

// MeanSD returns the mean and the sample standard deviation, each NaN where there are too few values.
func MeanSD(values []float64) (mean, sd float64) {
	if len(values) == 0 {
		return math.NaN(), math.NaN()
	}
	mean, squares := moments(values)
	return mean, math.Sqrt(squares / float64(len(values)-1))
}

// moments returns the mean and the sum of squares about it, which is 0 for values that are equal
// within rounding.
func moments(values []float64) (mean, squares float64) {
	mean = Mean(values)
	for _, x := range values {
		squares += (x - mean) * (x - mean)
	}
	if squares <= float64(len(values))*(Rounding*mean)*(Rounding*mean) {
		squares = 0
	}
	return mean, squares
}

// Quantile interpolates between the two nearest values, as NumPy does by default. It reorders
// values, takes linear time, and returns NaN if there are none.
func Quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	whole, fraction := math.Modf(q * float64(len(values)-1))
	k := int(whole)
	selectNth(values, k)
	if fraction == 0 {
		return values[k]
	}
	return values[k] + fraction*(slices.Min(values[k+1:])-values[k])
}

// selectNth moves the k-th least value to index k, with none greater before it and none less after.
func selectNth(values []float64, k int) {
	for low, high := 0, len(values)-1; low < high; {
		a, b, c := values[low], values[k], values[high]
		pivot := max(min(a, b), min(max(a, b), c))
		i, j := low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
}
