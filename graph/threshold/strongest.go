package threshold

import (
	"math"
	"math/bits"
	"slices"

	"github.com/runexp/runexp/graph"
)

// keepStrongest returns size links: the required ones and the strongest of the others, the earlier
// first among equals. It takes linear time.
func keepStrongest(links []graph.Link, required []bool, size int) []graph.Link {
	weights := make([]float64, 0, len(links))
	for i, link := range links {
		if !required[i] {
			weights = append(weights, link.Weight)
		}
	}
	weakest, ties := math.Inf(1), 0
	if wanted := size - (len(links) - len(weights)); wanted > 0 {
		weakest = selectDescending(weights, wanted-1)
		for _, weight := range weights[:wanted] {
			if weight == weakest {
				ties++
			}
		}
	}

	kept := make([]graph.Link, 0, size)
	for i, link := range links {
		switch {
		case required[i] || link.Weight > weakest:
			kept = append(kept, link)
		case link.Weight == weakest && ties > 0:
			kept = append(kept, link)
			ties--
		}
	}
	return kept
}

// selectDescending returns the value of rank k, counting from the greatest at 0, and moves it and
// the k values before it to the front. This is quickselect; after too many poor pivots it sorts.
func selectDescending(values []float64, k int) float64 {
	lo, hi := 0, len(values)-1
	for rounds := 2 * bits.Len(uint(len(values))); rounds > 0 && hi-lo > 16; rounds-- {
		a, b, c := values[lo], values[(lo+hi)/2], values[hi]
		pivot := max(min(a, b), min(max(a, b), c))
		i, j := lo, hi
		for i <= j {
			for values[i] > pivot {
				i++
			}
			for values[j] < pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case k <= j:
			hi = j
		case k >= i:
			lo = i
		default:
			return pivot
		}
	}
	slices.Sort(values[lo : hi+1])
	slices.Reverse(values[lo : hi+1])
	return values[k]
}
