package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The charts in this file give each name a row, where a long name has room.

// Violins is distributions of times, on a log axis.
type Violins struct {
	XLabel  string
	Rows    []string
	Series  []string
	Seconds [][][]float64 // [row][series]
}

// Boxes is panels of box plots. The first row is a reference, whose box shades the whole panel.
type Boxes struct {
	XLabel string
	Rows   []string
	Titles []string
	Values [][][]float64 // [panel][row]
}

// Dots is estimates with their intervals.
type Dots struct {
	XLabel string
	Rows   []string
	Series []string // empty for a single series with no name
	Titles []string
	Values [][][]Estimate // [panel][row][series]

	Anchors []float64 // values that the axis always spans
}

func rowSheet(xLabel string, rows []string, panels int, leastPitch vg.Length) (s *sheet, pitch vg.Length) {
	s = newSheet(xLabel, "", panels, 3)
	pitch = rowPitch(rows, leastPitch)
	s.width -= rowNameWidth / 2 / vg.Length(s.columns)
	s.height = pitch * vg.Length(max(1, len(rows)))
	return s, pitch
}

// lane returns the height of the middle of one of several series within a row.
func (a area) lane(row, i, of int) vg.Length {
	return a.y(-float64(row) + 0.84*(0.5-(float64(i)+0.5)/float64(of)))
}

// stripe shades every other row, which keeps a row's series together.
func (a area) stripe(rows int) {
	var stripes vg.Path
	for row := 0; row < rows; row += 2 {
		stripes = append(stripes, rectangle(a.Min.X, a.y(-float64(row)-0.5), a.Max.X, a.y(-float64(row)+0.5))...)
	}
	fill(a.Canvas, color.NRGBA{0x56, 0x61, 0x70, 0x0f}, stripes)
}

func (v Violins) sheet() *sheet {
	s, pitch := rowSheet(v.XLabel, v.Rows, 1, min(max(500/vg.Length(len(v.Rows)), 23), 52))
	s.addKeys(v.Series, func(c draw.Canvas, at vg.Point, look series) {
		fill(c, look.wash(0.6), rectangle(at.X-7.5, at.Y-3, at.X+7.5, at.Y+3))
	})
	var times extent
	for _, row := range v.Seconds {
		times.add(slices.Concat(row...)...)
	}
	x := times.logarithmic(s.width, 0.04, timeLabel)
	s.panels = []panel{{x: x, y: rowScale(v.Rows, pitch, true), paint: func(a area) {
		a.stripe(len(v.Rows))
		for row, samples := range v.Seconds {
			for i, sample := range samples {
				var places []float64
				for _, seconds := range sample {
					if x.shows(seconds) {
						places = append(places, float64(a.x(seconds)))
					}
				}
				if len(places) > 0 {
					paintViolin(a, places, a.lane(row, i, len(samples)), 0.4*pitch/vg.Length(len(samples)), series(i))
				}
			}
		}
	}}}
	return s
}

// paintViolin draws a Gaussian kernel density of places on the page, over their range, and their median.
func paintViolin(a area, places []float64, y, halfHeight vg.Length, look series) {
	slices.Sort(places)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, places, nil) }
	// Silverman's rule, but no finer than print can show.
	const finest = 1.2
	bandwidth := max(finest, 0.9*(quantile(0.75)-quantile(0.25))/1.34*math.Pow(float64(len(places)), -0.2))
	first, last := places[0]-finest, places[len(places)-1]+finest
	steps := int(2*(last-first)/bandwidth) + 12
	upper := make([]vg.Point, steps+1)
	var peak vg.Length
	for i := range upper {
		x := first + (last-first)*float64(i)/float64(steps)
		upper[i].X = vg.Length(x)
		near, _ := slices.BinarySearch(places, x-4*bandwidth)
		for ; near < len(places) && places[near] < x+4*bandwidth; near++ {
			z := (places[near] - x) / bandwidth
			upper[i].Y += vg.Length(math.Exp(-z * z / 2))
		}
		peak = max(peak, upper[i].Y)
	}
	outline := make([]vg.Point, 2*len(upper))
	for i, p := range upper {
		half := p.Y / peak * halfHeight
		outline[i], outline[len(outline)-1-i] = vg.Point{X: p.X, Y: y + half}, vg.Point{X: p.X, Y: y - half}
	}
	fill(a.Canvas, look.wash(0.5), polygon(outline))
	stroke(a.Canvas, hairline(look.colour()), polygon(outline))
	median := vg.Length(quantile(0.5))
	a.StrokeLine2(draw.LineStyle{Color: ink, Width: 0.9}, median, y-halfHeight, median, y+halfHeight)
}

func (b Boxes) sheet() *sheet {
	leastPitch := vg.Length(22)
	if len(b.Values) > 6 {
		leastPitch = 12
	}
	s, pitch := rowSheet(b.XLabel, b.Rows, len(b.Values), leastPitch)
	for i, rows := range b.Values {
		var values extent
		values.add(slices.Concat(rows...)...)
		s.panels = append(s.panels, panel{
			title: b.Titles[i],
			x:     values.padded(0.05).linear(s.width, across),
			y:     rowScale(b.Rows, pitch, i%s.columns == 0),
			paint: func(a area) {
				for row, sample := range rows {
					paintBox(a, sample, row, min(0.3*pitch, 6))
				}
			},
		})
	}
	return s
}

func paintBox(a area, sample []float64, row int, half vg.Length) {
	sample = slices.DeleteFunc(slices.Clone(sample), func(x float64) bool { return !finite(x) })
	box, err := plotter.NewBoxPlot(2*half, 0, plotter.Values(sample))
	if err != nil {
		return // there are no values
	}
	y, left, right, look := a.y(-float64(row)), a.x(box.Quartile1), a.x(box.Quartile3), series(0)
	if row == 0 {
		look = Colours - 1
		fill(a.Canvas, look.wash(0.08), rectangle(left, a.Min.Y, right, a.Max.Y))
	}
	a.StrokeLines(hairline(ink), []vg.Point{{X: a.x(box.AdjLow), Y: y}, {X: left, Y: y}}, []vg.Point{{X: right, Y: y}, {X: a.x(box.AdjHigh), Y: y}})
	fill(a.Canvas, look.wash(0.4), rectangle(left, y-half, right, y+half))
	stroke(a.Canvas, hairline(look.colour()), rectangle(left, y-half, right, y+half))
	a.StrokeLine2(draw.LineStyle{Color: ink, Width: 1}, a.x(box.Median), y-half, a.x(box.Median), y+half)
	var outliers []vg.Length
	for _, i := range box.Outside {
		outliers = append(outliers, vg.Length(math.Round(2*float64(a.x(sample[i])))/2))
	}
	slices.Sort(outliers)
	var dots vg.Path
	for _, x := range slices.Compact(outliers) {
		series(0).marker(&dots, vg.Point{X: x, Y: y}, 0.9)
	}
	fill(a.Canvas, softInk, dots)
}

func (d Dots) sheet() *sheet {
	lanes := max(1, len(d.Series))
	s, pitch := rowSheet(d.XLabel, d.Rows, len(d.Values), max(14, 5*vg.Length(lanes)+3))
	s.addKeys(d.Series, markerKey)
	for i, rows := range d.Values {
		var values extent
		values.add(d.Anchors...)
		for _, e := range slices.Concat(rows...) {
			values.add(e.Value, e.Low, e.High)
		}
		s.panels = append(s.panels, panel{
			title: d.Titles[i],
			x:     values.padded(0.05).linear(s.width, across),
			y:     rowScale(d.Rows, pitch, i%s.columns == 0),
			paint: func(a area) {
				a.stripe(len(rows))
				for row, estimates := range rows {
					for j, e := range estimates {
						y := a.lane(row, j, lanes)
						if finite(e.Low) && finite(e.High) {
							a.StrokeLine2(draw.LineStyle{Color: series(j).wash(0.6), Width: 1}, a.x(e.Low), y, a.x(e.High), y)
						}
						if finite(e.Value) {
							series(j).mark(a.Canvas, 2.2, 1, vg.Point{X: a.x(e.Value), Y: y})
						}
					}
				}
			},
		})
	}
	return s
}

func markerKey(c draw.Canvas, at vg.Point, look series) { look.mark(c, 2.4, 1, at.Add(vg.Point{X: 5})) }
