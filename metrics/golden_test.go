package metrics_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/runexp/runexp/metrics"
)

var pinNew = flag.Bool("pin", false, "write the golden values of metrics that are new or have a new version")

// pinned is what one version of a metric gives on the sample pairs that it accepts.
type pinned struct {
	Version int       `json:"version"`
	Values  []float64 `json:"values"`
}

// Cached results are keyed by a metric's version, so its values must not move while that stays.
// The -pin flag therefore never overwrites the values of the same version.
func TestValuesMoveOnlyWithTheVersion(t *testing.T) {
	pairs := samplePairs(t)
	eachBuiltin(t, func(t *testing.T, m metrics.Metric) {
		got := pinned{Version: m.Traits().Version}
		for i, p := range pairs {
			if p.a.Nodes() > 3 && metrics.Check(m, metrics.Prepare(p.a), metrics.Prepare(p.b)) == nil {
				got.Values = append(got.Values, afresh(t, m, p.a, p.b, reuses[i%len(reuses)]))
			}
		}

		path := filepath.Join("testdata", "golden", m.Traits().Name+".json")
		var want pinned
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &want)
		}
		switch {
		case got.Version > want.Version && *pinNew:
			text, _ := json.Marshal(got) // afresh has reported any value that is not finite
			if err := os.WriteFile(path, append(text, '\n'), 0o644); err != nil {
				t.Fatal(err)
			}
		case err != nil || got.Version != want.Version:
			t.Errorf("%s does not pin version %d (%v); run: go test ./metrics -run Version -pin", path, got.Version, err)
		case !slices.EqualFunc(got.Values, want.Values, agree):
			t.Errorf("the values have moved; if that is meant, raise Traits().Version\n got %v\nwant %v", got.Values, want.Values)
		}
	})
}
