package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/results/report/internal/figure"
)

// Limits on what a sweep draws point by point.
const (
	maxFacets      = 12
	maxFacetPanels = 72 // over all the facets of one figure
)

// gallery draws figures in the background. It holds only as many as it is drawing.
type gallery struct {
	dir     string
	formats []string
	drawing errgroup.Group
}

func newGallery(in Input) *gallery {
	g := &gallery{dir: in.Dir, formats: []string{"svg"}}
	for _, format := range []string{"pdf", "png"} {
		if slices.Contains(in.Spec.Report.Formats, format) {
			g.formats = append(g.formats, format)
		}
	}
	g.drawing.SetLimit(max(1, in.Jobs))
	return g
}

// add draws a figure in every format, at a path that lacks the extension.
func (g *gallery) add(stem string, f figure.Figure, caption string) *doc.Figure {
	for _, format := range g.formats {
		g.drawing.Go(func() error {
			return create(filepath.Join(g.dir, stem+"."+format), func(w io.Writer) error { return f.Write(w, format) })
		})
	}
	return &doc.Figure{Path: stem + ".svg", Caption: caption}
}

func (g *gallery) wait() error { return g.drawing.Wait() }

// facets returns the points of the sweep that get figures of their own: all of them, or as many as
// the limits allow, evenly spread from the first to the last.
func (a *analysis) facets() []int {
	if a.gallery == nil {
		return nil
	}
	points := len(a.in.Spec.Points)
	facets := make([]int, min(points, maxFacets, max(2, maxFacetPanels/max(1, len(a.at(0).Metrics)))))
	for i := 1; i < len(facets); i++ {
		facets[i] = i * (points - 1) / (len(facets) - 1)
	}
	return facets
}

func (a *analysis) figure(chart figure.Chart) figure.Figure {
	return figure.Figure{Chart: chart, Caveat: a.caveat(), Alarming: a.Invalid}
}

// drawFacet adds a figure of one point of the sweep.
func (a *analysis) drawFacet(stem string, point int, chart figure.Chart, caption string) {
	f := a.figure(chart)
	if len(a.in.Spec.Sweep) > 0 {
		f.Heading = describePoint(a.in.Spec, point, -1)
		if caption == a.lastCaption {
			caption = "The same at " + f.Heading + "."
		} else {
			a.lastCaption, caption = caption, "At "+f.Heading+". "+caption
		}
		stem = fmt.Sprintf("%s-%d", stem, point+1)
	}
	a.figures = append(a.figures, a.gallery.add(a.file(stem), f, caption))
}

// facetNote says which points have no figure, if any.
func (a *analysis) facetNote() []doc.Block {
	if drawn, points := len(a.facets()), len(a.in.Spec.Points); drawn < points {
		return []doc.Block{doc.Paragraph(fmt.Sprintf(
			"Figures are drawn for %d of the sweep's %d points, evenly spread. The CSV tables hold every point.", drawn, points))}
	}
	return nil
}
