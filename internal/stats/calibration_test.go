package stats

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/random"
)

const cohorts, mostFalseFindings = 1000, 65

// scenario draws synthetic cohorts whose groups differ in nothing that the test should find.
type scenario struct {
	name       string
	design     Design
	confounded bool    // a covariate differs between the groups, and moves the measurement
	spread     float64 // of the first group, against 1 for the others
	tests      []Test
}

// draw returns neighbouring levels that are correlated, with the first group raised by effect.
func (s scenario) draw(rng *rand.Rand, levels int, effect float64) (Design, [][]float64) {
	design, n := s.design, len(s.design.labels())
	data, common := noise(rng, levels, n), make([]float64, n)
	for _, block := range design.Blocks {
		offset := 2 * rng.NormFloat64()
		for _, i := range block {
			common[i] = offset
		}
	}
	if s.confounded {
		design.Covariates = noise(rng, 1, n)
		for i := range design.Sizes[0] {
			design.Covariates[0][i]++
		}
		kernel.Axpy(2, design.Covariates[0], common)
	}
	for l := 1; l < levels; l++ {
		scale(data[l], 0.8)
		kernel.Axpy(0.6, data[l-1], data[l])
	}
	for _, y := range data {
		for i := range design.Sizes[0] {
			y[i] = s.spread*y[i] + effect
		}
		kernel.Axpy(1, common, y)
	}
	return design, data
}

// findings counts, for each correction, the cohorts in which some level rejects. An uncorrected
// test answers for one level alone.
func (s scenario) findings(test Test, cohorts, levels int, effect float64) map[string]int {
	found := map[string]int{}
	for cohort := range cohorts {
		stream := random.Named(cohort, s.name)
		design, data := s.draw(stream.Rand(), levels, effect)
		result := must(must(NewTester(test, design, stream.Child(0))).Run(context.Background(), data, nil, 1))
		if test.Correction == Max {
			found[Max] += one(test.Rejects(slices.Min(adjust(Max, result))))
		}
		for l := range result.Levels {
			result.Levels[l].Evidence = result.Levels[l].P
		}
		for _, correction := range []string{Holm, Bonferroni, FDR} {
			found[correction] += one(test.Rejects(slices.Min(adjust(correction, result))))
		}
		found[None] += one(test.Rejects(adjust(None, result)[0]))
	}
	return found
}

func scenarios() []scenario {
	permuting := func(statistics ...string) (tests []Test) {
		for _, statistic := range statistics {
			tests = append(tests, permutationTest(statistic, Max, 119))
		}
		return tests
	}
	byFormula := []Test{formulaTest(Welch, Holm), formulaTest(MannWhitney, Holm)}
	all := append(permuting(Welch, Student, MeanDifference, MedianDifference), byFormula...)
	omnibus := append(permuting(Welch, Student), byFormula...)
	strata := Design{Sizes: []int{12, 12}, Blocks: [][]int{{0, 1, 2, 3, 4, 5, 6, 12, 13, 14, 15, 16}, {7, 8, 9, 10, 11, 17, 18, 19, 20, 21, 22, 23}}}
	return []scenario{
		{"23 against 23", groups(23, 23), false, 1, all},
		{"18 against 125", groups(18, 125), false, 1, all},
		{"18 against 125, the few more spread", groups(18, 125), false, 2, []Test{all[0], byFormula[0]}},
		{"three groups", groups(10, 14, 20), false, 1, omnibus},
		{"paired", paired(20, 2), false, 1, all},
		{"three paired groups", paired(12, 3), false, 1, omnibus[1:]},
		{"strata", strata, false, 1, permuting(Welch)},
		{"a confounder", groups(14, 26), true, 1, permuting(Welch, Student, MeanDifference)},
		{"a confounder, three groups", groups(10, 14, 20), true, 1, permuting(Welch, Student)},
		{"a confounder, paired", paired(20, 2), true, 1, permuting(Welch)},
	}
}

func TestFalseFindingsStayNearAlpha(t *testing.T) {
	for _, s := range scenarios() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for _, test := range s.tests {
				found := s.findings(test, cohorts, 6, 0)
				t.Log(test.Type, test.Statistic, found)
				for correction, n := range found {
					if n > mostFalseFindings {
						t.Errorf("%s %s, %s: %d false findings in %d cohorts", test.Type, test.Statistic, correction, n, cohorts)
					}
				}
			}
		})
	}
}

func TestPlantedEffectIsFound(t *testing.T) {
	for _, s := range scenarios() {
		for _, test := range s.tests {
			for correction, n := range s.findings(test, 20, 6, 4*s.spread) {
				if n < 18 {
					t.Errorf("%s, %s %s, %s: found in %d of 20 cohorts", s.name, test.Type, test.Statistic, correction, n)
				}
			}
		}
	}
}

// With b/m, Bonferroni rejects wherever b is 0: at each level once in m+1, however small alpha is.
func TestRawPValuesInflateBonferroni(t *testing.T) {
	const cohorts, levels = 200, 222
	s, test := scenarios()[0], permutationTest(Welch, Max, 500)
	valid := s.findings(test, cohorts, levels, 0)[Max]
	test.Raw = true
	raw := s.findings(test, cohorts, levels, 0)[Bonferroni]
	t.Logf("of %d null cohorts, raw with Bonferroni rejects in %d, and max in %d", cohorts, raw, valid)
	if raw < cohorts/4 || valid > cohorts/10 {
		t.Fail()
	}
}

func euclideanDistances(points [][]float64) [][]float64 {
	distances := make([][]float64, len(points))
	for i, a := range points {
		for _, b := range points {
			distances[i] = append(distances[i], math.Sqrt(max(0, dot(a, a)-2*dot(a, b)+dot(b, b))))
		}
	}
	return distances
}

func TestDistanceTestsStayNearAlpha(t *testing.T) {
	const thousands = 3
	for _, design := range []Design{groups(12, 12), groups(4, 20), groups(4, 4, 4, 4), paired(8, 2)} {
		location, dispersion := 0, 0
		for cohort := range thousands * cohorts {
			stream := random.Named(cohort, "distances")
			distances := matrixOf(euclideanDistances(noise(stream.Rand(), len(design.labels()), 20)))
			tester := must(NewDistanceTester(permutationTest(Welch, Max, 39), design, stream.Child(0)))
			_, p, _ := tester.Permanova(t.Context(), distances, 1)
			location += one(tester.Rejects(p))
			dispersion += one(tester.Rejects(must(tester.Dispersion(t.Context(), distances, 1))))
		}
		t.Log(design.Sizes, location, dispersion)
		if max(location, dispersion) > thousands*mostFalseFindings {
			t.Errorf("groups of %v: %d false findings by PERMANOVA, %d of dispersion", design.Sizes, location, dispersion)
		}
	}
}
