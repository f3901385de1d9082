package kernel

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/runexp/runexp/graph"
)

// randomSparse returns a graph's matrix in both forms. Low nodes get more links than high ones, so
// that every degree from 0 upward occurs.
func randomSparse(rng *rand.Rand, n int, meanDegree float64, weighted bool) (*Sparse, *mat.Dense) {
	var links []graph.Link
	dense := mat.NewDense(n, n, nil)
	for u := range n {
		for v := range u {
			if rng.Float64() < 4*meanDegree*float64((n-u)*(n-v))/float64(n*n*n) {
				weight := 1.0
				if weighted {
					weight = rng.ExpFloat64()
				}
				links = append(links, graph.Link{U: int32(u), V: int32(v), Weight: weight})
				dense.Set(u, v, weight)
				dense.Set(v, u, weight)
			}
		}
	}
	s := new(Sparse)
	s.Set(new(graph.Builder).Build(n, links))
	return s, dense
}

func eachSparseCase(t *testing.T, compute func(rng *rand.Rand, s *Sparse, dense *mat.Dense, n int) []float64) {
	for _, n := range []int{1, 2, 9, 70} {
		for _, meanDegree := range []float64{0, 3, 12} {
			for _, weighted := range []bool{false, true} {
				sameBits(t, func(rng *rand.Rand) []float64 {
					s, dense := randomSparse(rng, n, meanDegree, weighted)
					return compute(rng, s, dense, n)
				})
			}
		}
	}
}

func randomPanel(rng *rand.Rand, n int) []Lanes {
	panel := make([]Lanes, n)
	for i := range panel {
		panel[i] = Lanes(normals(rng, Block))
	}
	return panel
}

func lane(panel []Lanes, k int) []float64 {
	x := make([]float64, len(panel))
	for i := range panel {
		x[i] = panel[i][k]
	}
	return x
}

func TestSparseMultiply(t *testing.T) {
	eachSparseCase(t, func(rng *rand.Rand, s *Sparse, dense *mat.Dense, n int) []float64 {
		x, got := normals(rng, n), normals(rng, n)
		s.Multiply(got, x)
		for i := range got {
			if want := floats.Dot(dense.RawRowView(i), x); !(math.Abs(got[i]-want) < 1e-12) {
				t.Errorf("row %d of %d: got %v, want %v", i, n, got[i], want)
			}
		}
		return got
	})
}

func TestSpread(t *testing.T) {
	eachSparseCase(t, func(rng *rand.Rand, s *Sparse, dense *mat.Dense, n int) []float64 {
		sets, next, gains := make([]Set256, n), make([]Set256, n), slices.Repeat([]int32{7}, n)
		for i := range sets {
			for w := range sets[i] {
				sets[i][w] = rng.Uint64() & rng.Uint64() & rng.Uint64()
			}
		}
		total := s.Spread(next, sets, gains)
		for i, want := range sets {
			gain := 0
			for w := range want {
				for j, entry := range dense.RawRowView(i) {
					if entry > 0 {
						want[w] |= sets[j][w]
					}
				}
				gain += bits.OnesCount64(want[w]) - bits.OnesCount64(sets[i][w])
			}
			if total -= gain; next[i] != want || int(gains[i]) != 7+gain {
				t.Errorf("%v, node %d of %d: got %x and %d, want %x and %d", active, i, n, next[i], gains[i], want, 7+gain)
			}
		}
		if total != 0 {
			t.Errorf("%v, %d nodes: the total is off by %d", active, n, total)
		}
		return nil
	})
}

func TestChebyshevStep(t *testing.T) {
	const shift, scale = 4.7, 0.3
	eachSparseCase(t, func(rng *rand.Rand, s *Sparse, dense *mat.Dense, n int) (all []float64) {
		current, previous, dots := randomPanel(rng, n), randomPanel(rng, n), [2]Lanes(randomPanel(rng, 2))
		next := slices.Clone(previous)
		s.ChebyshevStep(next, current, next, shift, scale, &dots)
		for k := range Block {
			x, want := lane(current, k), lane(previous, k)
			for i := range want {
				row := dense.RawRowView(i)
				want[i] = scale*((shift-floats.Sum(row))*x[i]+floats.Dot(row, x)) - want[i]
			}
			want = append(want, floats.Dot(want, x), floats.Dot(want, want))
			got := append(lane(next, k), dots[0][k], dots[1][k])
			if !floats.EqualApprox(got, want, 1e-12) {
				t.Errorf("%v, lane %d of %d nodes: got %v, want %v", active, k, n, got, want)
			}
			all = append(all, got...)
		}
		return all
	})
}

func TestSumSeries(t *testing.T) {
	for n := range 12 {
		sameBits(t, func(rng *rand.Rand) []float64 {
			terms, sums, flat := randomPanel(rng, n), [2]Lanes(randomPanel(rng, 2)), normals(rng, 2*n)
			coefficients := make([][2]float64, n)
			for k := range coefficients {
				coefficients[k] = [2]float64{flat[k], flat[n+k]}
			}
			SumSeries(&sums[0], &sums[1], coefficients, terms)
			for j := range sums {
				for k, got := range sums[j] {
					if want := floats.Dot(flat[j*n:][:n], lane(terms, k)); !(math.Abs(got-want) < 1e-13) {
						t.Errorf("%v, %d terms: got %v, want %v", active, n, got, want)
					}
				}
			}
			return append(sums[0][:], sums[1][:]...)
		})
	}
}

func BenchmarkChebyshevStep(b *testing.B) {
	const n = 148
	rng := rand.New(rand.NewPCG(1, 2))
	s, _ := randomSparse(rng, n, 3, false)
	current, next := randomPanel(rng, n), randomPanel(rng, n)
	var dots [2]Lanes
	benchmarkVariants(b, func() { s.ChebyshevStep(next, current, next, 5, 0.2, &dots) })
}

func BenchmarkSpread(b *testing.B) {
	const n = 148
	s, _ := randomSparse(rand.New(rand.NewPCG(1, 2)), n, 3, false)
	sets, next, gains := make([]Set256, n), make([]Set256, n), make([]int32, n)
	benchmarkVariants(b, func() { s.Spread(next, sets, gains) })
}
