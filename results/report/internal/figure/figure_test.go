package figure

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"
)

// charts returns one chart of each kind, made of the same names and values.
func charts(names []string, values []float64) []Chart {
	curves := Curves{Series: names, MarkLabel: "marked"}
	violins, boxes := Violins{Rows: names, Series: names[:1]}, Boxes{Rows: names, Titles: names}
	dots, scatter := Dots{Rows: names, Series: names, Titles: names}, Scatter{Series: names, Titles: names}
	heat, tradeOff := HeatMaps{Titles: names}, TradeOff{}
	curve, matrix := Curve{}, NewMatrix(1)
	var cloud [][2]float64
	for i, v := range values {
		other := values[len(values)-1-i]
		curve.X, curve.Y = append(curve.X, float64(i*i*i)), append(curve.Y, Estimate{v, min(v, other), max(v, other)})
		cloud = append(cloud, [2]float64{v, other})
		matrix.Add(i, i+1, v)
		heat.Rows = append(heat.Rows, Row{names[i*len(names)/len(values)], "s"})
		tradeOff.Options = append(tradeOff.Options, Option{Name: names[i%len(names)], Seconds: other, Score: curve.Y[i]})
	}
	for _, name := range names {
		curves.Panels = append(curves.Panels, CurvePanel{Title: name, Curves: []Curve{curve}, Marked: curve.X})
		violins.Seconds, boxes.Values = append(violins.Seconds, [][]float64{values}), append(boxes.Values, [][]float64{values})
		dots.Values, scatter.Points = append(dots.Values, [][]Estimate{curve.Y}), append(scatter.Points, [][][2]float64{cloud})
		heat.Matrices = append(heat.Matrices, matrix)
	}
	return []Chart{curves, violins, boxes, dots, scatter, heat, tradeOff}
}

func render(t rapid.TB, chart Chart, format string) []byte {
	var out bytes.Buffer
	if err := (Figure{Chart: chart}).Write(&out, format); err != nil {
		t.Fatalf("%T as %s: %v", chart, format, err)
	}
	return out.Bytes()
}

// labels returns an SVG's texts, and fails unless it is sound XML with every coordinate a number.
func labels(t rapid.TB, chart Chart) []string {
	var texts []string
	for decoder := xml.NewDecoder(bytes.NewReader(render(t, chart, "svg"))); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts
		} else if err != nil {
			t.Fatalf("%T: %v", chart, err)
		}
		switch token := token.(type) {
		case xml.CharData:
			texts = append(texts, string(token))
		case xml.StartElement:
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Fatalf("%T has %s=%q", chart, a.Name.Local, a.Value)
				}
			}
		}
	}
}

func TestAnyValuesCanBeDrawn(t *testing.T) {
	awkward := []float64{0, 1, 1 + 1e-12, 1 + 1e-5, -3, 1e-320, 1e-17, 1e17, 1e300, -1e300, math.NaN(), math.Inf(1), math.Inf(-1)}
	rapid.Check(t, func(t *rapid.T) {
		for _, chart := range charts([]string{"a"}, rapid.SliceOfN(rapid.SampledFrom(awkward), 0, 6).Draw(t, "values")) {
			labels(t, chart)
		}
	})
}

func TestNamesStayText(t *testing.T) {
	names := []string{"<b>&_%", "=1+1", `$x^2$ \ { } ~ # |`, "对照组", `<text "`, "\x1b[31m\x00"}
	for _, chart := range charts(names, []float64{1, 2, 3, 4, 5, 6}) {
		texts := labels(t, chart)
		for _, want := range append(names[:5:5], `\x1b[31m\x00`) {
			if !slices.Contains(texts, want) {
				t.Errorf("%T has no label %q", chart, want)
			}
		}
	}
}

func TestEveryFormatRepeats(t *testing.T) {
	for _, chart := range charts([]string{"α 对 🙂", "b", "c"}, []float64{0, 2, math.NaN(), 40}) {
		for _, format := range []string{"svg", "pdf", "png"} {
			if !bytes.Equal(render(t, chart, format), render(t, chart, format)) {
				t.Errorf("%T differs from one %s to the next", chart, format)
			}
		}
	}
}

func TestTicks(t *testing.T) {
	span := func(low, high float64) (e extent) { e.add(low, high); return e }
	for want, s := range map[string]scale{
		"0 50 100 150 200":   span(0, 222).linear(200, acrossWhole),
		"1 2 3":              span(1, 3).linear(400, acrossWhole),
		"−0.5 0 0.5 1.0":     span(-0.6, 1).linear(100, upward),
		"0 2e−7 4e−7":        span(0, 5e-7).linear(80, across),
		"0.001 0.01 0.1 1":   span(0.001, 1).logarithmic(200, 0.02, plainLabel),
		"100 µs 1 ms 10 ms":  span(7e-5, 0.02).logarithmic(200, 0, timeLabel),
		"500 ms 1 s 2 s 5 s": span(0.5, 6).logarithmic(400, 0.02, timeLabel),
	} {
		var got []string
		for _, tick := range s.ticks {
			if !tick.IsMinor() {
				got = append(got, tick.Label)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got the ticks %q, want %s", got, want)
		}
	}
}

func TestLevelsThatCallForALogAxis(t *testing.T) {
	evenly := func(n int, step float64) (levels []float64) {
		for i := range n {
			levels = append(levels, float64(i+1)*step)
		}
		return levels
	}
	for _, c := range []struct {
		levels []float64
		y      float64
		want   bool
	}{
		{evenly(1000, 0.001), 1, true},
		{evenly(222, 1), 1, false},
		{[]float64{1, 2, 4, 8, 16, 32}, 1, true},
		{[]float64{0, 1, 10, 100}, 0, true},
		{[]float64{0, 1, 10, 100}, 1, false}, // the axis would lose a point
		{[]float64{5}, 1, false},
	} {
		curve := Curve{X: c.levels, Y: slices.Repeat([]Estimate{{Value: c.y}}, len(c.levels))}
		if _, got := (Curves{Panels: []CurvePanel{{Curves: []Curve{curve}}}}).levels(); got != c.want {
			t.Errorf("%d levels up to %g: logarithmic is %t", len(c.levels), c.levels[len(c.levels)-1], got)
		}
	}
}

func TestLongNamesKeepTheirEnds(t *testing.T) {
	got := fit("subject_"+strings.Repeat("x", 500)+"_07", sans(tickSize), 100, 2)
	if !strings.HasPrefix(got, "subject_") || !strings.HasSuffix(got, "_07") || strings.Count(got, "\n") != 1 || sans(tickSize).Width(got) > 100 {
		t.Errorf("got %q, %v wide", got, sans(tickSize).Width(got))
	}
}

func TestLargeMatrixHoldsBlockMeans(t *testing.T) {
	const n = 2000
	heat := HeatMaps{Titles: []string{"sum"}, Matrices: []*Matrix{NewMatrix(1)}}
	m := heat.Matrices[0]
	for j := range n {
		heat.Rows = append(heat.Rows, Row{"all", fmt.Sprint(j)})
		for i := range j {
			m.Add(i, j, float64(i+j))
		}
	}
	// Rows 8 to 15 against rows 1992 to 1999.
	if got, want := m.At(1999, 9), 11.5+1995.5; m.Block() != 8 || got != want {
		t.Errorf("got %g in blocks of %d, want %g in blocks of 8", got, m.Block(), want)
	}
	svg := render(t, heat, "svg")
	if len(svg) > 200<<10 {
		t.Errorf("the SVG has %d bytes", len(svg))
	}
	if bytes.Count(svg, []byte(`preserveAspectRatio="none"`)) != 2 {
		t.Error("the map or its colour bar would not fill its frame in a browser")
	}
}

func TestManyLevelsKeepASpikeInASmallFile(t *testing.T) {
	curve := Curve{}
	for i := range 100_000 {
		curve.X, curve.Y = append(curve.X, float64(1e6+i)), append(curve.Y, Estimate{Value: float64(i % 7)})
	}
	curve.Y[54_321].Value = 50
	points := curve.trace(area{x: func(x float64) vg.Length { return vg.Length(x / 250) }, y: func(y float64) vg.Length { return vg.Length(y) }},
		func(y Estimate) float64 { return y.Value })
	if len(points) > 1200 || !slices.ContainsFunc(points, func(p vg.Point) bool { return p.Y == 50 }) {
		t.Errorf("got %d points, or lost the spike", len(points))
	}
}
