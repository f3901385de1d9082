package kernel

// These kernels serve the eigenproblem of a diagonal matrix plus one of rank one. The poles are its
// diagonal, all different. A root is given as one of the poles, its origin, and an offset from that,
// which keeps its distance from every pole accurate however close they are.

// PoleSums sets sums[0][j], sums[1][j] and sums[2][j] to Σ weights[i]/δ, /δ² and /δ³, where δ is
// poles[i] less root j, over all poles but the root's origin. There must be whole blocks of roots.
func PoleSums(sums [3][]float64, poles, weights, origins, offsets []float64) {
	n := Pad(len(origins))
	poleSums(sums[0][:n], sums[1][:n], sums[2][:n], poles, weights[:len(poles)], origins[:n], offsets[:n])
}

func poleSumsPortable(first, second, third, poles, weights, origins, offsets []float64) {
	weights = weights[:len(poles)]
	for j, origin := range origins {
		var s1, s2, s3 float64
		offset := offsets[j]
		for i, pole := range poles {
			if pole == origin {
				continue
			}
			inverse := 1 / (pole - origin - offset)
			t1 := float64(weights[i] * inverse)
			t2 := float64(t1 * inverse)
			s1, s2, s3 = s1+t1, s2+t2, s3+float64(t2*inverse)
		}
		first[j], second[j], third[j] = s1, s2, s3
	}
}

// Residues sets dst[i] to Π (root j − at[i]) / Π (poles[j] − at[i]), leaving a factor of zero out of
// the divisor. There is a root for each pole, and at must have whole blocks.
func Residues(dst, at, poles, origins, offsets []float64) {
	n := Pad(len(at))
	residues(dst[:n], at[:n], poles, origins[:len(poles)], offsets[:len(poles)])
}

func residuesPortable(dst, at, poles, origins, offsets []float64) {
	origins, offsets = origins[:len(poles)], offsets[:len(poles)]
	for i, x := range at {
		product := 1.0
		for j, pole := range poles {
			divisor := pole - x
			if pole == x {
				divisor = 1
			}
			product *= (origins[j] - x + offsets[j]) / divisor
		}
		dst[i] = product
	}
}

// DivideByGaps sets dst[i] to x[i] / (poles[i] − root). There must be whole blocks of x.
func DivideByGaps(dst, x, poles []float64, origin, offset float64) {
	n := Pad(len(x))
	divideByGaps(dst[:n], x[:n], poles[:n], origin, offset)
}

func divideByGapsPortable(dst, x, poles []float64, origin, offset float64) {
	dst, poles = dst[:len(x)], poles[:len(x)]
	for i, x := range x {
		dst[i] = x / (poles[i] - origin - offset)
	}
}
