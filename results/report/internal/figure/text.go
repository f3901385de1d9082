package figure

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/runexp/runexp/results/report/internal/doc"
)

// Sizes of type, in points at the printed width.
const (
	tickSize  = 7.5
	labelSize = 8.5
)

// Liberation Sans's proportions, in ems.
const (
	ascent     = 0.9
	descent    = 0.22
	lineHeight = ascent + descent
)

func sans(size vg.Length) text.Style {
	return text.Style{
		Color:   ink,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: lettering{text.Plain{Fonts: font.DefaultCache}},
	}
}

func bold(size vg.Length) text.Style {
	style := sans(size)
	style.Font.Weight = xfont.WeightBold
	return style
}

func aligned(style text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	style.XAlign, style.YAlign = x, y
	return style
}

func tinted(style text.Style, tint color.Color) text.Style {
	style.Color = tint
	return style
}

// lettering sets plain text. It measures far faster than text.Plain, which laying out many panels
// needs, and allows a full em for a character that a viewer will take from another font.
type lettering struct {
	text.Plain
}

func (lettering) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: ascent * f.Size, Descent: descent * f.Size, Height: lineHeight * f.Size}
}

func (lettering) Box(line string, f font.Font) (width, height, depth vg.Length) {
	for _, r := range line {
		width += advance(f, r)
	}
	return width, ascent * f.Size, descent * f.Size
}

func (l lettering) Draw(c vg.Canvas, label string, style text.Style, at vg.Point) {
	if label == "" {
		return
	}
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	c.SetColor(style.Color)
	face, size := l.Fonts.Lookup(style.Font, style.Font.Size), style.Font.Size
	// gonum's axes raise their labels by a descent, and expect the baseline to be that much low.
	baseline := at.Y + style.Height(label)*vg.Length(1+style.YAlign) - (ascent+descent/2)*size
	for _, line := range l.Lines(label) {
		c.FillString(face, vg.Point{X: at.X + vg.Length(style.XAlign)*style.Width(line), Y: baseline}, line)
		baseline -= lineHeight * size
	}
}

var asciiAdvances = sync.OnceValue(func() (ems [2][128]vg.Length) {
	for weight, style := range []text.Style{sans(1), bold(1)} {
		face := font.DefaultCache.Lookup(style.Font, 1)
		for r := range ems[weight] {
			ems[weight][r] = face.Width(string(rune(r)))
		}
	}
	return ems
})

func advance(f font.Font, r rune) vg.Length {
	switch {
	case r < 128 && f.Weight == xfont.WeightBold:
		return asciiAdvances()[1][r] * f.Size
	case r < 128:
		return asciiAdvances()[0][r] * f.Size
	case LacksGlyph(r):
		return f.Size
	}
	face := font.DefaultCache.Lookup(f, f.Size)
	return face.Width(string(r))
}

// LacksGlyph reports whether PDF and PNG figures show r as its code in a box.
func LacksGlyph(r rune) bool {
	if r < 128 {
		return false
	}
	glyph, err := font.DefaultCache.Lookup(sans(1).Font, 1).Face.GlyphIndex(new(sfnt.Buffer), r)
	return glyph == 0 || err != nil
}

// fit makes a user's text safe to draw, and breaks it into at most the given number of lines of the
// given width. What is still too long loses its middle, as names tend to differ at their ends.
func fit(label string, style text.Style, width vg.Length, lines int) string {
	runes := []rune(doc.Visible(label))
	fitting := func(runes []rune, room vg.Length) int {
		for i, r := range runes {
			if room -= advance(style.Font, r); room < 0 {
				return i
			}
		}
		return len(runes)
	}
	end := fitting(runes, width)
	if end == len(runes) {
		return string(runes)
	}
	if lines > 1 {
		end = lineBreak(runes[:end])
		return strings.TrimSpace(string(runes[:end])) + "\n" + fit(strings.TrimSpace(string(runes[end:])), style, width, lines-1)
	}
	half := (width - advance(style.Font, '…')) / 2
	backward := slices.Clone(runes)
	slices.Reverse(backward)
	return string(runes[:fitting(runes, half)]) + "…" + string(runes[len(runes)-fitting(backward, half):])
}

// lineBreak returns where to end a full line: after a comma or else a word, unless that wastes most of it.
func lineBreak(line []rune) int {
	for _, separators := range []string{",", " _-./"} {
		for end := len(line); end > len(line)/3; end-- {
			if strings.ContainsRune(separators, line[end-1]) {
				return end
			}
		}
	}
	return len(line)
}

// codeBoxes draws each character that the font lacks as its code in a box, so that names stay
// distinct. Borrowing a font from the system would make the file depend on the machine.
type codeBoxes struct {
	vg.Canvas
}

func (c codeBoxes) FillString(face font.Face, at vg.Point, line string) {
	em := face.Font.Size
	small := face
	small.Font.Size = 0.42 * em
	for i, r := range line {
		if !LacksGlyph(r) {
			continue
		}
		c.Canvas.FillString(face, at, line[:i])
		at.X += face.Width(line[:i])
		c.SetLineWidth(0.04 * em)
		c.SetLineDash(nil, 0)
		c.Stroke(rectangle(at.X+0.06*em, at.Y-0.12*em, at.X+0.94*em, at.Y+0.8*em))
		code := fmt.Sprintf("%04X", r)
		for row, digits := range []string{code[:len(code)/2], code[len(code)/2:]} {
			c.Canvas.FillString(small, vg.Point{X: at.X + (em-small.Width(digits))/2, Y: at.Y + vg.Length(1-row)*0.39*em}, digits)
		}
		c.FillString(face, vg.Point{X: at.X + em, Y: at.Y}, line[i+len(string(r)):])
		return
	}
	c.Canvas.FillString(face, at, line)
}
