package linalg

import (
	"cmp"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// SymmetricEigenvalues writes the eigenvalues of a to values, ascending. It reads the lower triangle,
// and may destroy a.
//
// Groups of rows that no entry links, like the components of a graph, are solved apart. The error in
// a value is a small multiple of the rounding error in the largest value of its own group.
func SymmetricEigenvalues(a *Matrix, values []float64) error {
	s := symmetricSolvers.Get()
	defer symmetricSolvers.Put(s)
	err := s.eachGroup(a, values, func(rows []int, tolerance float64) error {
		r := &s.reduction
		err := s.divider.qr.solve(r.diagonal, r.coupling, tolerance, nil)
		for i, row := range rows {
			values[row] = r.diagonal[i]
		}
		return err
	})
	slices.Sort(values[:a.Rows])
	return err
}

// SymmetricEigen is [SymmetricEigenvalues], and also replaces row i of a with the unit eigenvector of
// values[i]. The two functions' values may differ in the last bits.
func SymmetricEigen(a *Matrix, values []float64) error {
	s := symmetricSolvers.Get()
	defer symmetricSolvers.Put(s)
	err := s.eachGroup(a, values, func(rows []int, tolerance float64) error {
		r, d := &s.reduction, &s.divider
		if err := d.solve(r.diagonal, r.coupling, tolerance); err != nil {
			return err
		}
		s.back.apply(&d.vectors, &r.a, &d.products)
		for i, row := range rows {
			values[row] = r.diagonal[d.order[i]]
			scatter(a.Row(row), d.vectors.Row(d.order[i]), rows)
		}
		return nil
	})
	if err == nil && !slices.IsSorted(values[:a.Rows]) {
		s.sortRows(a, values)
	}
	return err
}

var symmetricSolvers buffer.Pool[symmetricSolver]

type symmetricSolver struct {
	parent, rows []int
	sizes        []float64 // the largest magnitude in each row's part of the lower triangle

	reduction reduction
	divider   divider
	back      backTransform
}

// eachGroup scales each group of linked rows, reduces it to tridiagonal form, has solve put its
// eigenvalues in those rows of values, and scales them back.
func (s *symmetricSolver) eachGroup(a *Matrix, values []float64, solve func(rows []int, tolerance float64) error) error {
	if err := s.group(a); err != nil {
		return err
	}
	for rest := s.rows; len(rest) > 0; {
		n, size := 0, 0.0
		for ; n < len(rest) && s.parent[rest[n]] == s.parent[rest[0]]; n++ {
			size = max(size, s.sizes[rest[n]])
		}
		rows, scale, r := rest[:n], unit(size), &s.reduction
		rest = rest[n:]
		r.a.loadLower(a, rows, 1/scale)
		r.toTridiagonal()
		if err := solve(rows, epsilon/2*max(largest(r.diagonal), largest(r.coupling))); err != nil {
			return err
		}
		for _, row := range rows {
			if values[row] *= scale; !finite(values[row]) {
				return errOverflow
			}
		}
	}
	return nil
}

// group lists the rows group by group, ascending in each, and sets each one's parent to the last row
// of its group.
func (s *symmetricSolver) group(a *Matrix) error {
	n := a.Rows
	s.parent, s.rows, s.sizes = buffer.Sized(s.parent, n), buffer.Sized(s.rows, n), buffer.Sized(s.sizes, n)
	parent, groups := s.parent, 0
	for i := range n {
		row := a.Row(i)[:i+1]
		if s.sizes[i] = largest(row); !finite(s.sizes[i]) {
			return errNotFinite
		}
		parent[i], s.rows[i] = i, i
		groups++
		for j := 0; j < i && groups > 1; j++ {
			if row[j] == 0 {
				continue
			}
			for k := j; k != i; { // hang the whole path from the newest row
				up := parent[k]
				if parent[k] = i; up == k {
					groups--
					break
				}
				k = up
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		parent[i] = parent[parent[i]]
	}
	if groups > 1 {
		slices.SortFunc(s.rows, func(i, j int) int { return cmp.Or(parent[i]-parent[j], i-j) })
	}
	return nil
}

// loadLower fills the lower half of p with a multiple of the given rows and columns of a, of which
// it reads the lower triangle.
func (p *padded) loadLower(a *Matrix, rows []int, factor float64) {
	p.reset(len(rows), len(rows))
	for i, row := range rows {
		dst, src := p.Row(i)[:i+1], a.Row(row)
		if len(rows) == a.Rows {
			kernel.Scale(dst, factor, src[:i+1])
		} else {
			for j := range dst {
				dst[j] = factor * src[rows[j]]
			}
		}
	}
	p.mirrorDiagonalBlocks()
}

// scatter sets dst to zero, but for the entries of src at the given ascending places.
func scatter(dst, src []float64, places []int) {
	if len(src) == len(dst) {
		copy(dst, src)
		return
	}
	clear(dst)
	for j, x := range src {
		dst[places[j]] = x
	}
}

// sortRows sorts values, and the rows of a with them.
func (s *symmetricSolver) sortRows(a *Matrix, values []float64) {
	unsorted := &s.reduction.a
	unsorted.shape(a.Rows, a.Cols)
	for i := range a.Rows {
		copy(unsorted.Row(i), a.Row(i))
	}
	copy(s.sizes, values)
	slices.SortFunc(s.rows, func(i, j int) int { return cmp.Or(cmp.Compare(values[i], values[j]), i-j) })
	for i, row := range s.rows {
		values[i] = s.sizes[row]
		copy(a.Row(i), unsorted.Row(row))
	}
}
