package stats

import "slices"

// Family is a set of tests that are corrected together. Add every result before the first Adjust.
type Family struct {
	correction string
	p          []float64
	adjusted   []float64 // beside p, once that is sorted
	nulls      []Null    // under the max correction, one for each set of permutations
	sealed     bool
}

// NewFamily returns an empty family under one of the corrections.
func NewFamily(correction string) *Family { return &Family{correction: correction} }

// Add puts a result's levels into the family, but for the flat ones.
func (f *Family) Add(r *Result) {
	for _, level := range r.Levels {
		if !level.Flat {
			f.p = append(f.p, level.P)
		}
	}
	if r.Null.Maxima == nil {
		return
	}
	if known := f.nullOf(r); known != nil {
		for i, score := range r.Null.Maxima {
			known.Maxima[i] = max(known.Maxima[i], score)
		}
		return
	}
	null := r.Null
	null.Maxima = slices.Clone(null.Maxima)
	f.nulls = append(f.nulls, null)
}

func (f *Family) nullOf(r *Result) *Null {
	for i := range f.nulls {
		if f.nulls[i].Identity == r.Null.Identity {
			return &f.nulls[i]
		}
	}
	return nil
}

// Size returns the number of tests in the family.
func (f *Family) Size() int { return len(f.p) }

// Parts returns how many different sets of permutations the max correction met. A maximum can only
// be taken within one, so the parts share alpha by Bonferroni's rule.
func (f *Family) Parts() int { return len(f.nulls) }

// AdjustLevel returns the adjusted p-value of one of r's levels. A flat level keeps its own.
func (f *Family) AdjustLevel(r *Result, level Level) float64 {
	if level.Flat {
		return level.P
	}
	return f.Adjust(r, level.Evidence)
}

// Adjust returns the adjusted p-value for the evidence at a level of r that is not flat. Evidence
// from a resample is judged against the family as it was observed.
func (f *Family) Adjust(r *Result, evidence float64) float64 {
	if !f.sealed {
		f.seal()
	}
	n := len(f.p)
	switch f.correction {
	case Max:
		null := f.nullOf(r)
		below, _ := slices.BinarySearch(null.Maxima, evidence)
		return min(1, float64(len(f.nulls))*null.p(len(null.Maxima)-below))
	case Bonferroni:
		return min(1, float64(n)*evidence)
	case Holm:
		rank, _ := slices.BinarySearch(f.p, evidence)
		return f.holm(rank, evidence)
	case FDR:
		rank, _ := slices.BinarySearch(f.p, evidence)
		return f.fdr(min(rank, n-1), rank, evidence)
	}
	return evidence
}

// holm adjusts a p-value that has rank others below it.
func (f *Family) holm(rank int, p float64) float64 {
	adjusted := min(1, float64(max(1, len(f.p)-rank))*p)
	if rank > 0 {
		return max(adjusted, f.adjusted[rank-1])
	}
	return adjusted
}

// fdr adjusts a p-value that has rank others below it, by Benjamini and Hochberg's rule, to no more
// than the adjusted value at index next.
func (f *Family) fdr(rank, next int, p float64) float64 {
	adjusted := min(1, p*float64(len(f.p))/float64(rank+1))
	if next < len(f.p) {
		return min(adjusted, f.adjusted[next])
	}
	return adjusted
}

func (f *Family) seal() {
	f.sealed = true
	for _, null := range f.nulls {
		slices.Sort(null.Maxima)
	}
	slices.Sort(f.p)
	f.adjusted = make([]float64, len(f.p))
	switch f.correction {
	case Holm:
		for rank, p := range f.p {
			f.adjusted[rank] = f.holm(rank, p)
		}
	case FDR:
		for rank, p := range slices.Backward(f.p) {
			f.adjusted[rank] = f.fdr(rank, rank+1, p)
		}
	}
}
