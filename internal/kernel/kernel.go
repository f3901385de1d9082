// Package kernel holds the vector primitives behind the hot loops.
//
// Each kernel f has a twin in plain Go, fPortable, and a description in the generator under asm/,
// which writes the AVX2 and AVX-512 forms and the function f that picks one at run time. All three
// give the same bits, because a multiplication is never fused with an addition (in Go, an explicit
// float64 conversion forbids it) and sums are taken in an order that ignores the vector width.
//
// The assembly checks no bounds, so each exported function does.
package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . ..

type variant int

// A processor that runs one variant runs those before it.
const (
	portable variant = iota
	avx2
	avx512
)

var active = widest()

func (v variant) String() string {
	return [...]string{"portable", "avx2", "avx512"}[v]
}

// Name is the instruction set in use: "avx512", "avx2" or "portable".
// GODEBUG=cpu.avx512f=off rules out the first, and GODEBUG=cpu.avx2=off the first two.
func Name() string { return active.String() }

// widest returns the best variant that this processor runs. Off x86, every flag is false.
func widest() variant {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2:
		return portable
	case x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VL:
		return avx512
	default:
		return avx2
	}
}
