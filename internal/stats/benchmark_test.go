package stats

import (
	"fmt"
	"slices"
	"testing"

	"github.com/runexp/runexp/internal/random"
)

func BenchmarkPermutations(b *testing.B) {
	rng := random.Named(0).Rand()
	for _, c := range []struct {
		name, statistic string
		design          Design
	}{
		{"welch/23+23", Welch, groups(23, 23)},
		{"welch/18+28", Welch, groups(18, 28)},
		{"welch/230+230", Welch, groups(230, 230)},
		{"welch/15+15+16", Welch, groups(15, 15, 16)},
		{"welch/paired", Welch, paired(23, 2)},
		{"welch/covariates", Welch, Design{Sizes: []int{23, 23}, Covariates: noise(rng, 2, 46)}},
		{"mean/23+23", MeanDifference, groups(23, 23)},
		{"median/23+23", MedianDifference, groups(23, 23)},
	} {
		b.Run(c.name, func(b *testing.B) {
			data := noise(rng, 222, len(c.design.labels()))
			for b.Loop() {
				adjust(Max, run(permutationTest(c.statistic, Max, 9999), c.design, data...))
			}
		})
	}
}

func BenchmarkPermanova(b *testing.B) {
	distances := matrixOf(euclideanDistances(noise(random.Named(0).Rand(), 2000, 5)))
	for _, k := range []int{2, 4, 5, 20} {
		b.Run(fmt.Sprint("groups=", k), func(b *testing.B) {
			tester := must(NewDistanceTester(permutationTest(Student, Max, 999), groups(slices.Repeat([]int{2000 / k}, k)...), random.Named(0)))
			for b.Loop() {
				tester.Permanova(b.Context(), distances, 1)
			}
		})
	}
}
