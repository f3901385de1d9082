package metrics_test
import "testing"
func TestZZFuzz(t *testing.T) {
	for _, pair := range readKnownPairs(t, "/tmp/paper/fuzz.jsonl") {
		for name, want := range pair.Expected {
			t.Run(pair.Name+"/"+name, func(t *testing.T) {
				wantDistance(t, configured(t, name), pair.A.build(t, true), pair.B.build(t, true), *want, 1e-8)
			})
		}
	}
}
