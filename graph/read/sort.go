package read

import (
	"math/bits"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// sortEntries orders entries by their lower and then their higher end, in their storage or in new.
// It is a radix sort that deals them out by the top digit first, so that each pile is small enough
// to take its other digits within the processor's cache.
func sortEntries(entries []graph.Link, nodes int) []graph.Link {
	sorted := true
	for i := 1; i < len(entries) && sorted; i++ {
		sorted = pairKey(entries[i-1]) <= pairKey(entries[i])
	}
	if sorted {
		return entries
	}
	nodeBits := uint(bits.Len(uint(nodes - 1)))
	lowBits := 2 * nodeBits
	piles, spare := entries, buffer.Empty[graph.Link](len(entries))[:len(entries)]
	ends := [1 << digitBits]int32{int32(len(entries))}
	if len(entries) > cachedEntries && lowBits > digitBits {
		lowBits -= digitBits
		piles, spare = spare, piles
		ends = deal(spare, piles, nodeBits, lowBits)
	}
	start := int32(0)
	for _, end := range ends {
		if end <= start {
			continue
		}
		from, to := piles[start:end], spare[start:end]
		for shift := uint(0); shift < lowBits; shift += digitBits {
			deal(from, to, nodeBits, shift)
			from, to = to, from
		}
		start = end
	}
	if passes := (lowBits + digitBits - 1) / digitBits; passes%2 == 1 {
		return spare
	}
	return piles
}

const (
	digitBits     = 9
	cachedEntries = 1 << 15
)

// deal copies entries in the order of one digit of their ends, and returns where each pile ends.
func deal(from, to []graph.Link, nodeBits, shift uint) (next [1 << digitBits]int32) {
	digit := func(e *graph.Link) uint64 {
		return (uint64(min(e.U, e.V))<<(nodeBits&63) | uint64(max(e.U, e.V))) >> (shift & 63) % (1 << digitBits)
	}
	for i := range from {
		next[digit(&from[i])]++
	}
	start := int32(0)
	for d := range next {
		next[d], start = start, start+next[d]
	}
	for i := range from {
		at := &next[digit(&from[i])]
		to[*at] = from[i]
		*at++
	}
	return next
}
