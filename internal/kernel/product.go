package kernel

// StripRows is how many rows of a matrix product [AddProduct] computes.
const StripRows = 4

// A Grid addresses a matrix whose entry (i, j) is Data[i*Down+j*Across].
type Grid struct {
	Data         []float64
	Down, Across int
}

// reach panics unless a matrix of the given shape, with rows stride apart, fits in data.
func reach(data []float64, stride, rows, cols int) {
	if rows > 0 && cols > 0 {
		_ = data[(rows-1)*stride+cols-1]
	}
}

// AddProduct adds alpha·a·b to the StripRows × cols matrix c, where a has depth ≥ 1 columns and cols
// is a whole number of blocks. b is packed: one depth × Block row-major panel after another.
func AddProduct(c []float64, stride, cols int, alpha float64, a Grid, b []float64, depth int) {
	cols = Pad(cols)
	reach(c, stride, StripRows, cols)
	_ = a.Data[(StripRows-1)*a.Down+(depth-1)*a.Across]
	addProduct(c, stride, alpha, a.Data, a.Down, a.Across, b[:cols*depth], depth, cols)
}

func addProductPortable(c []float64, stride int, alpha float64, a []float64, down, across int, b []float64, depth, cols int) {
	for j := 0; j < cols; j += Block {
		for i := range StripRows {
			var sums [Block]float64
			addTerms(&sums, a[i*down:], across, b[j*depth:][:Block*depth])
			entries := (*[Block]float64)(c[i*stride+j:])
			for lane := range entries {
				entries[lane] += float64(alpha * sums[lane])
			}
		}
	}
}

// addTerms adds a row times a panel to sums. Eight sums and their products are more than the compiler
// can hold in registers on x86, so the sums stay in memory and take four terms at a time.
func addTerms(sums *[Block]float64, row []float64, step int, panel []float64) {
	i := 0
	for ; len(panel) >= 4*Block; i, panel = i+4*step, panel[4*Block:] {
		x0, x1, x2, x3 := row[i], row[i+step], row[i+2*step], row[i+3*step]
		add := func(j int) {
			sums[j] = sums[j] + float64(x0*panel[j]) + float64(x1*panel[j+Block]) +
				float64(x2*panel[j+2*Block]) + float64(x3*panel[j+3*Block])
		}
		add(0)
		add(1)
		add(2)
		add(3)
		add(4)
		add(5)
		add(6)
		add(7)
	}
	for ; len(panel) >= Block; i, panel = i+step, panel[Block:] {
		axpyPortable(row[i], panel[:Block], sums[:])
	}
}

// Transpose sets the cols × rows matrix dst to the transpose of src, which it must not overlap.
func Transpose(dst []float64, dstStride int, src []float64, srcStride, rows, cols int) {
	if rows == 0 || cols == 0 {
		return
	}
	reach(dst, dstStride, cols, rows)
	reach(src, srcStride, rows, cols)
	tiledRows, tiledCols := rows&^3, cols&^3
	transpose(dst, dstStride, src, srcStride, tiledRows, tiledCols)
	for i := tiledRows; i < rows; i++ {
		for j, x := range src[i*srcStride:][:tiledCols] {
			dst[j*dstStride+i] = x
		}
	}
	for j := tiledCols; j < cols; j++ {
		for i := range rows {
			dst[j*dstStride+i] = src[i*srcStride+j]
		}
	}
}

func transposePortable(dst []float64, dstStride int, src []float64, srcStride, rows, cols int) {
	for i := 0; i < rows; i += 4 {
		r0, r1 := src[i*srcStride:][:cols], src[(i+1)*srcStride:][:cols]
		r2, r3 := src[(i+2)*srcStride:][:cols], src[(i+3)*srcStride:][:cols]
		for j := range r0 {
			d := (*[4]float64)(dst[j*dstStride+i:])
			d[0], d[1], d[2], d[3] = r0[j], r1[j], r2[j], r3[j]
		}
	}
}
