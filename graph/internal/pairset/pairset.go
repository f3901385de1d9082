// Package pairset tells in constant time whether two nodes of a changing graph are linked.
package pairset

import "github.com/runexp/runexp/internal/buffer"

// Set has a bit for each pair of nodes, or is empty where that would outweigh the graph. The caller
// must then search its links, of which each node has few.
type Set []uint64

// Reset clears s for a graph of the given size, reusing its storage.
func (s *Set) Reset(nodes, links int) {
	const bitsPerItem = 512 // for each node and link
	*s = (*s)[:0]
	if bits := nodes * (nodes + 1) / 2; bits <= bitsPerItem*(nodes+links) {
		*s = buffer.Zeroed(*s, (bits+63)/64)
	}
}

// Has reports whether a pair is in s, which must not be empty.
func (s Set) Has(u, v int32) bool {
	bit := place(u, v)
	return s[bit/64]>>(bit%64)&1 != 0
}

// Flip adds a pair or takes it out. It does nothing to an empty set.
func (s Set) Flip(u, v int32) {
	if len(s) > 0 {
		bit := place(u, v)
		s[bit/64] ^= 1 << (bit % 64)
	}
}

// place numbers the pairs as one triangle of a matrix. Here min and max would compile to branches,
// which random pairs mispredict half the time.
func place(u, v int32) uint {
	gap := (u - v) & ((u - v) >> 31) // u-v if that is negative, else 0
	low, high := uint(v+gap), uint(u-gap)
	return high*(high+1)/2 + low
}
