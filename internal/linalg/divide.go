package linalg

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// leafSize is the size up to which the QR algorithm is the faster.
const leafSize = 24

// A divider finds the eigenvectors of a symmetric tridiagonal matrix by divide and conquer (Cuppen
// 1981; Gu and Eisenstat 1995). Cutting a coupling leaves two halves and a term z·zᵀ, so in the basis
// of the halves' eigenvectors the matrix is diagonal plus rank one.
type divider struct {
	values, coupling []float64
	tolerance        float64
	vectors          padded // row i belongs to values[i]
	order            []int  // within each solved range, its rows by ascending value

	qr       tridiagonalQR
	secular  secular
	products multiplier

	kept           []pole // ascending
	deflated       []int  // rows that are already eigenvectors of the whole
	merged, slots  []int
	poles, weights []float64
	grouped        padded // by support: the poles, z, and z as recomputed
	basis, mixing  padded
}

// A pole is an eigenvector of the halves that the rank-one term disturbs.
type pole struct {
	row     int
	z       float64
	support support
}

// A support says in which halves a vector has entries. The order puts those of each half together.
type support int

const (
	firstHalf support = iota
	bothHalves
	secondHalf
)

// solve replaces diagonal with the eigenvalues, fills vectors and order, and destroys coupling.
func (d *divider) solve(diagonal, coupling []float64, tolerance float64) error {
	n := len(diagonal)
	d.values, d.coupling, d.tolerance = diagonal, coupling, tolerance
	d.order = buffer.Sized(d.order, n)
	d.vectors.reset(n, n)
	return d.solveRange(0, n)
}

func (d *divider) solveRange(start, end int) error {
	n := end - start
	if n <= leafSize {
		leaf := d.vectors.view(start, start, n, n)
		for i := range n {
			leaf.Row(i)[i], d.order[start+i] = 1, start+i
		}
		err := d.qr.solve(d.values[start:end], d.coupling[start:end], d.tolerance, &leaf)
		d.insertionSort(d.order[start:end])
		return err
	}
	cut := start + kernel.Pad(n/2-kernel.Block/2) // the kernels want each half in whole blocks
	coupling := d.coupling[cut-1]
	d.values[cut-1] -= math.Abs(coupling)
	d.values[cut] -= math.Abs(coupling)
	if err := d.solveRange(start, cut); err != nil {
		return err
	}
	if err := d.solveRange(cut, end); err != nil {
		return err
	}
	d.deflate(start, cut, end, coupling)
	return d.join(start, cut, end)
}

// insertionSort orders rows by value. They come few, or nearly in order.
func (d *divider) insertionSort(rows []int) {
	for i, row := range rows {
		for ; i > 0 && d.values[rows[i-1]] > d.values[row]; i-- {
			rows[i] = rows[i-1]
		}
		rows[i] = row
	}
}

// merge interleaves two lists of rows, each in order of value.
func (d *divider) merge(result, a, b []int) {
	for i := range result {
		if len(b) == 0 || len(a) > 0 && d.values[a[0]] <= d.values[b[0]] {
			result[i], a = a[0], a[1:]
		} else {
			result[i], b = b[0], b[1:]
		}
	}
}

// deflate sorts the rows into kept and deflated. A row is deflated if its entry of z is negligible,
// or can be rotated into that of a row with nearly the same value. This is what makes repeated
// eigenvalues safe, and cheap.
func (d *divider) deflate(start, cut, end int, coupling float64) {
	d.merged = buffer.Sized(d.merged, end-start)
	d.merge(d.merged, d.order[start:cut], d.order[cut:end])
	d.kept, d.deflated = d.kept[:0], d.deflated[:0]
	root, tolerance := math.Sqrt(math.Abs(coupling)), 4*d.tolerance
	for _, row := range d.merged {
		p := pole{row, root * d.vectors.at(row, cut-1), firstHalf}
		if row >= cut {
			p = pole{row, math.Copysign(root, coupling) * d.vectors.at(row, cut), secondHalf}
		}
		if root*math.Abs(p.z) <= tolerance {
			d.deflated = append(d.deflated, row)
			continue
		}
		if last := len(d.kept) - 1; last >= 0 {
			q := d.kept[last]
			gap, square := d.values[row]-d.values[q.row], p.z*p.z+q.z*q.z
			if gap*math.Abs(p.z*q.z) <= tolerance*square {
				norm := math.Sqrt(square)
				cos, sin := p.z/norm, q.z/norm
				d.values[row] -= gap * sin * sin
				d.values[q.row] += gap * sin * sin
				d.rotate(row, q.row, cos, sin, start, end)
				if p.z = norm; p.support != q.support {
					p.support = bothHalves
				}
				d.kept, d.deflated = d.kept[:last], append(d.deflated, q.row)
			}
		}
		d.kept = append(d.kept, p)
	}
	d.insertionSort(d.deflated)
}

func (d *divider) rotate(i, j int, cos, sin float64, start, end int) {
	if i > j {
		i, j, sin = j, i, -sin
	}
	kernel.Rotate(d.vectors.from(i, start), (j-i)*d.vectors.Stride, end-start, []kernel.Rotation{{cos, sin}})
}

// join replaces the kept rows with eigenvectors of the whole range, and puts those first.
func (d *divider) join(start, cut, end int) error {
	k, width := len(d.kept), kernel.Pad(end-start)
	d.poles, d.weights = buffer.Sized(d.poles, k), buffer.Sized(d.weights, k)
	var counts [3]int
	for i, p := range d.kept {
		d.poles[i], d.weights[i] = d.values[p.row], p.z*p.z
		counts[p.support]++
	}
	if err := d.secular.solve(d.poles, d.weights); err != nil {
		return err
	}

	d.grouped.reset(3, k)
	d.basis.shape(k, width)
	next := [3]int{0, counts[firstHalf], k - counts[secondHalf]}
	d.slots = d.slots[:0]
	for i, p := range d.kept {
		place := next[p.support]
		next[p.support]++
		d.grouped.Row(0)[place], d.grouped.Row(1)[place] = d.poles[i], p.z
		copy(d.basis.line(place), d.vectors.from(p.row, start))
		if p.row >= start+k {
			d.slots = append(d.slots, p.row)
		}
	}
	for i, row := range d.deflated {
		if row < start+k {
			slot := d.slots[len(d.slots)-1]
			d.slots = d.slots[:len(d.slots)-1]
			copy(d.vectors.from(slot, start)[:width], d.vectors.from(row, start))
			d.values[slot], d.deflated[i] = d.values[row], slot
		}
	}
	for j := range k {
		clear(d.vectors.from(start+j, start)[:width])
		d.values[start+j], d.merged[j] = d.secular.origins[j]+d.secular.offsets[j], start+j
	}
	d.merge(d.order[start:end], d.merged[:k], d.deflated)
	if k == 0 {
		return nil
	}

	d.fillMixing()
	for _, half := range [...]struct{ from, count, column, width int }{
		{0, k - counts[secondHalf], 0, cut - start},
		{counts[firstHalf], k - counts[firstHalf], cut - start, width - (cut - start)},
	} {
		if half.count > 0 {
			d.products.add(d.vectors.view(start, start+half.column, k, half.width), 1,
				plain(d.mixing.view(0, half.from, k, half.count)),
				plain(d.basis.view(half.from, half.column, half.count, half.width)), everywhere)
		}
	}
	return nil
}

// fillMixing computes the eigenvectors of the diagonal plus rank-one matrix. They are orthogonal
// because they use the z for which the roots, as computed, are exact (Löwner's formula).
func (d *divider) fillMixing() {
	k, origins, offsets := len(d.kept), d.secular.origins, d.secular.offsets
	poles, z, exact := d.grouped.line(0), d.grouped.line(1), d.grouped.line(2)
	for i := k; i < len(poles); i++ {
		poles[i] = poles[0] // any value that is not a root
	}
	kernel.Residues(exact, poles, d.poles, origins, offsets)
	for i, residue := range exact[:k] {
		z[i] = math.Copysign(math.Sqrt(math.Abs(residue)), z[i])
	}
	d.mixing.shape(k, k)
	for j := range k {
		kernel.DivideByGaps(d.mixing.line(j), z, poles, origins[j], offsets[j])
	}
	for j := range k {
		row := d.mixing.line(j)
		kernel.Scale(row, 1/math.Sqrt(kernel.Dot(row, row)), row)
	}
}
