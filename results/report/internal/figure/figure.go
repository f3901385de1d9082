// Package figure draws the report's charts with gonum/plot, as SVG, PDF or PNG.
//
// A chart is plain data. Values that are NaN or infinite, or that a log axis cannot show, are
// left out. The same chart always gives the same bytes.
package figure

import (
	"fmt"
	"io"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const pngDPI = 300

// A Chart is a Curves, Violins, Boxes, Dots, HeatMaps, Scatter or TradeOff.
type Chart interface {
	sheet() *sheet
}

// Figure is a chart with the words that must travel with it.
type Figure struct {
	Chart    Chart
	Heading  string // which part of the experiment it shows
	Caveat   string
	Alarming bool // the caveat is a warning
}

// Estimate is a value within an interval. Either end may be NaN.
type Estimate struct {
	Value, Low, High float64
}

// Write draws the figure as "svg", "pdf" or "png".
func (f Figure) Write(w io.Writer, format string) error {
	s := f.Chart.sheet()
	s.heading, s.caveat, s.caveatStyle = f.Heading, f.Caveat, tinted(sans(labelSize), softInk)
	if f.Alarming {
		s.caveatStyle = tinted(bold(labelSize), alertInk)
	}
	height := s.arrange()
	switch format {
	case "svg":
		canvas := &svgCanvas{Canvas: vgsvg.New(pageWidth, height)}
		s.draw(draw.New(canvas))
		return canvas.write(w)
	case "pdf":
		canvas := newPDF(pageWidth, height)
		s.draw(draw.NewCanvas(codeBoxes{canvas}, pageWidth, height))
		return canvas.page.Output(w)
	case "png":
		canvas := vgimg.NewWith(vgimg.UseWH(pageWidth, height), vgimg.UseDPI(pngDPI))
		s.draw(draw.NewCanvas(codeBoxes{canvas}, pageWidth, height))
		_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
		return err
	}
	return fmt.Errorf("unknown figure format %q", format)
}
