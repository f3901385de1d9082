package kernel

// Block is how many values the kernels take at a time, and how many partial sums they keep.
const Block = 8

// Pad rounds n up to a whole number of blocks.
func Pad(n int) int { return (n + Block - 1) &^ (Block - 1) }

// whole rounds n down to a whole number of blocks.
func whole(n int) int { return n &^ (Block - 1) }

// total adds up a block of partial sums in the order in which vector registers fold.
func total(s0, s1, s2, s3, s4, s5, s6, s7 float64) float64 {
	return ((s0 + s4) + (s2 + s6)) + ((s1 + s5) + (s3 + s7))
}

// Dot returns Σ x[i]·y[i] over the length of x.
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
	n := whole(len(x))
	sum := dot(x[:n], y)
	for i := n; i < len(x); i++ {
		sum += float64(x[i] * y[i])
	}
	return sum
}

func dotPortable(x, y []float64) float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	y = y[:len(x)]
	for i := 0; i < len(x)-7; i += Block {
		s0 += float64(x[i] * y[i])
		s1 += float64(x[i+1] * y[i+1])
		s2 += float64(x[i+2] * y[i+2])
		s3 += float64(x[i+3] * y[i+3])
		s4 += float64(x[i+4] * y[i+4])
		s5 += float64(x[i+5] * y[i+5])
		s6 += float64(x[i+6] * y[i+6])
		s7 += float64(x[i+7] * y[i+7])
	}
	return total(s0, s1, s2, s3, s4, s5, s6, s7)
}

// Axpy adds a·x[i] to y[i] over the length of x.
func Axpy(a float64, x, y []float64) {
	y = y[:len(x)]
	n := whole(len(x))
	axpy(a, x[:n], y)
	for i := n; i < len(x); i++ {
		y[i] += float64(a * x[i])
	}
}

func axpyPortable(a float64, x, y []float64) {
	y = y[:len(x)]
	for i := 0; i < len(x)-3; i += 4 {
		y[i] += float64(a * x[i])
		y[i+1] += float64(a * x[i+1])
		y[i+2] += float64(a * x[i+2])
		y[i+3] += float64(a * x[i+3])
	}
}

// Scale sets dst[i] to a·x[i]. The slices may be the same.
func Scale(dst []float64, a float64, x []float64) {
	dst = dst[:len(x)]
	n := whole(len(x))
	scale(dst, a, x[:n])
	scalePortable(dst[n:], a, x[n:])
}

func scalePortable(dst []float64, a float64, x []float64) {
	dst = dst[:len(x)]
	for i, x := range x {
		dst[i] = a * x
	}
}
