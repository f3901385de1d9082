package metrics

import "github.com/runexp/runexp/internal/divergence"

// Most metrics sum up each graph in a signature, and compare the two in one of these ways.

// compareTallies returns the Jensen-Shannon divergence between the two graphs' tallies.
func compareTallies(f *Feature[struct{}, divergence.Tally], a, b *Prepared) (float64, error) {
	x, y, err := f.Pair(a, b)
	if err != nil {
		return 0, err
	}
	return x.JensenShannon(y), nil
}

// compareVectors returns the Euclidean distance between the two graphs' vectors.
func compareVectors[K comparable](f *Feature[K, []float64], a, b *Prepared, key K) (float64, error) {
	x, y, err := f.PairFor(a, b, key)
	if err != nil {
		return 0, err
	}
	return minkowski(*x, *y, 2), nil
}

// compareShares returns the Jensen-Shannon divergence between the two graphs' distributions.
func compareShares[K comparable](f *Feature[K, []float64], a, b *Prepared, key K) (float64, error) {
	x, y, err := f.PairFor(a, b, key)
	if err != nil {
		return 0, err
	}
	return divergence.JensenShannon(*x, *y), nil
}
