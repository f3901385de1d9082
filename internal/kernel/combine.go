package kernel

// Combine sets dst to a weighted sum of rows of a matrix: dst[j] = Σ weights[k]·matrix[rows[k]·stride + j].
// It is one row of the product of a sparse matrix and a dense one. The length of dst must be a whole
// number of blocks, and dst may be one of the rows.
func Combine(dst, matrix []float64, stride int, rows []int32, weights []float64) {
	if len(dst)%Block != 0 {
		panic("kernel: Combine needs whole blocks")
	}
	for _, row := range rows {
		if start := int(row) * stride; start < 0 || start+len(dst) > len(matrix) {
			panic("kernel: Combine was given a row outside the matrix")
		}
	}
	combine(dst, matrix, stride, rows, weights[:len(rows)])
}

func combinePortable(dst, matrix []float64, stride int, rows []int32, weights []float64) {
	for j := 0; j < len(dst); j += Block {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for k, row := range rows {
			w, x := weights[k], (*[Block]float64)(matrix[int(row)*stride+j:])
			s0, s1, s2, s3 = s0+float64(w*x[0]), s1+float64(w*x[1]), s2+float64(w*x[2]), s3+float64(w*x[3])
			s4, s5, s6, s7 = s4+float64(w*x[4]), s5+float64(w*x[5]), s6+float64(w*x[6]), s7+float64(w*x[7])
		}
		*(*[Block]float64)(dst[j:]) = [Block]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}
