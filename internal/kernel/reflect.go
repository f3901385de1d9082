package kernel

// The rows of the matrix of vectors that [UpdateAndMultiply] takes. The update is a −= v·yᵀ + x·vᵀ.
const (
	UpdateV    = iota // v
	UpdateX           // x
	UpdateY           // y
	Multiplier        // u
	Right             // receives a·u
	Left              // has aᵀ·u added to it
	FusedRows
)

// UpdateAndMultiply gives a matrix a rank-two update and multiplies the result by a vector on both
// sides, in one pass over it. It covers the rows from first up to rows in whole pairs, and the
// columns in whole blocks, rounding outwards. The vectors have the stride of a.
//
// With lower set, a is symmetric and each row ends with the block that holds its diagonal entry.
// Those blocks are left out of Left, so that Right + Left is the product.
func UpdateAndMultiply(a []float64, stride, first, rows, cols int, vectors []float64, lower bool) {
	rows, cols = rows+rows&1, Pad(cols)
	triangle := 0
	if lower {
		cols, triangle = Pad(rows), 1
	}
	reach(a, stride, rows, cols)
	reach(vectors, stride, FusedRows, max(rows, cols))
	updateAndMultiply(a, stride, first&^1, rows, cols, vectors, triangle)
}

func updateAndMultiplyPortable(a []float64, stride, first, rows, cols int, vectors []float64, triangle int) {
	vector := func(which int) []float64 { return vectors[which*stride:][:max(rows, cols)] }
	v, x, y, u, right, left := vector(UpdateV), vector(UpdateX), vector(UpdateY), vector(Multiplier), vector(Right), vector(Left)
	for i := first; i < rows; i += 2 {
		shared, end := cols, cols
		if triangle != 0 {
			shared, end = whole(i), whole(i)+Block
		}
		var sums [2][Block]float64
		var unused [Block]float64
		row0, row1 := a[i*stride:][:end], a[(i+1)*stride:][:end]
		scalars := [...]float64{v[i], x[i], u[i], v[i+1], x[i+1], u[i+1]}
		updatePair(&sums, &scalars, row0[:shared], row1, v, y, u, left)
		updatePair(&sums, &scalars, row0[shared:], row1[shared:], v[shared:], y[shared:], u[shared:], unused[:])
		for r, s := range &sums {
			right[i+r] = total(s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7])
		}
	}
}

func updatePair(sums *[2][Block]float64, scalars *[6]float64, first, second, v, y, u, left []float64) {
	v0, x0, u0, v1, x1, u1 := scalars[0], scalars[1], scalars[2], scalars[3], scalars[4], scalars[5]
	n := len(first)
	second, v, y, u, left = second[:n], v[:n], y[:n], u[:n], left[:n]
	for j, uj := range u {
		upper := first[j] - (float64(v0*y[j]) + float64(x0*v[j]))
		lower := second[j] - (float64(v1*y[j]) + float64(x1*v[j]))
		first[j], second[j], left[j] = upper, lower, left[j]+float64(u0*upper)+float64(u1*lower)
		sums[0][j%Block] += float64(upper * uj)
		sums[1][j%Block] += float64(lower * uj)
	}
}

// A Rotation {c, s} takes a pair (x, y) to (c·x + s·y, c·y − s·x).
type Rotation = [2]float64

// Rotate applies rotation i to rows i and i+1 of a, in order. It covers whole blocks of columns,
// rounding up.
func Rotate(a []float64, stride, cols int, rotations []Rotation) {
	reach(a, stride, len(rotations)+1, Pad(cols))
	rotate(a, stride, Pad(cols), rotations)
}

func rotatePortable(a []float64, stride, cols int, rotations []Rotation) {
	for i, r := range rotations {
		xs, ys := a[i*stride:][:cols], a[(i+1)*stride:][:cols]
		for j, x := range xs {
			y := ys[j]
			xs[j], ys[j] = float64(r[0]*x)+float64(r[1]*y), float64(r[0]*y)-float64(r[1]*x)
		}
	}
}

// A Reflection {τ, p, q} is I − τ·w·wᵀ, where w = (1, p, q).
type Reflection = [3]float64

// Reflect applies reflection i to rows i, i+1 and i+2 of a, in order. It covers whole blocks of
// columns, rounding up.
func Reflect(a []float64, stride, cols int, reflections []Reflection) {
	reach(a, stride, len(reflections)+2, Pad(cols))
	reflectRows(a, stride, Pad(cols), reflections)
}

func reflectRowsPortable(a []float64, stride, cols int, reflections []Reflection) {
	for i, r := range reflections {
		xs, ys, zs := a[i*stride:][:cols], a[(i+1)*stride:][:cols], a[(i+2)*stride:][:cols]
		for j := range xs {
			xs[j], ys[j], zs[j] = Reflected(r[0], r[1], r[2], xs[j], ys[j], zs[j])
		}
	}
}

// Reflected returns the image of (x, y, z) under the [Reflection] {tau, p, q}.
func Reflected(tau, p, q, x, y, z float64) (float64, float64, float64) {
	s := float64(tau * (x + float64(p*y) + float64(q*z)))
	return x - s, y - float64(s*p), z - float64(s*q)
}
