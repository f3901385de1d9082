// Package figure draws the report's charts with gonum/plot, as SVG, PDF or PNG.
//
// A chart is plain data. Values that are NaN or infinite, or that a log axis cannot show, are
// left out. The same chart always gives the same bytes.
package figure

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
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
	Chart   Chart
	Heading string // which part of the experiment it shows
	Caveat  string
}

// Estimate is a value within an interval. Either end may be NaN.
type Estimate struct {
	Value, Low, High float64
}

// Write draws the figure as "svg", "pdf" or "png".
func (f Figure) Write(w io.Writer, format string) error {
	s := f.Chart.sheet()
	s.heading, s.caveat = f.Heading, f.Caveat
	height := s.arrange()
	switch format {
	case "svg":
		canvas := vgsvg.New(pageWidth, height)
		s.draw(draw.New(canvas))
		return writeSVG(w, canvas)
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

// writeSVG mends what vgsvg writes: it names one font, which few machines have, and calls its PNG
// images JPEG. Each pattern holds a quote or an angle bracket, so none can match within a label.
func writeSVG(w io.Writer, canvas vg.CanvasWriterTo) error {
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	const face = "\n\tstyle=\"font-family:Liberation Sans;font-variant:normal;font-weight:"
	_, err := strings.NewReplacer(
		`<svg `, `<svg font-family="'Liberation Sans', Arial, Helvetica, sans-serif" stroke-linejoin="round" `,
		face+"normal;font-style:normal;", ` style="`,
		face+"bold;font-style:normal;", ` style="font-weight:bold;`,
		`"data:image/jpg;`, `"data:image/png;`,
	).WriteString(w, svg.String())
	return err
}
