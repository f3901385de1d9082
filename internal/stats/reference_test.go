package stats

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/random"
)

// referenceCase is a line of testdata/reference.jsonl, which testdata/reference.py prints.
type referenceCase struct {
	Kind                                string
	Test                                Test
	Design                              Design
	Data, Axes                          [][]float64
	Statistic, Effect, P, Max, Adjusted []float64
	AUC, AUPR                           float64
}

func eachReference(t *testing.T, kind string, check func(*testing.T, referenceCase)) {
	file, err := os.Open("testdata/reference.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	found := false
	for line, decoder := 1, json.NewDecoder(file); decoder.More(); line++ {
		var c referenceCase
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		if c.Kind == kind {
			found, c.Test.Permutations = true, 100_000
			t.Run(fmt.Sprint("line", line), func(t *testing.T) { check(t, c) })
		}
	}
	if !found {
		t.Fatalf("no %s cases", kind)
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)+1e-13) {
		t.Errorf("%s = %.15g, want %.15g", what, got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func matrixOf(rows [][]float64) *linalg.Matrix {
	var m linalg.Matrix
	m.Reset(len(rows), len(rows[0]))
	for i, row := range rows {
		copy(m.Row(i), row)
	}
	return &m
}

// adjust corrects the levels of one result as a family.
func adjust(correction string, r *Result) []float64 {
	family := NewFamily(correction)
	family.Add(r)
	var adjusted []float64
	for _, level := range r.Levels {
		adjusted = append(adjusted, family.AdjustLevel(r, level))
	}
	return adjusted
}

func TestTestsMatchReference(t *testing.T) {
	eachReference(t, "test", func(t *testing.T, c referenceCase) {
		if c.Max != nil {
			c.Test.Correction = Max
		}
		result := must(must(NewTester(c.Test, c.Design, random.Named(0))).Run(t.Context(), c.Data, nil, 2))
		for l, level := range result.Levels {
			near(t, "statistic", level.Statistic, c.Statistic[l])
			near(t, "effect", level.Effect, c.Effect[l])
			near(t, "p", level.P, c.P[l])
			if c.Max != nil {
				near(t, "max-adjusted p", adjust(Max, result)[l], c.Max[l])
			}
		}
	})
}

func TestCorrectionsMatchReference(t *testing.T) {
	eachReference(t, "correction", func(t *testing.T, c referenceCase) {
		var result Result
		for _, p := range c.P {
			result.Levels = append(result.Levels, Level{P: p, Evidence: p})
		}
		for l, got := range adjust(c.Test.Correction, &result) {
			near(t, c.Test.Correction, got, c.Adjusted[l])
		}
	})
}

func TestDistancesMatchReference(t *testing.T) {
	eachReference(t, "distances", func(t *testing.T, c referenceCase) {
		tester, distances := must(NewDistanceTester(c.Test, c.Design, random.Named(0))), matrixOf(c.Data)
		pseudoF, p, err := tester.Permanova(t.Context(), distances, 2)
		if err != nil {
			t.Fatal(err)
		}
		near(t, "pseudo-F", pseudoF, c.Statistic[0])
		near(t, "p", p, c.P[0])
		near(t, "p of dispersion", must(tester.Dispersion(t.Context(), distances, 2)), c.P[1])
		auc, aupr := Ranking(distances, c.Design.Sizes)
		near(t, "auc", auc, c.AUC)
		near(t, "aupr", aupr, c.AUPR)
		for axis, coordinates := range must(Embed(t.Context(), distances)) {
			for i, x := range coordinates {
				near(t, "coordinate", x, c.Axes[axis][i])
			}
		}
	})
}
