package figure

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas mends what vgsvg writes, which names one font that few machines have, calls its PNG
// images JPEG and does not stretch them to their frames. Each text is held to the width that the
// layout gave it, whatever font a viewer uses.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, line string) {
	width, _, _ := lettering{}.Box(line, face.Font)
	c.widths = append(c.widths, width)
	c.Canvas.FillString(face, at, line)
}

// write relies on vgsvg escaping quotes and angle brackets: no pattern can match within a label.
func (c *svgCanvas) write(w io.Writer) error {
	var raw, sized strings.Builder
	if _, err := c.WriteTo(&raw); err != nil {
		return err
	}
	for i, part := range strings.Split(raw.String(), "<text ") {
		if i > 0 {
			fmt.Fprintf(&sized, `<text textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, c.widths[i-1])
		}
		sized.WriteString(part)
	}
	const face = "\n\tstyle=\"font-family:Liberation Sans;font-variant:normal;font-weight:"
	_, err := strings.NewReplacer(
		`<svg `, `<svg font-family="'Liberation Sans', Arial, Helvetica, sans-serif" stroke-linejoin="round" `,
		face+"normal;font-style:normal;", ` style="`,
		face+"bold;font-style:normal;", ` style="font-weight:bold;`,
		`<image `, `<image preserveAspectRatio="none" `,
		`"data:image/jpg;`, `"data:image/png;`,
	).WriteString(w, sized.String())
	return err
}
