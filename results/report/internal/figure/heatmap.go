package figure

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// Matrix gathers a symmetric matrix of any size in bounded memory. Once it has too many rows, each
// cell holds the mean of a square block of entries.
type Matrix struct {
	side   int // the most cells along an edge
	shift  int // a block is 1<<shift rows high
	sums   []float64
	counts []int32
}

// NewMatrix returns an empty matrix for one of so many panels; the more there are, the coarser it is.
func NewMatrix(panels int) *Matrix {
	side := 320
	if panels > 6 {
		side = 160
	}
	return &Matrix{side: side}
}

// cell numbers the lower triangle row by row, so that it can grow.
func cell(i, j int) int {
	i, j = max(i, j), min(i, j)
	return i*(i+1)/2 + j
}

// Add records the entry for rows i and j.
func (m *Matrix) Add(i, j int, value float64) {
	for max(i, j)>>m.shift >= m.side {
		finer := *m
		*m = Matrix{side: m.side, shift: m.shift + 1}
		for row := range m.side {
			for column := 0; column <= row && cell(row, column) < len(finer.sums); column++ {
				m.accumulate(cell(row/2, column/2), finer.sums[cell(row, column)], finer.counts[cell(row, column)])
			}
		}
	}
	if finite(value) {
		m.accumulate(cell(i>>m.shift, j>>m.shift), value, 1)
	}
}

func (m *Matrix) accumulate(at int, sum float64, count int32) {
	for len(m.sums) <= at {
		m.sums, m.counts = append(m.sums, 0), append(m.counts, 0)
	}
	m.sums[at] += sum
	m.counts[at] += count
}

// Block returns how many rows one cell stands for.
func (m *Matrix) Block() int { return 1 << m.shift }

// At returns the mean of the block that holds rows i and j, or NaN if it is empty.
func (m *Matrix) At(i, j int) float64 {
	if at := cell(i>>m.shift, j>>m.shift); at < len(m.sums) {
		return m.sums[at] / float64(m.counts[at])
	}
	return math.NaN()
}

// HeatMaps is matrices with the same rows, each above its own colour scale.
type HeatMaps struct {
	XLabel, YLabel string
	Rows           []Row // those of a group together
	Titles         []string
	Matrices       []*Matrix
}

// Row is a row of HeatMaps.
type Row struct {
	Group, Name string
}

// barShare is the part of a heat map's panel that the colour scale and the gap above it take.
const barShare = 0.08

func (h HeatMaps) sheet() *sheet {
	s := newSheet(h.XLabel, h.YLabel, len(h.Matrices), 4)
	s.square, s.width = true, min(s.width, maxSquare)
	n := float64(max(1, len(h.Rows)))
	for i, m := range h.Matrices {
		var values extent
		for at, sum := range m.sums {
			values.add(sum / float64(m.counts[at]))
		}
		x := values.linear(s.width, across)
		y := scale{min: -n / (1 - barShare), max: 0, nominal: true, gridless: true}
		if i%s.columns == 0 {
			h.nameRows(&y, s.width*0.8/vg.Length(n))
		}
		s.panels = append(s.panels, panel{title: h.Titles[i], x: x, y: y, paint: func(a area) { h.paint(a, m, x) }})
	}
	return s
}

// groups calls visit with the first row of each group and the row after its last.
func (h HeatMaps) groups(visit func(start, end int)) {
	start := 0
	for end := 1; end <= len(h.Rows); end++ {
		if end == len(h.Rows) || h.Rows[end].Group != h.Rows[start].Group {
			visit(start, end)
			start = end
		}
	}
}

// nameRows names every row if there is room, and otherwise each group that has room.
func (h HeatMaps) nameRows(y *scale, pitch vg.Length) {
	last := math.Inf(-1)
	h.groups(func(start, end int) {
		if pitch >= tickSize {
			for i, row := range h.Rows[start:end] {
				if end-start < len(h.Rows) {
					row.Name = row.Group + ": " + row.Name
				}
				y.ticks = append(y.ticks, rowTick(-float64(start+i)-0.5, row.Name, pitch))
			}
		} else if middle := float64(start+end) / 2; vg.Length(middle-last)*pitch >= tickSize {
			y.ticks = append(y.ticks, rowTick(-middle, h.Rows[start].Group, pitch*vg.Length(end-start)))
			last = middle
		}
	})
}

func (h HeatMaps) paint(a area, m *Matrix, x scale) {
	shades := heatShades()
	top := float64(len(shades) - 2)
	bar := image.NewPaletted(image.Rect(0, 0, len(shades)-1, 8), shades)
	for i := range bar.Pix {
		bar.Pix[i] = uint8(1 + i%bar.Stride)
	}
	a.DrawImage(vg.Rectangle{Min: vg.Point{X: a.Min.X, Y: a.Min.Y - 1.75}, Max: vg.Point{X: a.Max.X, Y: a.Min.Y + a.Size().Y*barShare*0.4}}, bar)

	n := len(h.Rows)
	if n == 0 {
		return
	}
	// Viewers smooth a small image, so each cell gets several pixels.
	cells := (n + m.Block() - 1) / m.Block()
	zoom := max(1, int(3*a.Size().X)/cells)
	picture := image.NewPaletted(image.Rect(0, 0, cells*zoom, cells*zoom), shades)
	for i := range cells {
		line := picture.Pix[i*zoom*picture.Stride:][:zoom*picture.Stride]
		for j := range cells {
			if value := m.At(i*m.Block(), j*m.Block()); finite(value) {
				for k := range zoom {
					line[j*zoom+k] = uint8(1.5 + top*(value-x.min)/(x.max-x.min))
				}
			}
		}
		for k := 1; k < zoom; k++ {
			copy(line[k*picture.Stride:], line[:picture.Stride])
		}
	}
	bottom := a.y(-float64(n))
	a.DrawImage(vg.Rectangle{Min: vg.Point{X: a.Min.X, Y: bottom}, Max: a.Max}, picture)

	h.groups(func(start, _ int) {
		if start > 0 {
			right, down := a.X(float64(start)/float64(n)), a.y(-float64(start))
			a.StrokeLines(hairline(color.White), []vg.Point{{X: right, Y: bottom}, {X: right, Y: a.Max.Y}}, []vg.Point{{X: a.Min.X, Y: down}, {X: a.Max.X, Y: down}})
		}
	})
}

// heatShades returns the colour of an empty cell, then a ramp after viridis, which brightens
// steadily and so reads in grey and with any colour vision.
func heatShades() color.Palette {
	anchors := [][3]float64{{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}
	const perAnchor = 32
	shades := color.Palette{gridInk}
	for i := range perAnchor * (len(anchors) - 1) {
		from, to, along := anchors[i/perAnchor], anchors[i/perAnchor+1], float64(i%perAnchor)/perAnchor
		mix := func(channel int) uint8 { return uint8(from[channel] + along*(to[channel]-from[channel])) }
		shades = append(shades, color.NRGBA{mix(0), mix(1), mix(2), 0xff})
	}
	return shades
}
