package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink      = color.NRGBA{0x1c, 0x24, 0x30, 0xff}
	softInk  = color.NRGBA{0x6b, 0x75, 0x82, 0xff}
	gridInk  = color.NRGBA{0xe6, 0xe9, 0xed, 0xff}
	alertInk = color.NRGBA{0xa6, 0x3d, 0x00, 0xff}
)

// Colours is how many series get a colour of their own. Further ones differ by dash and marker.
const Colours = 7

// colours are Okabe and Ito's, which readers with any common colour blindness can tell apart,
// less the yellow, which is lost on white.
var colours = [Colours]color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x33, 0x33, 0x33, 0xff},
}

// series is the look of the series with that index.
type series int

func (s series) colour() color.NRGBA { return colours[s%Colours] }

func (s series) wash(opacity float64) color.NRGBA {
	tint := s.colour()
	tint.A = uint8(255 * opacity)
	return tint
}

func (s series) line() draw.LineStyle {
	dashes := [][]vg.Length{nil, {4, 1.5}, {1.2, 1.2}, {5, 1.2, 1.2, 1.2}}
	return draw.LineStyle{Color: s.colour(), Width: 1.1, Dashes: dashes[int(s)/Colours%len(dashes)]}
}

// marker adds the series's marker to a path: a disc, square, triangle, diamond or inverted triangle.
func (s series) marker(path *vg.Path, at vg.Point, radius vg.Length) {
	shapes := [...]struct{ corners, turn, scale float64 }{{}, {4, 0.125, 1.25}, {3, 0.25, 1.4}, {4, 0, 1.3}, {3, 0.75, 1.4}}
	shape := shapes[int(s)%len(shapes)]
	if shape.corners == 0 {
		path.Move(vg.Point{X: at.X + radius, Y: at.Y})
		path.Arc(at, radius, 0, 2*math.Pi)
		path.Close()
		return
	}
	var corners []vg.Point
	for i := range int(shape.corners) {
		sin, cos := math.Sincos(2 * math.Pi * (shape.turn + float64(i)/shape.corners))
		corners = append(corners, at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius*vg.Length(shape.scale))))
	}
	*path = append(*path, polygon(corners)...)
}

// mark draws the series's marker at each point.
func (s series) mark(c draw.Canvas, radius vg.Length, opacity float64, points ...vg.Point) {
	var path vg.Path
	for _, at := range points {
		s.marker(&path, at, radius)
	}
	fill(c, s.wash(opacity), path)
}

func hairline(tint color.Color) draw.LineStyle { return draw.LineStyle{Color: tint, Width: 0.5} }

func polygon(corners []vg.Point) vg.Path {
	path := make(vg.Path, 0, len(corners)+1)
	path.Move(corners[0])
	for _, corner := range corners[1:] {
		path.Line(corner)
	}
	path.Close()
	return path
}

func rectangle(left, bottom, right, top vg.Length) vg.Path {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}.Path()
}

func fill(c draw.Canvas, tint color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(tint)
		c.Fill(path)
	}
}

func stroke(c draw.Canvas, style draw.LineStyle, path vg.Path) {
	if len(path) > 0 {
		c.SetLineStyle(style)
		c.Stroke(path)
	}
}
