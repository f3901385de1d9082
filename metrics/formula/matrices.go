package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/linalg"
)

func matrixFunctions() []*function {
	dense := func(signature, summary string, result kind, eval func(*call)) *function {
		return &function{signature: signature, summary: summary, result: result, eval: eval, cost: cubic, squares: 3}
	}
	spectrum := dense("eigenvalues(M)", "The eigenvalues, ascending; they must be real.", vector, eigenvalues)
	spectrum.order = forgets
	all := []*function{
		{signature: "identity(n)", summary: "The identity matrix.", result: matrix, eval: func(c *call) { c.setIdentity(c.length(0)) }},
		{signature: "diag(v)", summary: "The matrix with v on its diagonal.", result: matrix, eval: diagonalMatrix},
		{signature: "diag(M)", summary: "The diagonal.", result: vector, eval: func(c *call) { c.setEntries(c.diagonal()) }},
		{signature: "trace(M)", summary: "The sum of the diagonal.", result: number, eval: func(c *call) { c.setNumber(sum(c.diagonal())) }},
		{signature: "transpose(M)", summary: "Rows for columns.", tolerant: true, squares: 2, eval: transpose},
		{signature: "row_sums(M)", summary: "The sum of each row.", result: vector, eval: rowSums},
		{signature: "flatten(x)", summary: "All the entries, row by row.", result: vector, flat: true, tolerant: true, eval: concat},
		{signature: "upper(M)", summary: "The entries above the diagonal: one for each pair of nodes.", result: vector, flat: true, tolerant: true, eval: upper},
		{signature: "outer(v, v)", summary: "The product of each entry of one vector with each of the other.", result: matrix, order: joins, eval: outer},
	}
	for _, name := range []string{"matmul", "dot"} {
		all = append(all,
			dense(name+"(M, M)", "The matrix product.", matrix, matrixProduct),
			&function{signature: name + "(M, v)", summary: "The product of a matrix and a vector.", result: vector, eval: matrixTimesVector},
			&function{signature: name + "(v, v)", summary: "The scalar product.", result: number, eval: func(c *call) { c.setNumber(kernel.Dot(c.paired())) }},
		)
	}
	return append(all, spectrum,
		dense("matrix_power(M, k)", "M multiplied by itself k times.", matrix, matrixPower),
		dense("expm(M)", "The matrix exponential.", matrix, exponential),
		dense("inverse(M)", "The inverse; a singular matrix is refused.", matrix, inverse),
		dense("pinv(M)", "The Moore-Penrose pseudo-inverse; singular values below 1e-12 of the largest count as 0.", matrix, func(c *call) { pseudoInverse(c) }),
	)
}

// load copies a value into the i-th working matrix.
func (c *call) load(i int, v *value) *linalg.Matrix {
	m := &c.frame.dense[i]
	m.Reset(v.rows, v.cols)
	for row := range v.rows {
		copy(m.Row(row), v.row(row))
	}
	return m
}

func (c *call) store(m *linalg.Matrix) {
	c.setMatrix(m.Rows, m.Cols)
	for row := range m.Rows {
		copy(c.out.row(row), m.Row(row))
	}
}

// square returns the first argument, which must be a square matrix with entries.
func (c *call) square() *value {
	if m := c.args[0]; m.rows != m.cols || m.rows == 0 {
		fail("%s needs a square matrix, not one of %d×%d entries", c.term.name, m.rows, m.cols)
	}
	return c.args[0]
}

func (v *value) symmetric() bool {
	if v.rows != v.cols {
		return false
	}
	noise := roundingNoise * largestMagnitude(v.data)
	for i := range v.rows {
		for j, entry := range v.row(i)[:i] {
			if math.Abs(entry-v.row(j)[i]) > noise {
				return false
			}
		}
	}
	return true
}

func (c *call) setIdentity(n int) {
	clear(c.setMatrix(n, n))
	for i := range n {
		c.out.row(i)[i] = 1
	}
}

func diagonalMatrix(c *call) {
	c.setIdentity(c.args[0].cols)
	for i, entry := range c.args[0].data {
		c.out.row(i)[i] = entry
	}
}

func (c *call) diagonal() []float64 {
	m := c.square()
	entries := c.temporary(0, m.rows)
	for i := range entries {
		entries[i] = m.row(i)[i]
	}
	return entries
}

func transpose(c *call) {
	linalg.Transpose(&c.frame.dense[1], c.load(0, c.args[0]))
	c.store(&c.frame.dense[1])
}

func rowSums(c *call) {
	out := c.setVector(c.args[0].rows)
	for i := range out {
		out[i] = sum(c.args[0].row(i))
	}
}

func upper(c *call) {
	m := c.square()
	out := c.setVector(m.rows * (m.rows - 1) / 2)[:0]
	for i := range m.rows {
		out = append(out, m.row(i)[i+1:]...)
	}
}

func outer(c *call) {
	x, y := c.args[0].data, c.args[1].data
	c.setMatrix(len(x), len(y))
	for i := range x {
		for j := range y {
			c.out.row(i)[j] = x[i] * y[j]
		}
	}
}

func matrixTimesVector(c *call) {
	m, v := c.args[0], c.args[1]
	if m.cols != v.cols {
		c.refuseShapes(m, v)
	}
	out := c.setVector(m.rows)
	for i := range out {
		out[i] = kernel.Dot(m.row(i), v.data)
	}
}

func matrixProduct(c *call) {
	x, y := c.args[0], c.args[1]
	c.entries(0)
	c.entries(1)
	if x.cols != y.rows {
		c.refuseShapes(x, y)
	}
	c.setMatrix(x.rows, y.cols) // the limits come before the work
	c.multiply(x, y)
}

// multiply sets the result to x·y. Either may be the result itself.
func (c *call) multiply(x, y *value) {
	c.frame.budget.spend(float64(len(x.data)) * float64(y.cols) / 4)
	linalg.Mul(&c.frame.dense[2], c.load(0, x), c.load(1, y))
	c.store(&c.frame.dense[2])
}

func matrixPower(c *call) {
	var raise func(k int)
	raise = func(k int) {
		if k == 1 {
			c.assign(c.args[0])
			return
		}
		raise(k / 2)
		c.multiply(&c.out, &c.out)
		if k%2 == 1 {
			c.multiply(&c.out, c.args[0])
		}
	}
	if m, k := c.square(), c.length(1); k == 0 {
		c.setIdentity(m.rows)
	} else {
		raise(k)
	}
}

func eigenvalues(c *call) {
	m := c.square()
	out := c.setVector(m.rows)
	if m.symmetric() {
		check(linalg.SymmetricEigenvalues(c.load(0, m), out))
		return
	}
	found := make([]complex128, m.rows)
	check(linalg.Eigenvalues(c.load(0, m), found))
	noise := math.Sqrt(roundingNoise) * largestMagnitude(m.data) // rounding splits a double eigenvalue by its root
	for i, z := range found {
		if math.Abs(imag(z)) > noise {
			refuse("a matrix with the complex eigenvalue %.4g; symmetrise it with M + transpose(M)", z)
		}
		out[i] = real(z)
	}
	slices.Sort(out)
}

// mapSpectrum sets the result to the symmetric argument with its eigenvalues changed by f.
func (c *call) mapSpectrum(f func(values []float64)) {
	values := c.temporary(0, c.square().rows)
	vectors, scaled, product := c.load(0, c.args[0]), &c.frame.dense[1], &c.frame.dense[2]
	check(linalg.SymmetricEigen(vectors, values))
	f(values)
	linalg.Transpose(scaled, vectors)
	for i := range scaled.Rows {
		row := scaled.Row(i)
		for j, factor := range values {
			row[j] *= factor
		}
	}
	linalg.Mul(product, scaled, vectors)
	c.store(product)
}

func (v *value) gonum() *mat.Dense { return mat.NewDense(v.rows, v.cols, v.data) }

func inverse(c *call) {
	if order := c.square().rows; pseudoInverse(c) < order {
		refuse("a singular matrix in inverse; pinv takes any matrix, a Laplacian included")
	}
}

// pseudoInverse sets the result and returns the rank of the argument.
func pseudoInverse(c *call) (rank int) {
	m := c.args[0]
	invert := func(values []float64) {
		noise := roundingNoise * largestMagnitude(values)
		for i, value := range values {
			if values[i] = 0; math.Abs(value) > noise {
				values[i] = 1 / value
				rank++
			}
		}
	}
	if c.entries(0); m.symmetric() {
		c.mapSpectrum(invert)
		return rank
	}
	var svd mat.SVD
	if !svd.Factorize(m.gonum(), mat.SVDThin) {
		fail("the singular values in %s did not converge", c.term.name)
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	values := svd.Values(nil)
	invert(values)
	v.Apply(func(_, j int, entry float64) float64 { return entry * values[j] }, &v)
	c.setMatrix(m.cols, m.rows)
	c.out.gonum().Mul(&v, u.T())
	return rank
}
