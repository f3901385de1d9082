package divergence

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func TestKnownValues(t *testing.T) {
	const tiny = 0x1p-40
	for _, c := range []struct {
		p, q []float64
		want float64
	}{
		{nil, nil, 0},
		{[]float64{0.3, 0, 0.7}, []float64{0.3, 0, 0.7, 0}, 0},
		{[]float64{1}, []float64{0, 1}, 1},
		{[]float64{1, 5e-324}, []float64{5e-324, 1}, 1},
		{[]float64{0.5, 0.5}, []float64{0, 0.5, 0.5}, 0.5},
		{[]float64{0.5 + tiny, 0.5 - tiny}, []float64{0.5 - tiny, 0.5 + tiny}, 2 * tiny * tiny / math.Ln2},
	} {
		if got := JensenShannon(c.p, c.q); !(math.Abs(got-c.want) <= 1e-15*c.want) {
			t.Errorf("%v against %v: got %v, want %v", c.p, c.q, got, c.want)
		}
	}
}

func TestSlicesAndTalliesMatchGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var tallies [2]Tally
	for range 500 {
		var shares [2][]float64
		bins := 1 + rng.IntN(200)
		for side := range shares {
			shares[side] = make([]float64, bins)
			tallies[side].Reset()
			for i := range bins {
				for range rng.IntN(6) + max(0, 1-i) {
					shares[side][i]++
					tallies[side].Add(Key{uint64(i / 4), uint64(i % 4)}, 1)
				}
			}
			floats.Scale(1/floats.Sum(shares[side]), shares[side])
		}
		p, q := shares[0], shares[1]
		want := stat.JensenShannon(p, q) / math.Ln2
		for _, got := range []float64{JensenShannon(p, q), JensenShannon(q, p), tallies[0].JensenShannon(&tallies[1])} {
			if !(math.Abs(got-want) < 1e-14) {
				t.Fatalf("%v against %v: got %v, want %v", p, q, got, want)
			}
		}
	}
}

func TestEmptyTallies(t *testing.T) {
	var empty, one Tally
	one.Add(Key{}, 3)
	if same, apart := empty.JensenShannon(&empty), one.JensenShannon(&empty); same != 0 || apart != 1 {
		t.Errorf("got %v between empty tallies and %v from another, want 0 and 1", same, apart)
	}
}
