package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Scatter is square panels of points, with the same scale on both axes.
type Scatter struct {
	XLabel, YLabel string
	Series         []string
	Titles         []string
	Points         [][][][2]float64 // [panel][series][point]
}

func (sc Scatter) sheet() *sheet {
	s := newSheet(sc.XLabel, sc.YLabel, len(sc.Points), 4)
	s.square, s.width = true, min(s.width-10, maxSquare) // less the labels of a y axis
	s.addKeys(sc.Series, markerKey)
	for i, clouds := range sc.Points {
		var xs, ys extent
		all := slices.Concat(clouds...)
		for _, p := range all {
			xs.add(p[0])
			ys.add(p[1])
		}
		reach := 0.55 * max(xs.max-xs.min, ys.max-ys.min)
		if reach == 0 {
			reach = 1
		}
		for _, e := range []*extent{&xs, &ys} {
			e.add((e.min+e.max)/2-reach, (e.min+e.max)/2+reach)
		}
		radius := min(max(s.width/5/vg.Length(math.Sqrt(float64(len(all)+1))), 0.9), 1+s.width/120)
		s.panels = append(s.panels, panel{
			title: sc.Titles[i],
			x:     xs.linear(s.width, across),
			y:     ys.linear(s.width, upward),
			paint: func(a area) {
				for j, cloud := range clouds {
					var points []vg.Point
					for _, p := range cloud {
						if finite(p[0]) && finite(p[1]) {
							points = append(points, a.at(p[0], p[1]))
						}
					}
					series(j).mark(a.Canvas, radius, 0.75, points...)
				}
			},
		})
	}
	return s
}

// TradeOff is named estimates against time, on a log axis.
type TradeOff struct {
	XLabel, YLabel string
	Series         []string
	Options        []Option
	Anchors        []float64 // scores that the axis always spans
}

// Option is one point of a TradeOff.
type Option struct {
	Name    string
	Series  int
	Seconds float64
	Score   Estimate
}

func (t TradeOff) sheet() *sheet {
	s := newSheet(t.XLabel, t.YLabel, 1, 1)
	s.height = min(140+7*vg.Length(len(t.Options)), 340)
	s.addKeys(t.Series, markerKey)
	options := slices.DeleteFunc(slices.Clone(t.Options), func(o Option) bool {
		return !scale{log: true}.shows(o.Seconds) || !finite(o.Score.Value)
	})
	var times, scores extent
	scores.add(t.Anchors...)
	for _, o := range options {
		times.add(o.Seconds)
		scores.add(o.Score.Value, o.Score.Low, o.Score.High)
	}
	y := scores.padded(0.05).linear(s.height, upward)
	y.min, y.max = y.min-0.04*(y.max-y.min), y.max+0.08*(y.max-y.min) // room for labels
	s.panels = []panel{{x: times.logarithmic(s.width, 0.12, timeLabel), y: y, paint: func(a area) {
		var taken []vg.Rectangle
		for _, o := range options {
			at := a.at(o.Seconds, o.Score.Value)
			taken = append(taken, vg.Rectangle{Min: vg.Point{X: -3, Y: -3}, Max: vg.Point{X: 3, Y: 3}}.Add(at))
			if finite(o.Score.Low) && finite(o.Score.High) {
				a.StrokeLine2(draw.LineStyle{Color: series(o.Series).wash(0.4), Width: 1}, at.X, a.y(o.Score.Low), at.X, a.y(o.Score.High))
			}
		}
		for _, o := range options {
			taken = append(taken, a.label(o.Name, a.at(o.Seconds, o.Score.Value), taken))
		}
		for _, o := range options {
			series(o.Series).mark(a.Canvas, 2.6, 1, a.at(o.Seconds, o.Score.Value))
		}
	}}}
	return s
}

// label writes a point's name in the nearest place that is not taken, with a line to the point if
// that is not beside it, and returns the place.
func (a area) label(name string, point vg.Point, taken []vg.Rectangle) vg.Rectangle {
	style := aligned(sans(tickSize), text.XLeft, text.YCenter)
	name = fit(name, style, rowNameWidth, 2)
	size := vg.Point{X: style.Width(name), Y: style.Height(name)}
	best, anchor, least := vg.Rectangle{}, point, math.Inf(1)
	for distance := vg.Length(5); distance < 130; distance += 4 {
		for i, degrees := range []float64{0, 180, 90, 270, 45, 135, 315, 225, 70, 110, 290, 250, 20, 160, 340, 200} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			tip := point.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(distance))
			shift := func(along float64) vg.Length { return vg.Length(min(max(3*along, -1), 1)-1) / 2 }
			place := vg.Rectangle{Max: size}.Add(tip).Add(vg.Point{X: size.X * shift(cos), Y: size.Y * shift(sin)})
			penalty := float64(distance) + float64(i)/4
			if !a.Contains(place.Min) || !a.Contains(place.Max) {
				penalty += 1e4
			}
			for _, other := range taken {
				if overlap(place, other) {
					penalty += 1e3
				} else if distance > 5 && crosses(point, tip, other) {
					penalty += 25
				}
			}
			if penalty < least {
				best, anchor, least = place, tip, penalty
			}
		}
		if least <= float64(distance)+4 {
			break
		}
	}
	if gap := anchor.Sub(point); gap.Dot(gap) > 30 {
		a.StrokeLines(draw.LineStyle{Color: softInk, Width: 0.3}, []vg.Point{point, anchor})
	}
	a.FillText(style, vg.Point{X: best.Min.X, Y: best.Min.Y + size.Y/2 + descent*tickSize/2}, name)
	return best
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X+1.5 && b.Min.X < a.Max.X+1.5 && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// crosses reports whether a line from a point, once clear of that point's marker, passes through r.
func crosses(from, to vg.Point, r vg.Rectangle) bool {
	line := to.Sub(from)
	length := vg.Length(math.Sqrt(float64(line.Dot(line))))
	for along := vg.Length(7); along < length; along += 4 {
		p := from.Add(line.Scale(along / length))
		if overlap(vg.Rectangle{Min: p, Max: p}, r) {
			return true
		}
	}
	return false
}
