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
	for j := 0; j < cols; j += 2 {
		panel := b[whole(j)*depth+j%Block : (whole(j)+Block)*depth]
		var s00, s01, s10, s11, s20, s21, s30, s31 float64
		for i, k := 0, 0; k < len(panel)-1; i, k = i+across, k+Block {
			b0, b1 := panel[k], panel[k+1]
			x := a[i]
			s00 += float64(x * b0)
			s01 += float64(x * b1)
			x = a[i+down]
			s10 += float64(x * b0)
			s11 += float64(x * b1)
			x = a[i+2*down]
			s20 += float64(x * b0)
			s21 += float64(x * b1)
			x = a[i+3*down]
			s30 += float64(x * b0)
			s31 += float64(x * b1)
		}
		addPair(c[j:], alpha, s00, s01)
		addPair(c[j+stride:], alpha, s10, s11)
		addPair(c[j+2*stride:], alpha, s20, s21)
		addPair(c[j+3*stride:], alpha, s30, s31)
	}
}

func addPair(c []float64, alpha, x, y float64) {
	c[1] += float64(alpha * y)
	c[0] += float64(alpha * x)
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
