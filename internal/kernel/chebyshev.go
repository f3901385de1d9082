package kernel

// Lanes is one row of a panel: a node's entries in Block vectors that are worked on side by side.
type Lanes = [Block]float64

// ChebyshevStep sets the panel next to scale·(shift·I − L)·current − previous, where L is the
// Laplacian. In each lane it sets dots[0] to next·current and dots[1] to next·next.
// Next may be previous, but not current.
func (s *Sparse) ChebyshevStep(next, current, previous []Lanes, shift, scale float64, dots *[2]Lanes) {
	next, current, previous = next[:s.nodes], current[:s.nodes], previous[:s.nodes]
	chebyshevStep(s.stream, s.weights, next, current, previous, shift, scale, dots)
}

func chebyshevStepPortable(stream []int32, weights []float64, next, current, previous []Lanes, shift, scale float64, dots *[2]Lanes) {
	*dots = [2]Lanes{}
	for at, end, stride := 0, 0, 0; end < len(stream); {
		at, end, stride = group(stream, end)
		diagonal := shift - float64(stride-1)
		for ; at < end; at += stride {
			node := stream[at]
			if len(weights) > 0 {
				diagonal = shift - weights[at]
			}
			x := &current[node]
			s0, s1, s2, s3 := float64(diagonal*x[0]), float64(diagonal*x[1]), float64(diagonal*x[2]), float64(diagonal*x[3])
			s4, s5, s6, s7 := float64(diagonal*x[4]), float64(diagonal*x[5]), float64(diagonal*x[6]), float64(diagonal*x[7])
			if len(weights) == 0 {
				for _, other := range stream[at+1 : at+stride] {
					y := &current[other]
					s0, s1, s2, s3 = s0+y[0], s1+y[1], s2+y[2], s3+y[3]
					s4, s5, s6, s7 = s4+y[4], s5+y[5], s6+y[6], s7+y[7]
				}
			} else {
				for k := at + 1; k < at+stride; k++ {
					w, y := weights[k], &current[stream[k]]
					s0, s1, s2, s3 = s0+float64(w*y[0]), s1+float64(w*y[1]), s2+float64(w*y[2]), s3+float64(w*y[3])
					s4, s5, s6, s7 = s4+float64(w*y[4]), s5+float64(w*y[5]), s6+float64(w*y[6]), s7+float64(w*y[7])
				}
			}
			before, after := &previous[node], &next[node]
			finish := func(lane int, sum float64) {
				y := float64(scale*sum) - before[lane]
				after[lane] = y
				dots[0][lane] += float64(y * x[lane])
				dots[1][lane] += float64(y * y)
			}
			finish(0, s0)
			finish(1, s1)
			finish(2, s2)
			finish(3, s3)
			finish(4, s4)
			finish(5, s5)
			finish(6, s6)
			finish(7, s7)
		}
	}
}

// SumSeries sets first to Σ coefficients[k][0]·terms[k] over the length of terms, in each lane, and
// second likewise from coefficients[k][1].
func SumSeries(first, second *Lanes, coefficients [][2]float64, terms []Lanes) {
	sumSeries(first, second, coefficients[:len(terms)], terms)
}

func sumSeriesPortable(first, second *Lanes, coefficients [][2]float64, terms []Lanes) {
	coefficients = coefficients[:len(terms)]
	for j, sum := range [...]*Lanes{first, second} {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for k := range terms {
			c, x := coefficients[k][j], &terms[k]
			s0, s1, s2, s3 = s0+float64(c*x[0]), s1+float64(c*x[1]), s2+float64(c*x[2]), s3+float64(c*x[3])
			s4, s5, s6, s7 = s4+float64(c*x[4]), s5+float64(c*x[5]), s6+float64(c*x[6]), s7+float64(c*x[7])
		}
		*sum = Lanes{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}
