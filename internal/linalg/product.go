package linalg

import (
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

var multipliers buffer.Pool[multiplier]

// Mul sets c to a·b. It must be neither of them.
func Mul(c, a, b *Matrix) { mul(c, plain(*a), plain(*b), everywhere) }

// MulTransposed sets c to a·bᵀ. It must be neither of them. If a is b, it takes half the time.
func MulTransposed(c, a, b *Matrix) {
	if a != b {
		mul(c, plain(*a), transposed(*b), everywhere)
		return
	}
	mul(c, plain(*a), transposed(*a), lowerHalf)
	c.mirror()
}

// mirror copies the lower triangle of a square matrix to the upper.
func (m *Matrix) mirror() {
	for first := 0; first < m.Rows; first += kernel.Block {
		count := min(kernel.Block, m.Rows-first)
		kernel.Transpose(m.from(0, first), m.Stride, m.from(first, 0), m.Stride, count, first)
	}
	m.mirrorDiagonalBlocks()
}

func (m *Matrix) mirrorDiagonalBlocks() {
	for i := range m.Rows {
		for j := i &^ (kernel.Block - 1); j < i; j++ {
			m.Data[j*m.Stride+i] = m.at(i, j)
		}
	}
}

func mul(c *Matrix, a, b factor, wanted extent) {
	if a.cols != b.rows {
		panic("linalg: the factors' shapes do not match")
	}
	m := multipliers.Get()
	defer multipliers.Put(m)
	c.Reset(a.rows, b.cols)
	m.add(*c, 1, a, b, wanted)
}

// Transpose sets t to aᵀ. It must not be a.
func Transpose(t, a *Matrix) {
	t.Reset(a.Cols, a.Rows)
	kernel.Transpose(t.Data, t.Stride, a.Data, a.Stride, a.Rows, a.Cols)
}

// A factor is a matrix or its transpose.
type factor struct {
	kernel.Grid
	rows, cols int
}

func plain(m Matrix) factor {
	return factor{kernel.Grid{Data: m.Data, Down: m.Stride, Across: 1}, m.Rows, m.Cols}
}

func transposed(m Matrix) factor {
	return factor{kernel.Grid{Data: m.Data, Down: 1, Across: m.Stride}, m.Cols, m.Rows}
}

func (f *factor) from(i, j int) kernel.Grid {
	return kernel.Grid{Data: f.Data[i*f.Down+j*f.Across:], Down: f.Down, Across: f.Across}
}

// An extent is the part of a product that is wanted.
type extent bool

const (
	everywhere extent = false
	lowerHalf  extent = true // each row up to the end of the block that holds its diagonal entry
)

// The right factor is taken in pieces of at most this many entries, which stay in the level-2 cache.
const (
	pieceDepth   = 256
	pieceEntries = 128 * pieceDepth
)

// A multiplier is the scratch for matrix products.
type multiplier struct {
	piece padded // the packed piece of the right factor
	edge  padded // stands in for the part of the product that the kernel would overrun
	short padded // likewise for the last rows of the left factor
}

// add adds alpha·a·b to c.
func (m *multiplier) add(c Matrix, alpha float64, a, b factor, wanted extent) {
	for k := 0; k < a.cols; k += pieceDepth {
		depth := min(pieceDepth, a.cols-k)
		step := pieceEntries / depth &^ (kernel.Block - 1)
		for j := 0; j < c.Cols; j += step {
			width := min(step, c.Cols-j)
			m.pack(b.from(k, j), depth, width)
			for i := 0; i < c.Rows; i += kernel.StripRows {
				cols := width
				if wanted == lowerHalf {
					cols = min(width, kernel.Pad(i+1)-j)
				}
				if cols > 0 {
					m.addStrip(c.view(i, j, min(kernel.StripRows, c.Rows-i), cols), alpha, a.from(i, k), depth)
				}
			}
		}
	}
}

// pack lays out a piece of the right factor in the panels that the kernel reads.
func (m *multiplier) pack(b kernel.Grid, depth, width int) {
	const block = kernel.Block
	m.piece.shape(kernel.Pad(width)/block*depth, block)
	for j := 0; j < width; j += block {
		panel, cols := m.piece.Data[j*depth:][:block*depth], min(block, width-j)
		if cols < block {
			clear(panel)
		}
		switch source := b.Data[j*b.Across:]; {
		case b.Across != 1:
			kernel.Transpose(panel, block, source, b.Across, cols, depth)
		case cols == block:
			for k := range depth {
				entries := [block]float64(source[k*b.Down:])
				*(*[block]float64)(panel[k*block:]) = entries
			}
		default:
			for k := range depth {
				copy(panel[k*block:], source[k*b.Down:][:cols])
			}
		}
	}
}

// addStrip adds the product of some rows of the left factor and the packed piece to c.
func (m *multiplier) addStrip(c Matrix, alpha float64, a kernel.Grid, depth int) {
	const strip = kernel.StripRows
	done := 0
	if c.Rows == strip {
		done = c.Cols &^ (kernel.Block - 1)
		kernel.AddProduct(c.Data, c.Stride, done, alpha, a, m.piece.Data, depth)
		if done == c.Cols {
			return
		}
	}
	rest := c.Cols - done
	if c.Rows < strip {
		m.short.shape(strip, depth)
		for i := range strip {
			row := m.short.Row(i)
			for k := range row {
				row[k] = a.Data[min(i, c.Rows-1)*a.Down+k*a.Across]
			}
		}
		a = plain(m.short.Matrix).Grid
	}
	m.edge.shape(strip, rest)
	clear(m.edge.Data[:strip*m.edge.Stride])
	kernel.AddProduct(m.edge.Data, m.edge.Stride, rest, alpha, a, m.piece.Data[done*depth:], depth)
	for i := range c.Rows {
		row := c.Row(i)[done:]
		for j, x := range m.edge.Row(i) {
			row[j] += x
		}
	}
}
