package rewire_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/graph/threshold"
)

// The expected means come from an independent implementation, and carry sampling noise of their own.
func TestMeanProfilesOfTheMSCohort(t *testing.T) {
	const realizations, tolerance = 10, 0.005
	dir := os.Getenv("RUNEXP_TEST_DATA")
	if dir == "" {
		t.Skip("RUNEXP_TEST_DATA is not set")
	}
	var expected map[string]map[string]map[int]float64
	text, err := os.ReadFile("../../conformance/ms_mean_profiles.json")
	if err == nil {
		err = json.Unmarshal(text, &expected)
	}
	if err != nil || len(expected["swap"]["euclidean"]) == 0 {
		t.Fatalf("no expected profiles: %v", err)
	}
	ms := dataset.Dataset{Files: []string{"ms-barcelona-rs/RS/*.csv"}}
	ms.Threshold = &threshold.Rule{Method: threshold.MST, MeanDegree: new(3.0)}
	cohort, err := ms.Load(t.Context(), dataset.Env{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	for method, metrics := range expected {
		for steps, want := range metrics["euclidean"] {
			rng, sum := seeded(steps), 0.0
			for _, subject := range cohort.Members {
				r := load(t, method, true, subject.Graph)
				for range realizations {
					r.Reset()
					if err := r.Step(rng, steps); err != nil {
						t.Fatal(err)
					}
					sum += 2 * math.Sqrt(float64(changed(subject.Graph, r.Graph())))
				}
			}
			got := sum / float64(realizations*len(cohort.Members))
			t.Logf("%s, %d steps: %.4f against %.4f", method, steps, got, want)
			if math.Abs(got/want-1) > tolerance {
				t.Fail()
			}
		}
	}
}
