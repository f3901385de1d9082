package figure

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"
	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas is a vg.Canvas on one PDF page. It stands in for vgpdf, which garbles all but ASCII,
// darkens translucent colours and stamps the time of day. Errors surface in page.Output.
type pdfCanvas struct {
	page   *fpdf.Fpdf
	height vg.Length
	fonts  map[string]bool
	widths map[int]bool // of the images so far
}

func newPDF(width, height vg.Length) *pdfCanvas {
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	epoch := time.Unix(0, 0).UTC()
	page.SetCreationDate(epoch)
	page.SetModificationDate(epoch)
	page.SetCatalogSort(true)
	page.SetAutoPageBreak(false, 0)
	page.AddPage()
	page.SetLineJoinStyle("round")
	return &pdfCanvas{page: page, height: height, fonts: map[string]bool{}, widths: map[int]bool{}}
}

// xy converts to fpdf's coordinates, which run down the page.
func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.page.SetLineWidth(width.Points()) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, dash := range pattern {
		dashes[i] = dash.Points()
	}
	c.page.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(tint color.Color) {
	plain := color.NRGBAModel.Convert(tint).(color.NRGBA)
	r, g, b := int(plain.R), int(plain.G), int(plain.B)
	c.page.SetDrawColor(r, g, b)
	c.page.SetFillColor(r, g, b)
	c.page.SetTextColor(r, g, b)
	c.page.SetAlpha(float64(plain.A)/255, "Normal")
}

func (c *pdfCanvas) Push()                { c.page.TransformBegin() }
func (c *pdfCanvas) Pop()                 { c.page.TransformEnd() }
func (c *pdfCanvas) Translate(p vg.Point) { c.page.TransformTranslate(p.X.Points(), -p.Y.Points()) }
func (c *pdfCanvas) Scale(x, y float64)   { c.page.TransformScale(100*x, 100*y, 0, c.height.Points()) }
func (c *pdfCanvas) Fill(path vg.Path)    { c.paint(path, "F") }

func (c *pdfCanvas) Rotate(radians float64) {
	c.page.TransformRotate(radians*180/math.Pi, 0, c.height.Points())
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.page.GetLineWidth() > 0 { // to PDF, 0 is the thinnest line
		c.paint(path, "D")
	}
}

// paint handles the parts of a path that the charts use, which have no Bézier curves.
func (c *pdfCanvas) paint(path vg.Path, style string) {
	for _, part := range path {
		x, y := c.xy(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.page.MoveTo(x, y)
		case vg.LineComp:
			c.page.LineTo(x, y)
		case vg.ArcComp:
			c.page.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*180/math.Pi, (part.Start+part.Angle)*180/math.Pi)
		case vg.CloseComp:
			c.page.ClosePath()
		}
	}
	c.page.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	if !c.fonts[face.Name()] {
		var ttf bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &ttf)
		c.page.SetError(err)
		c.page.AddUTF8FontFromBytes(face.Name(), "", ttf.Bytes())
		c.fonts[face.Name()] = true
	}
	c.page.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.page.Text(x, y, line)
}

func (c *pdfCanvas) DrawImage(frame vg.Rectangle, picture image.Image) {
	// fpdf stores images in order of width, and those of one width in any order, so none may share one.
	size := picture.Bounds().Size()
	for c.widths[size.X] {
		size.X++
	}
	c.widths[size.X] = true
	stretched := image.NewRGBA(image.Rectangle{Max: size})
	xdraw.NearestNeighbor.Scale(stretched, stretched.Rect, picture, picture.Bounds(), xdraw.Src, nil)

	var encoded bytes.Buffer
	c.page.SetError(png.Encode(&encoded, stretched))
	name, options := strconv.Itoa(size.X), fpdf.ImageOptions{ImageType: "png"}
	c.page.RegisterImageOptionsReader(name, options, &encoded)
	x, y := c.xy(vg.Point{X: frame.Min.X, Y: frame.Max.Y})
	c.page.SetAlpha(1, "Normal")
	c.page.ImageOptions(name, x, y, frame.Size().X.Points(), frame.Size().Y.Points(), false, options, 0, "")
}
