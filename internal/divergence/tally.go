package divergence

// Key names one bin of a [Tally]. Keys are ordered by Major and then Minor.
type Key struct {
	Major, Minor uint64
}

func (k Key) before(other Key) bool {
	return k.Major < other.Major || k.Major == other.Major && k.Minor < other.Minor
}

// Tally is a distribution that stores only its occupied bins. The zero value is empty.
type Tally struct {
	bins  []bin
	total float64
}

type bin struct {
	key  Key
	mass float64
}

// Reset empties the tally and keeps its storage.
func (t *Tally) Reset() { t.bins, t.total = t.bins[:0], 0 }

// Add puts mass in a bin. Keys must come in ascending order, and may repeat.
func (t *Tally) Add(key Key, mass float64) {
	t.total += mass
	if last := len(t.bins) - 1; last >= 0 && t.bins[last].key == key {
		t.bins[last].mass += mass
		return
	}
	t.bins = append(t.bins, bin{key, mass})
}

// JensenShannon is the function [JensenShannon] on the tallies, each scaled to sum to 1.
// An empty tally is at 0 from another and at 1 from all else.
func (t *Tally) JensenShannon(other *Tally) float64 {
	if (t.total == 0) != (other.total == 0) {
		return 1
	}
	var sum terms
	for x, y := t.bins, other.bins; len(x)+len(y) > 0; {
		inX := len(x) > 0 && (len(y) == 0 || !y[0].key.before(x[0].key))
		inY := len(y) > 0 && (len(x) == 0 || !x[0].key.before(y[0].key))
		var p, q float64
		if inX {
			p, x = x[0].mass/t.total, x[1:]
		}
		if inY {
			q, y = y[0].mass/other.total, y[1:]
		}
		sum.add(p, q)
	}
	return sum.bits()
}
