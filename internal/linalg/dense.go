package linalg

import (
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

var errNoConvergence = errors.New("the eigenvalues did not converge")

func (m *Matrix) general() blas64.General {
	return blas64.General{Rows: m.Rows, Cols: m.Cols, Stride: m.Stride, Data: m.Data}
}

func (m *Matrix) symmetric() blas64.Symmetric {
	return blas64.Symmetric{Uplo: blas.Upper, N: m.Rows, Stride: m.Stride, Data: m.Data}
}

// Mul sets c to a·b.
func Mul(c, a, b *Matrix) {
	c.Reset(a.Rows, b.Cols)
	blas64.Gemm(blas.NoTrans, blas.NoTrans, 1, a.general(), b.general(), 0, c.general())
}

// MulTransposed sets c to a·bᵀ.
func MulTransposed(c, a, b *Matrix) {
	c.Reset(a.Rows, b.Rows)
	blas64.Gemm(blas.NoTrans, blas.Trans, 1, a.general(), b.general(), 0, c.general())
}

// Transpose sets t to aᵀ.
func Transpose(t, a *Matrix) {
	t.Reset(a.Cols, a.Rows)
	for i := range a.Rows {
		for j, x := range a.Row(i) {
			t.Row(j)[i] = x
		}
	}
}

// SymmetricEigenvalues writes the eigenvalues of a to values, ascending. It destroys a.
func SymmetricEigenvalues(a *Matrix, values []float64) error {
	work := make([]float64, 64*a.Rows)
	if !lapack64.Syev(lapack.EVNone, a.symmetric(), values, work, len(work)) {
		return errNoConvergence
	}
	return nil
}

// SymmetricEigen writes the eigenvalues of a to values, ascending, and replaces row i of a with
// the unit eigenvector of values[i].
func SymmetricEigen(a *Matrix, values []float64) error {
	work := make([]float64, 64*a.Rows)
	if !lapack64.Syev(lapack.EVCompute, a.symmetric(), values, work, len(work)) {
		return errNoConvergence
	}
	var rows Matrix
	Transpose(&rows, a)
	*a = rows
	return nil
}

// InvertPositive replaces the symmetric positive definite matrix a with its inverse.
func InvertPositive(a *Matrix) error {
	factor, ok := lapack64.Potrf(a.symmetric())
	if ok {
		_, ok = lapack64.Potri(factor)
	}
	if !ok {
		return errors.New("the matrix is not positive definite")
	}
	for i := range a.Rows {
		for j := range i {
			a.Row(i)[j] = a.Row(j)[i]
		}
	}
	return nil
}

// Eigenvalues writes the eigenvalues of any square matrix to values, in no set order. It destroys a.
func Eigenvalues(a *Matrix, values []complex128) error {
	var dense mat.Dense
	dense.SetRawMatrix(a.general())
	var eigen mat.Eigen
	if !eigen.Factorize(&dense, mat.EigenNone) {
		return errNoConvergence
	}
	eigen.Values(values)
	return nil
}
