package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Curves is panels of lines within bands, on a common x axis.
type Curves struct {
	XLabel, YLabel string
	Series         []string
	Panels         []CurvePanel
	MarkLabel      string // what the panels' marks mean; empty if they can have none
	SharedY        bool
}

// CurvePanel is one panel of Curves.
type CurvePanel struct {
	Title  string
	Curves []Curve
	Marked []float64 // the x values to flag, in a strip along the top
}

// Curve is one series in one panel.
type Curve struct {
	Series int
	X      []float64 // ascending
	Y      []Estimate
}

// MaxBands is the most series whose bands are drawn; more would hide the lines.
const MaxBands = Colours

const (
	maxDotted   = 25 // the most points on a curve that get a marker each
	stripHeight = 3.5
)

func (c Curves) sheet() *sheet {
	s := newSheet(c.XLabel, c.YLabel, len(c.Panels), 4)
	levels, logarithmic := c.levels()
	dotted := len(levels) <= maxDotted
	s.addKeys(c.Series, func(c draw.Canvas, at vg.Point, look series) {
		c.StrokeLine2(look.line(), at.X-7.5, at.Y, at.X+7.5, at.Y)
		if dotted {
			look.mark(c, 1.8, 1, at)
		}
	})
	headroom := 0.0
	if c.MarkLabel != "" {
		headroom = 2 * stripHeight / float64(s.height)
		s.keys = append(s.keys, key{label: c.MarkLabel, sample: func(c draw.Canvas, at vg.Point) {
			fill(c, ink, rectangle(at.X-7.5, at.Y-stripHeight/2, at.X+7.5, at.Y+stripHeight/2))
		}})
	}

	var xs extent
	xs.add(levels...)
	way := acrossWhole
	if slices.ContainsFunc(levels, func(x float64) bool { return x != math.Trunc(x) }) {
		way = across
	}
	if !logarithmic && 0 < xs.min && xs.min < xs.max/10 {
		xs.add(0)
	}
	x := xs.padded(0.02).linear(s.width, way)
	if logarithmic {
		x = xs.logarithmic(s.width, 0.02, plainLabel)
	}
	for i, p := range c.Panels {
		sharing := c.Panels[i : i+1]
		if c.SharedY {
			sharing = c.Panels
		}
		y := c.valueExtent(sharing).padded(0.035).linear(s.height, upward)
		y.max += headroom * (y.max - y.min)
		s.panels = append(s.panels, panel{title: p.Title, x: x, y: y, paint: func(a area) {
			var runs []Curve
			for _, curve := range p.Curves {
				runs = append(runs, curve.runs(x)...)
			}
			for _, run := range runs {
				if len(c.Series) <= MaxBands {
					run.paintBand(a)
				}
			}
			for _, run := range runs {
				run.paintLine(a, dotted)
			}
			if c.MarkLabel != "" {
				p.paintMarks(a, x, levels)
			}
		}})
	}
	return s
}

// levels returns every x, and whether they call for a log axis: they span several decades, or are
// spaced geometrically. The only point that a log axis may drop is the origin.
func (c Curves) levels() (levels []float64, logarithmic bool) {
	droppable := true
	for _, p := range c.Panels {
		for _, curve := range p.Curves {
			levels = append(levels, curve.X...)
			for i, x := range curve.X {
				droppable = droppable && (x > 0 || x == 0 && curve.Y[i].Value == 0)
			}
		}
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	positive := slices.DeleteFunc(slices.Clone(levels), func(x float64) bool { return x <= 0 })
	if !droppable || len(positive) < 3 {
		return levels, false
	}
	first, middle, last := positive[0], positive[(len(positive)-1)/2], positive[len(positive)-1]
	if last >= 500*first || last >= 20*first && middle <= last/4 {
		return positive, true
	}
	return levels, false
}

// valueExtent covers the panels' values, and zero if that is near.
func (c Curves) valueExtent(panels []CurvePanel) extent {
	var e extent
	for _, p := range panels {
		for _, curve := range p.Curves {
			for _, y := range curve.Y {
				e.add(y.Value)
				if len(c.Series) <= MaxBands {
					e.add(y.Low, y.High)
				}
			}
		}
	}
	if 0 < e.min && e.min < e.max/2 {
		e.add(0)
	}
	return e
}

// runs cuts the curve wherever a point cannot be shown.
func (c Curve) runs(x scale) []Curve {
	var runs []Curve
	start := 0
	for end := range len(c.X) + 1 {
		if end == len(c.X) || !x.shows(c.X[end]) || !finite(c.Y[end].Value) {
			if end > start {
				runs = append(runs, Curve{c.Series, c.X[start:end], c.Y[start:end]})
			}
			start = end + 1
		}
	}
	return runs
}

func (c Curve) paintBand(a area) {
	low := c.trace(a, func(y Estimate) float64 { return y.Low })
	high := c.trace(a, func(y Estimate) float64 { return y.High })
	slices.Reverse(high)
	switch outline := append(low, high...); {
	case len(outline) == 2:
		a.StrokeLines(draw.LineStyle{Color: series(c.Series).wash(0.3), Width: 4}, outline)
	case len(outline) > 2:
		fill(a.Canvas, series(c.Series).wash(0.17), polygon(outline))
	}
}

func (c Curve) paintLine(a area, dotted bool) {
	points := c.trace(a, func(y Estimate) float64 { return y.Value })
	if len(points) > 1 {
		a.StrokeLines(series(c.Series).line(), points)
	}
	if dotted || len(points) == 1 {
		series(c.Series).mark(a.Canvas, 1.8, 1, points...)
	}
}

// trace places the curve on the page. Of the points in a sliver too thin to see it keeps the two
// that lie furthest apart in height, so a file's size does not grow with the number of levels.
func (c Curve) trace(a area, value func(Estimate) float64) []vg.Point {
	const sliver = 0.7
	var points []vg.Point
	start := 0 // of the current sliver, in points
	for i, x := range c.X {
		if !finite(value(c.Y[i])) {
			continue
		}
		p := a.at(x, value(c.Y[i]))
		if len(points) > 0 && p.X-points[start].X > sliver {
			start = len(points)
		}
		if len(points)-start < 2 {
			points = append(points, p)
			continue
		}
		switch first, second := points[start], points[start+1]; {
		case (p.Y-second.Y)*(second.Y-first.Y) >= 0:
			points[start+1] = p
		case (p.Y-first.Y)*(first.Y-second.Y) > 0:
			points[start], points[start+1] = second, p
		}
	}
	return points
}

// paintMarks draws a bar over each run of marked levels, on a pale track.
func (p CurvePanel) paintMarks(a area, x scale, levels []float64) {
	bottom := a.Max.Y - stripHeight
	fill(a.Canvas, gridInk, rectangle(a.Min.X+1, bottom, a.Max.X, a.Max.Y))
	half := min(max(a.Size().X/vg.Length(2*len(levels)), 0.5), 2.5)
	marked := slices.DeleteFunc(slices.Clone(p.Marked), func(level float64) bool { return !x.shows(level) })
	var bars vg.Path
	for start, end := 0, 0; end < len(marked); end++ {
		next, _ := slices.BinarySearch(levels, marked[end])
		if end+1 < len(marked) && next+1 < len(levels) && marked[end+1] == levels[next+1] && len(levels) > maxDotted {
			continue
		}
		bars = append(bars, rectangle(a.x(marked[start])-half, bottom, a.x(marked[end])+half, a.Max.Y)...)
		start = end + 1
	}
	fill(a.Canvas, ink, bars)
}
