package heat

import (
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/linalg"
)

// Direct is the [Curve] from both eigensystems. It never gives up. Setting it up takes one product
// of dense matrices, and each t takes O(n²). The zero value is ready for Set.
type Direct struct {
	a, b    []float64 // eigenvalues
	ends    *Ends
	overlap linalg.Matrix // W
	x, y    []float64
}

// Set makes d the curve of two graphs.
func (d *Direct) Set(a, b Spectrum, ends *Ends) {
	d.a, d.b, d.ends = a.Values, b.Values, ends
	d.x, d.y = buffer.Sized(d.x, len(d.a)), buffer.Sized(d.y, len(d.b))
	linalg.MulTransposed(&d.overlap, a.Vectors, b.Vectors)
	for i, cosine := range d.overlap.Data {
		d.overlap.Data[i] = cosine * cosine
	}
}

func (d *Direct) span() (top, limit float64) {
	return max(d.a[len(d.a)-1], d.b[len(d.b)-1]), d.ends.limit
}

func (d *Direct) at(t, _ float64) sample {
	decay(d.x, d.a, t)
	decay(d.y, d.b, t)
	// The rows and columns of W sum to 1. Modes that have died out add nothing to the cross term.
	const dead = 1e-18
	f := kernel.Dot(d.x, d.x) + kernel.Dot(d.y, d.y)
	for i := 0; i < len(d.x) && d.x[i] > dead; i++ {
		f -= 2 * d.x[i] * kernel.Dot(d.y, d.overlap.Row(i))
	}
	if f < faint {
		f = 0
		for i, x := range d.x {
			for j, w := range d.overlap.Row(i) {
				f += w * (x - d.y[j]) * (x - d.y[j])
			}
		}
	}
	return sample{t, f, f}
}

func (d *Direct) scan(t, _ float64) (sample, float64) {
	s := d.at(t, 0)
	x, y := d.x[d.ends.first:], d.y[d.ends.second:]
	return s, d.ends.limit + kernel.Dot(x, x) + kernel.Dot(y, y)
}
