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
// sides, in one pass over it. It covers an even number of rows and whole blocks of columns, rounding
// up. The vectors have the stride of a.
//
// With lower set, a is symmetric and each row ends with the block that holds its diagonal entry.
// Those blocks are left out of Left, so that Right + Left is the product.
func UpdateAndMultiply(a []float64, stride, rows, cols int, vectors []float64, lower bool) {
	rows, cols = rows+rows&1, Pad(cols)
	triangle := 0
	if lower {
		cols, triangle = Pad(rows), 1
	}
	reach(a, stride, rows, cols)
	reach(vectors, stride, FusedRows, max(rows, cols))
	updateAndMultiply(a, stride, rows, cols, vectors, triangle)
}

func updateAndMultiplyPortable(a []float64, stride, rows, cols int, vectors []float64, triangle int) {
	vector := func(which int) []float64 { return vectors[which*stride:][:max(rows, cols)] }
	v, x, y, u, right, left := vector(UpdateV), vector(UpdateX), vector(UpdateY), vector(Multiplier), vector(Right), vector(Left)
	for i := range rows {
		shared, end := cols, cols
		if triangle != 0 {
			shared, end = whole(i), whole(i)+Block
		}
		row := a[i*stride:][:end]
		updateRow(row[:shared], v, y, left, v[i], x[i], u[i])
		for j := shared; j < end; j++ {
			row[j] -= float64(v[i]*y[j]) + float64(x[i]*v[j])
		}
		right[i] = dotPortable(row, u)
	}
}

func updateRow(row, v, y, left []float64, vi, xi, ui float64) {
	v, y, left = v[:len(row)], y[:len(row)], left[:len(row)]
	for j := 0; j < len(row)-1; j += 2 {
		first := row[j] - (float64(vi*y[j]) + float64(xi*v[j]))
		second := row[j+1] - (float64(vi*y[j+1]) + float64(xi*v[j+1]))
		row[j], row[j+1] = first, second
		left[j] += float64(ui * first)
		left[j+1] += float64(ui * second)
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
