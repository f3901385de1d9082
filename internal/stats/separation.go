package stats

import (
	"math"
	"slices"

	"github.com/runexp/runexp/internal/linalg"
)

// Ranking says how well a small distance picks out the pairs within a group: the area under the ROC
// curve, and the average precision. Ties count half in the first, and as one threshold in the
// second. Both are NaN without pairs of both kinds.
func Ranking(distances *linalg.Matrix, sizes []int) (auc, aupr float64) {
	n, inside := distances.Rows, 0
	for _, size := range sizes {
		inside += size * (size - 1) / 2
	}
	within, between := make([]float64, 0, inside), make([]float64, 0, n*(n-1)/2-inside)
	start := 0
	for _, size := range sizes {
		for i := start; i < start+size; i++ {
			within, between = append(within, distances.Row(i)[start:i]...), append(between, distances.Row(i)[:start]...)
		}
		start += size
	}
	if len(within) == 0 || len(between) == 0 {
		return math.NaN(), math.NaN()
	}
	slices.Sort(within)
	slices.Sort(between)
	var closer, noFurther int // of the pairs between groups, against the current distance
	for first, end := 0, 0; first < len(within); first = end {
		d := within[first]
		slack := Rounding * math.Abs(d)
		for end < len(within) && within[end] <= d+slack {
			end++
		}
		for closer < len(between) && between[closer] < d-slack {
			closer++
		}
		for noFurther < len(between) && between[noFurther] <= d+slack {
			noFurther++
		}
		tied := float64(end - first)
		auc += tied * (float64(len(between)) - float64(closer+noFurther)/2)
		aupr += tied * float64(end) / float64(end+noFurther)
	}
	return auc / float64(len(within)) / float64(len(between)), aupr / float64(len(within))
}

// BalancedAccuracy is the share of a group's subjects whose nearest other subject is in the same
// group, averaged over the groups. Equally near subjects share the vote.
func BalancedAccuracy(distances *linalg.Matrix, sizes []int) float64 {
	labels, accuracy := Design{Sizes: sizes}.labels(), 0.0
	for i, g := range labels {
		row, least := distances.Row(i), math.Inf(1)
		for j, d := range row {
			if j != i && d < least {
				least = d
			}
		}
		nearest, right := 0, 0
		for j, d := range row {
			if j != i && d <= least+Rounding*math.Abs(least) {
				nearest, right = nearest+1, right+one(labels[j] == g)
			}
		}
		accuracy += float64(right) / float64(nearest) / float64(sizes[g])
	}
	return accuracy / float64(len(sizes))
}
