package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// A chaser takes QR sweeps over a Hessenberg matrix. Each pair of shifts makes a bulge below the
// diagonal, which reflections push down and off the end. The bulges move as a train, a stretch at a
// time. While they move, only the window of the matrix around them is updated; then the rows to its
// right and the columns above it get all of the stretch's reflections, a cache-sized tile at a time.
type chaser struct {
	runs        []run
	reflections []kernel.Reflection
	tile        padded
}

// A run is one bulge's reflections in one stretch. The first acts on three rows from start.
type run struct {
	start       int
	reflections []kernel.Reflection
}

const (
	bulgeSpacing = 3
	tileWidth    = 48
)

// sweep works on the unreduced block from row first to row last. Of the rest of the matrix, it keeps
// up the rows from firstRow and the columns before endColumn.
func (c *chaser) sweep(h *Matrix, first, last, firstRow, endColumn int, shifts []shiftPair) {
	train := bulgeSpacing * (len(shifts) - 1)
	stretch := 16 + train/2
	c.reflections = buffer.Sized(c.reflections, stretch*len(shifts))
	for front := first; front-train < last; front += stretch {
		top, bottom := max(first, front-train), min(front+stretch, last)+2
		right := min(kernel.Pad(bottom), kernel.Pad(endColumn))
		c.runs = c.runs[:0]
		for b, pair := range shifts {
			position := front - bulgeSpacing*b
			start, end := max(first, position), min(last, position+stretch)
			if start >= end {
				continue
			}
			r := run{start, c.reflections[b*stretch:][:end-start]}
			for i := range r.reflections {
				push(h, start+i, first, last, top, right, pair, r.reflections[i:i+1])
			}
			c.runs = append(c.runs, r)
		}
		for j := right; j < endColumn; j += tileWidth {
			c.replay(h.from(top, j), h.Stride, min(tileWidth, endColumn-j), top)
		}
		tile := &c.tile
		tile.shape(bottom-top, tileWidth)
		for i := firstRow; i < top; i += tileWidth {
			rows := min(tileWidth, top-i)
			kernel.Transpose(tile.Data, tile.Stride, h.from(i, top), h.Stride, rows, tile.Rows)
			c.replay(tile.Data, tile.Stride, rows, top)
			kernel.Transpose(h.from(i, top), h.Stride, tile.Data, tile.Stride, tile.Rows, rows)
		}
	}
}

// replay applies the stretch's reflections to a tile whose first row stands for row top.
func (c *chaser) replay(tile []float64, stride, cols, top int) {
	for _, r := range c.runs {
		kernel.Reflect(tile[(r.start-top)*stride:], stride, cols, r.reflections)
	}
}

// push moves a bulge on from row k, or makes it at the block's first row, and records the reflection.
// It updates the rows from top, and the columns before right.
func push(h *Matrix, k, first, last, top, right int, shifts shiftPair, record []kernel.Reflection) {
	data, stride := h.Data, h.Stride
	bulge := k*stride + k - 1
	var x, y, z float64
	if k == first {
		x, y, z = firstColumn(h, k, shifts)
	} else {
		x, y = data[bulge], data[bulge+stride]
		if k+2 <= last {
			z = data[bulge+2*stride]
		}
	}
	var tau, p, q float64
	if rest := y*y + z*z; rest > 0x1p-900 {
		norm := math.Copysign(math.Sqrt(x*x+rest), x)
		head := x + norm
		tau, p, q, x = head/norm, y/head, z/head, -norm
	}
	record[0] = kernel.Reflection{tau, p, q}
	left := k &^ (kernel.Block - 1)
	kernel.Reflect(data[k*stride+left:], stride, right-left, record)
	if k > first {
		data[bulge], data[bulge+stride], data[bulge+2*stride] = x, 0, 0
	}
	for i, end := top*stride+k, min(k+3, last)*stride+k; i <= end; i += stride {
		e := (*[3]float64)(data[i : i+3])
		e[0], e[1], e[2] = kernel.Reflected(tau, p, q, e[0], e[1], e[2])
	}
}

// firstColumn returns the non-zero entries of the first column of (H − s₀)(H − s₁), where H starts
// at row and column k.
func firstColumn(h *Matrix, k int, s shiftPair) (x, y, z float64) {
	corner, below := h.at(k, k), h.at(k+1, k)
	x = (corner-real(s[0]))*(corner-real(s[1])) - imag(s[0])*imag(s[1]) + h.at(k, k+1)*below
	y = below * ((corner - real(s[0])) + (h.at(k+1, k+1) - real(s[1])))
	return x, y, below * h.at(k+2, k+1)
}
