package figure

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Measures of the page, in points.
const (
	pageWidth = 504 // 178 mm: two columns of a journal
	maxSquare = 250
	margin    = 5
	gutter    = 9
	labelRoom = 15
	keyWidth  = 19
	keyHeight = 12
	maxKeys   = 4 * Colours
)

// sheet is a grid of panels with shared axis labels, under a legend.
type sheet struct {
	heading, caveat string
	caveatStyle     text.Style
	xLabel, yLabel  string
	keys            []key
	panels          []panel
	columns         int

	// The size of each panel's data area. Charts give a guess at the width, which arrange corrects.
	width, height vg.Length
	square        bool // the height follows the width, and the width does not grow

	lefts                     []vg.Length // of each column's data area
	gridTop, titleRoom, pitch vg.Length   // down from the top of the page
}

// panel is one plot of a sheet.
type panel struct {
	title string
	x, y  scale
	paint func(area)

	plot  *plot.Plot
	frame vg.Rectangle // the room that the axes take on each side of the data area
}

// area is a panel's data area.
type area struct {
	draw.Canvas
	x, y func(float64) vg.Length
}

func (a area) at(x, y float64) vg.Point { return vg.Point{X: a.x(x), Y: a.y(y)} }

// key is an entry of the legend.
type key struct {
	label  string
	sample func(c draw.Canvas, centre vg.Point)
	at     vg.Point // from the top left of the page
}

// newSheet chooses a grid for the panels, of at most the given number of columns.
func newSheet(xLabel, yLabel string, panels, maxColumns int) *sheet {
	columns := min(max(1, panels), 3, maxColumns)
	switch {
	case panels == 4:
		columns = 2
	case panels > 6 && panels != 9:
		columns = maxColumns
	}
	width := (pageWidth-2*labelRoom)/vg.Length(columns) - 30
	return &sheet{xLabel: xLabel, yLabel: yLabel, columns: columns, width: width, height: min(200, 0.8*width, 55+0.5*width)}
}

// addKeys gives each series an entry in the legend.
func (s *sheet) addKeys(names []string, sample func(c draw.Canvas, centre vg.Point, look series)) {
	for i, name := range names {
		if i == maxKeys {
			s.keys = append(s.keys, key{label: fmt.Sprintf("and %d more", len(names)-i), sample: func(draw.Canvas, vg.Point) {}})
			return
		}
		s.keys = append(s.keys, key{label: name, sample: func(c draw.Canvas, centre vg.Point) { sample(c, centre, series(i)) }})
	}
}

// Plot draws the grid lines and the data, for plot.Plot.
func (p *panel) Plot(c draw.Canvas, plt *plot.Plot) {
	x, y := plt.Transforms(&c)
	var grid vg.Path
	for _, tick := range p.y.ticks {
		if !p.y.nominal {
			grid.Move(vg.Point{X: c.Min.X + 0.5, Y: y(tick.Value)})
			grid.Line(vg.Point{X: c.Max.X, Y: y(tick.Value)})
		}
	}
	for _, tick := range p.x.ticks {
		if p.y.nominal && !p.y.gridless && !tick.IsMinor() {
			grid.Move(vg.Point{X: x(tick.Value), Y: c.Min.Y})
			grid.Line(vg.Point{X: x(tick.Value), Y: c.Max.Y})
		}
	}
	stroke(c, hairline(gridInk), grid)
	p.paint(area{c, x, y})
}

func (p *panel) build(width, height vg.Length) {
	p.plot = plot.New()
	p.plot.BackgroundColor = nil
	p.x.apply(&p.plot.X)
	p.y.apply(&p.plot.Y)
	p.plot.X.Tick.Label.YAlign -= 0.15 // clear of the ticks
	p.plot.Add(p)
	outer := draw.NewCanvas(nil, width+rowNameWidth, height+2*labelRoom)
	inner := p.plot.DataCanvas(outer)
	p.frame = vg.Rectangle{Min: outer.Min.Sub(inner.Min), Max: outer.Max.Sub(inner.Max)}
}

// arrange lays the sheet out so that the data areas line up, and returns its height.
func (s *sheet) arrange() vg.Length {
	s.gridTop = s.arrangeHeader()
	axes := make([]vg.Length, s.columns)
	var right, below vg.Length
	for i := range s.panels {
		p := &s.panels[i]
		p.build(s.width, s.height)
		axes[i%s.columns] = max(axes[i%s.columns], -p.frame.Min.X)
		right, below = max(right, p.frame.Max.X), max(below, -p.frame.Min.Y)
	}
	left := vg.Length(margin)
	if s.yLabel != "" {
		left += labelRoom
	}
	room := pageWidth - margin - left + gutter
	for _, axis := range axes {
		room -= axis + right + gutter
	}
	width := room / vg.Length(s.columns)
	if s.square {
		width = min(width, maxSquare)
		s.height = width
		left += (room - width*vg.Length(s.columns)) / 2
	}
	s.width = width
	for _, axis := range axes {
		s.lefts = append(s.lefts, left+axis)
		left += axis + width + right + gutter
	}
	s.titleRoom = 4
	for i := range s.panels {
		p := &s.panels[i]
		p.plot.X.Tick.Marker = p.x.uncrowded(p.plot.X, s.width)
		if p.title != "" {
			p.title = fit(p.title, bold(labelSize), s.width+right, 2)
			s.titleRoom = max(s.titleRoom, bold(labelSize).Height(p.title)+5)
		}
	}
	s.pitch = s.titleRoom + s.height + below + gutter
	return vg.Length(math.Ceil(float64(s.gridBottom() + labelRoom + margin)))
}

func (s *sheet) gridBottom() vg.Length {
	return s.gridTop + s.pitch*vg.Length((len(s.panels)+s.columns-1)/s.columns) - gutter
}

// arrangeHeader places the legend under the heading and the caveat, and returns where it ends.
func (s *sheet) arrangeHeader() vg.Length {
	s.heading = fit(s.heading, bold(labelSize), pageWidth-2*margin, 1)
	at := vg.Point{X: margin, Y: margin}
	if s.heading != "" {
		at.Y += keyHeight
	}
	if s.caveat != "" {
		at.Y += keyHeight
	}
	for i := range s.keys {
		k := &s.keys[i]
		k.label = fit(k.label, sans(labelSize), pageWidth-2*margin-keyWidth, 1)
		width := keyWidth + sans(labelSize).Width(k.label)
		if at.X+width > pageWidth-margin {
			at = vg.Point{X: margin, Y: at.Y + keyHeight}
		}
		k.at = at
		at.X += width + 12
	}
	if len(s.keys) > 0 {
		at.Y += keyHeight
	}
	return at.Y + 4
}

func (s *sheet) draw(c draw.Canvas) {
	fill(c, color.White, c.Rectangle.Path())
	down := func(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: c.Max.Y - y} }
	line := vg.Length(margin)
	if s.heading != "" {
		c.FillText(aligned(bold(labelSize), text.XLeft, text.YTop), down(margin, line), s.heading)
		line += keyHeight
	}
	c.FillText(aligned(s.caveatStyle, text.XLeft, text.YTop), down(margin, line), s.caveat)
	for _, k := range s.keys {
		k.sample(c, down(k.at.X+7.5, k.at.Y+5.5))
		c.FillText(aligned(sans(labelSize), text.XLeft, text.YTop), down(k.at.X+keyWidth, k.at.Y), k.label)
	}

	left := vg.Length(pageWidth)
	for i, p := range s.panels {
		corner := down(s.lefts[i%s.columns], s.gridTop+vg.Length(i/s.columns)*s.pitch+s.titleRoom)
		c.FillText(bold(labelSize), corner.Add(vg.Point{Y: 5}), p.title)
		p.plot.Draw(draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{
			Min: corner.Add(vg.Point{Y: -s.height}).Add(p.frame.Min),
			Max: corner.Add(vg.Point{X: s.width}).Add(p.frame.Max),
		}})
		left = min(left, corner.X+p.frame.Min.X)
	}

	label := aligned(sans(labelSize), text.XCenter, text.YTop)
	centre := (s.lefts[0] + s.lefts[s.columns-1] + s.width) / 2
	c.FillText(label, down(centre, s.gridBottom()+3), fit(s.xLabel, label, 2*min(centre, pageWidth-centre), 1))
	label.Rotation = math.Pi / 2
	c.FillText(label, down(left-labelRoom, (s.gridTop+s.gridBottom())/2), s.yLabel)
}
