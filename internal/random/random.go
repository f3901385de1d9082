// Package random derives random streams from names, so that a draw depends on what it is for
// and never on the order in which work is done.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Stream identifies one sequence of random numbers.
type Stream struct {
	hi, lo uint64
}

// Named returns the stream that belongs to an experiment's seed and a path of names.
func Named(seed int, names ...string) Stream {
	text := binary.BigEndian.AppendUint64(nil, uint64(seed))
	for _, name := range names {
		text = binary.BigEndian.AppendUint32(text, uint32(len(name)))
		text = append(text, name...)
	}
	return hashed(text)
}

// Child returns the n-th stream below s. It does not allocate.
func (s Stream) Child(n int) Stream {
	var text [24]byte
	binary.BigEndian.PutUint64(text[0:], s.hi)
	binary.BigEndian.PutUint64(text[8:], s.lo)
	binary.BigEndian.PutUint64(text[16:], uint64(n))
	return hashed(text[:])
}

// Rand returns a new generator at the start of the stream.
func (s Stream) Rand() *rand.Rand {
	return rand.New(rand.NewPCG(s.hi, s.lo))
}

// Rewind moves an existing source to the start of the stream.
func (s Stream) Rewind(source *rand.PCG) {
	source.Seed(s.hi, s.lo)
}

func hashed(text []byte) Stream {
	sum := sha256.Sum256(text)
	return Stream{binary.BigEndian.Uint64(sum[0:]), binary.BigEndian.Uint64(sum[8:])}
}
