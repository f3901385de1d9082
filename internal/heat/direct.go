package heat

import (
	"sort"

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
	rows    []int32       // 0, 1, 2 …
	x, y    []float64     // exp(−tλ) and exp(−tλ′)
	xW      []float64
}

// Set makes d the curve of two graphs.
func (d *Direct) Set(a, b Spectrum, ends *Ends) {
	d.a, d.b, d.ends = a.Values, b.Values, ends
	d.x, d.y = buffer.Sized(d.x, len(d.a)), buffer.Sized(d.y, len(d.b))
	linalg.MulTransposed(&d.overlap, a.Vectors, b.Vectors)
	for i, cosine := range d.overlap.Data {
		d.overlap.Data[i] = cosine * cosine
	}
	// Rows are read in whole blocks, which can run past the end of the last.
	d.overlap.Data = append(d.overlap.Data, make([]float64, lanes)...)
	d.xW = buffer.Sized(d.xW, kernel.Pad(len(d.b)))
	for len(d.rows) < len(d.a) {
		d.rows = append(d.rows, int32(len(d.rows)))
	}
}

func (d *Direct) span() (top, limit float64) {
	return max(d.a[len(d.a)-1], d.b[len(d.b)-1]), d.ends.limit
}

func (d *Direct) at(t, _ float64) sample {
	decay(d.x, d.a, t)
	decay(d.y, d.b, t)
	// The rows and columns of W sum to 1, so F = x·x + y·y − 2xᵀWy.
	x, y := alive(d.x), alive(d.y)
	kernel.Combine(d.xW[:kernel.Pad(len(y))], d.overlap.Data, d.overlap.Stride, d.rows[:len(x)], x)
	f := kernel.Dot(x, x) + kernel.Dot(y, y) - 2*kernel.Dot(y, d.xW)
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

// alive drops the modes that have decayed to nothing, which come last.
func alive(x []float64) []float64 {
	const dead = 1e-18
	return x[:sort.Search(len(x), func(i int) bool { return x[i] < dead })]
}

func (d *Direct) scan(t, _ float64) (sample, float64) {
	s := d.at(t, 0)
	x, y := d.x[d.ends.first:], d.y[d.ends.second:]
	return s, d.ends.limit + kernel.Dot(x, x) + kernel.Dot(y, y)
}
