// Package radix sorts numbers by their bits, several times faster than by comparing them.
package radix

import (
	"math"
	"math/bits"

	"github.com/runexp/runexp/internal/buffer"
)

// Sorter holds scratch space. The zero value is ready to use.
type Sorter struct {
	spare, patterns []uint64
	ends            []int // a stack, with one run of buckets for each level of the recursion
}

// Uint64s sorts keys in ascending order.
func (s *Sorter) Uint64s(keys []uint64) {
	s.spare = buffer.Sized(s.spare, len(keys))
	s.roughly(keys)
	for i := 1; i < len(keys); i++ {
		key, j := keys[i], i
		for ; j > 0 && keys[j-1] > key; j-- {
			keys[j] = keys[j-1]
		}
		keys[j] = key
	}
}

// Magnitudes replaces values with their absolute values in ascending order.
func (s *Sorter) Magnitudes(values []float64) {
	s.patterns = buffer.Sized(s.patterns, len(values))
	for i, value := range values {
		s.patterns[i] = math.Float64bits(math.Abs(value))
	}
	s.Uint64s(s.patterns)
	for i, pattern := range s.patterns {
		values[i] = math.Float64frombits(pattern)
	}
}

const (
	fewKeys    = 16 // are left to insertion sort
	widestPass = 14 // bits, so that the buckets' counters stay in cache
)

// roughly deals keys into equal buckets between the least and the greatest, and then each crowded
// bucket likewise, until no key is more than fewKeys from its place.
func (s *Sorter) roughly(keys []uint64) {
	if len(keys) <= fewKeys {
		return
	}
	least, greatest := keys[0], keys[0]
	for _, key := range keys {
		least, greatest = min(least, key), max(greatest, key)
	}
	if least == greatest {
		return
	}
	shift := uint(max(0, bits.Len64(greatest-least)-min(widestPass, bits.Len(uint(len(keys)))))) & 63
	below := len(s.ends)
	s.ends = append(s.ends, make([]int, (greatest-least)>>shift+1)...)
	ends, spare := s.ends[below:], s.spare[:len(keys)]
	for _, key := range keys {
		ends[(key-least)>>shift]++
	}
	start := 0
	for i, count := range ends {
		ends[i], start = start, start+count
	}
	for _, key := range keys {
		bucket := (key - least) >> shift
		spare[ends[bucket]] = key
		ends[bucket]++
	}
	copy(keys, spare)
	start = 0
	for _, end := range ends {
		if end-start > fewKeys {
			s.roughly(keys[start:end])
		}
		start = end
	}
	s.ends = s.ends[:below]
}
