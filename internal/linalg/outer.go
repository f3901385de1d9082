package linalg

import (
	"cmp"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// An Operator is a square matrix known by its products.
type Operator interface {
	// Size returns the number of rows, and about how many entries a product reads.
	Size() (rows, entries int)

	// Multiply sets dst to the matrix times x, which is another slice.
	Multiply(dst, x []float64)
}

// OuterEigenvalues appends to dst the k eigenvalues of largest modulus, all whose modulus is within
// the fraction tie of theirs, and maybe more. Repeats are included, and conjugates are exact.
// It reports false where [Eigenvalues] is the better way: for a small or dense matrix, or after
// spending about half of that function's time without being sure.
//
// It builds a partial Schur form in rounds. Each runs Arnoldi's method on a power of the matrix, which
// spreads out close moduli, with the vectors found so far projected away. A round sees one copy of a
// repeated eigenvalue, so the search ends only when powers of what is left are seen to die out.
func OuterEigenvalues(dst []complex128, op Operator, k int, tie float64) ([]complex128, bool) {
	rows, entries := op.Size()
	budget := float64(rows) * float64(rows) * float64(rows) / 3
	const leastProducts = 20 * arnoldiSteps // few searches take less
	if rows < 3*arnoldiSteps || k > rows/4 || budget < leastProducts*float64(entries) {
		return dst, false
	}
	s := outerSolvers.Get()
	defer outerSolvers.Put(s)
	s.reset(op, budget)
	defer func() { s.op = nil }()
	for {
		s.measureRadius()
		if len(s.values) >= k && s.diesOut(s.modulus(k)*(1-tie)) {
			return append(dst, s.values...), true
		}
		if !(s.radius > 0) || s.budget < float64(arnoldiSteps*powers[s.rung]*entries) {
			return dst, false
		}
		s.round()
	}
}

// powers are prime, since a graph's eigenvalues can differ by a root of unity, which a multiple of
// its order would merge.
var powers = [...]int{5, 19, 53, 149, 401, 1103}

var outerSolvers buffer.Pool[outerSolver]

type outerSolver struct {
	op      Operator
	entries int
	budget  float64 // entries that may still be read
	random  rand.PCG

	schur  basis        // each leading part spans an invariant subspace, unless it splits a conjugate pair
	values []complex128 // one for each of those vectors
	moduli []float64    // of the values
	radius float64      // roughly the largest modulus that is left

	// A Schur vector's error passes to later ones, magnified by its growth between projections. So the
	// tolerance widens with each round, and a round that gains nothing makes projections more frequent.
	tolerance, maxGrowth float64
	rung                 int // of the power in use

	arnoldi        arnoldi
	x, y           []float64
	growth, sorted []float64
}

func (s *outerSolver) reset(op Operator, budget float64) {
	rows, entries := op.Size()
	s.op, s.entries, s.budget, s.values = op, entries, budget, s.values[:0]
	s.tolerance, s.maxGrowth, s.rung = 1e-11, 1e3, 0
	s.random.Seed(1, 2)
	s.schur.reset(rows)
	s.x, s.y, s.moduli = buffer.Sized(s.x, rows), buffer.Sized(s.y, rows), s.moduli[:0]
}

// round adds the eigenvalues that one run of Arnoldi's method finds, from the largest down, and adapts
// the next round to what stopped it.
func (s *outerSolver) round() {
	const flat = 1.3 // a fall in the estimates so slight that a higher power finds more for the same work
	a := &s.arnoldi
	s.draw(s.x)
	estimates := a.run(s.x, func(x []float64) { s.raise(x, powers[s.rung], s.radius) })
	s.budget -= float64((len(s.x)/4 + arnoldiSteps) * arnoldiSteps * arnoldiSteps)
	slices.SortFunc(estimates, func(x, y complex128) int { return cmp.Compare(cmplx.Abs(y), cmplx.Abs(x)) })
	before := len(s.values)
	for _, z := range estimates {
		if imag(z) < 0 {
			continue
		}
		if !a.eigenvector(s.x, s.y, z) {
			if len(s.values) == before || cmplx.Abs(z) < flat*cmplx.Abs(estimates[len(estimates)*3/4]) {
				s.climb()
			}
			break
		}
		if !s.lock(imag(z) != 0) {
			if len(s.values) == before {
				if s.maxGrowth /= 100; s.maxGrowth < 1 {
					s.climb() // projections were not to blame, so this power may merge eigenvalues
				}
			}
			break
		}
	}
	s.tolerance = min(6*s.tolerance, 1e-8)
}

func (s *outerSolver) climb() { s.rung = min(s.rung+1, len(powers)-1) }

// lock adds s.x to the Schur vectors, and s.y too for a conjugate pair, if the span stays invariant.
// The values that it adds are therefore exact for a matrix very near the operator.
func (s *outerSolver) lock(pair bool) bool {
	first := s.schur.count
	s.schur.extend(s.x, nil)
	if pair {
		s.schur.extend(s.y, nil)
	}
	var entries [4]float64
	block := Matrix{Rows: 2, Cols: 2, Stride: 2, Data: entries[:]}
	for i := first; i < s.schur.count; i++ {
		s.op.Multiply(s.x, s.schur.vector(i))
		for j := first; j < s.schur.count; j++ {
			block.Row(j - first)[i-first] = kernel.Dot(s.schur.vector(j), s.x)
		}
		s.purge(s.x, s.schur.count)
		if !(norm(s.x) <= s.tolerance*s.radius) {
			s.schur.count = first
			return false
		}
	}
	found := shiftPair{complex(entries[0], 0)}
	if pair {
		found = cornerEigenvalues(&block, 1)
	}
	for _, z := range found[:s.schur.count-first] {
		s.values, s.moduli = append(s.values, z), append(s.moduli, cmplx.Abs(z))
	}
	return true
}

// raise multiplies x by a power of the matrix over scale, with the Schur vectors projected away.
// Projecting costs far more than a product, so each vector's turn comes only when its part of x may
// have outgrown the rest. Once the budget is spent it spoils x, so that every later test fails.
func (s *outerSolver) raise(x []float64, power int, scale float64) {
	if s.budget < 0 {
		x[0] = math.NaN()
		return
	}
	s.growth = buffer.Sized(s.growth, len(s.moduli))
	for i := range s.growth {
		s.growth[i] = 1
	}
	for left := power - 1; left >= 0; left-- {
		s.op.Multiply(s.y, x)
		kernel.Scale(x, 1/scale, s.y)
		due := 0
		for i, modulus := range s.moduli {
			if s.growth[i] *= modulus / s.radius; s.growth[i] > s.maxGrowth || left == 0 {
				due = i + 1
			}
		}
		s.purge(x, due)
		for i := range due {
			s.growth[i] = 1
		}
	}
	s.budget -= float64(power * s.entries)
}

func (s *outerSolver) purge(x []float64, count int) {
	s.schur.remove(x, count, nil)
	s.budget -= float64(count * len(x) / 2)
}

// measureRadius sets the radius from the growth of a random vector.
func (s *outerSolver) measureRadius() {
	const warmUp, halvings = 16, 4
	s.draw(s.x)
	s.radius = 1 // any will do, since single products are always projected
	growth := 1.0
	for step := range warmUp + 1<<halvings {
		s.raise(s.x, 1, norm(s.x))
		if step >= warmUp {
			growth *= norm(s.x)
		}
	}
	for range halvings {
		growth = math.Sqrt(growth)
	}
	s.radius = growth
}

// diesOut reports whether all the eigenvalues that are left have a modulus below the bound. If one did
// not, a random vector could shrink this far only by starting with next to nothing of its eigenvector:
// a chance of about one in 10⁹.
func (s *outerSolver) diesOut(bound float64) bool {
	const vanished, grown = 1e-9, 1e6
	s.draw(s.x)
	for range arnoldiSteps {
		s.raise(s.x, powers[s.rung], bound)
		if size := norm(s.x); size < vanished || !(size < grown) {
			return size < vanished
		}
	}
	return false
}

// modulus returns the k-th largest among the values.
func (s *outerSolver) modulus(k int) float64 {
	s.sorted = append(s.sorted[:0], s.moduli...)
	slices.Sort(s.sorted)
	return s.sorted[len(s.sorted)-k]
}

// draw fills x with numbers from −1 to 1, and projects the Schur vectors away.
func (s *outerSolver) draw(x []float64) {
	for i := range x {
		x[i] = float64(int64(s.random.Uint64())) * 0x1p-63
	}
	s.purge(x, s.schur.count)
}
