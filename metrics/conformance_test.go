package metrics_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

// knownPair is one line of a file of expected values. These come from the definitions, evaluated on
// dense matrices with NumPy and SciPy by code that shares nothing with this package.
type knownPair struct {
	Name     string
	A, B     listedGraph
	Expected map[string]*float64 // by a metric's name and any key=value settings; null is a refusal
}

type listedGraph struct {
	Nodes int
	Edges [][]float64 // two ends, and perhaps a weight
}

func (l listedGraph) build(t testing.TB, keepWeights bool) *graph.Graph {
	var links []graph.Link
	for _, edge := range l.Edges {
		link := graph.Link{U: int32(edge[0]), V: int32(edge[1]), Weight: 1}
		if keepWeights && len(edge) > 2 {
			link.Weight = edge[2]
		}
		links = append(links, link)
	}
	return linked(t, l.Nodes, links)
}

func readKnownPairs(t testing.TB, path string) (pairs []knownPair) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var pair knownPair
		if err := json.Unmarshal([]byte(line), &pair); err != nil {
			t.Fatal(err)
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// configured returns the metric that a text such as "spectral k=3 p=inf" describes.
func configured(t testing.TB, text string) metrics.Metric {
	t.Helper()
	words := strings.Fields(text)
	m, err := metrics.Builtins.New(words[0])
	if err != nil {
		t.Fatal(err)
	}
	fields := param.Fields(reflect.TypeOf(m))
	for _, setting := range words[1:] {
		key, value, _ := strings.Cut(setting, "=")
		at := slices.IndexFunc(fields, func(f param.Field) bool { return f.Key == key })
		field := reflect.ValueOf(m).Elem().FieldByIndex(fields[at].Index)
		if field.Kind() == reflect.Pointer {
			field.Set(reflect.New(field.Type().Elem()))
		}
		if _, err := fmt.Sscan(value, reflect.Indirect(field).Addr().Interface()); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return m
}

func checkKnownPairs(t *testing.T, path string) {
	for _, pair := range readKnownPairs(t, path) {
		t.Run(pair.Name, func(t *testing.T) {
			for _, text := range slices.Sorted(maps.Keys(pair.Expected)) {
				m, want := configured(t, text), pair.Expected[text]
				weights := m.Traits().Weights
				got, err := metrics.Distance(m, pair.A.build(t, weights), pair.B.build(t, weights))
				_, refused := errors.AsType[*metrics.Refusal](err)
				switch {
				case want == nil && !refused:
					t.Errorf("%s = %v, %v; want a refusal", text, got, err)
				case want != nil && (err != nil || math.Abs(got-*want) > 1e-6*(1+*want)):
					t.Errorf("%s = %v, %v; want %v", text, got, err, *want)
				}
			}
		})
	}
}

func TestDefaultsMatchTheDefinitions(t *testing.T) { checkKnownPairs(t, "testdata/catalogue.jsonl") }

func TestLargerGraphsAndOtherParametersMatchTheDefinitions(t *testing.T) {
	checkKnownPairs(t, "testdata/parameters.jsonl")
}
