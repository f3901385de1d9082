package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// gen emits one function for one target. It has avo's instructions as methods, in the operand
// order of Go's assembler, and the helpers below, which hide the vector width.
type gen struct {
	*build.Context
	target
	constants map[uint64]operand.Mem
	labels    int
}

type vector = reg.VecVirtual

// vec returns a new register of the target's width.
func (g *gen) vec() vector {
	if g.lanes == 8 {
		return g.ZMM()
	}
	return g.YMM()
}

// pointer loads the address of a slice parameter's first element.
func (g *gen) pointer(name string) reg.Register { return g.Load(g.Param(name).Base(), g.GP64()) }

// length loads the length of a slice parameter.
func (g *gen) length(name string) reg.Register { return g.Load(g.Param(name).Len(), g.GP64()) }

// integer loads an int or pointer parameter.
func (g *gen) integer(name string) reg.Register { return g.Load(g.Param(name), g.GP64()) }

// scalar loads a float64 parameter into every lane.
func (g *gen) scalar(name string) vector {
	parameter, err := g.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return g.broadcast(parameter.Addr)
}

// at addresses float64 number i from base.
func at(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 8 * i} }

// indexed addresses float64 number index + i from base.
func indexed(base, index reg.Register, i int) operand.Mem { return at(base, i).Idx(index, 8) }

// advance moves a pointer on by n float64 values.
func (g *gen) advance(pointer reg.Register, n int) { g.ADDQ(operand.I32(8*n), pointer) }

func (g *gen) load(from operand.Op) vector {
	v := g.vec()
	g.VMOVUPD(from, v)
	return v
}

func (g *gen) store(to operand.Mem, v vector) { g.VMOVUPD(v, to) }

func (g *gen) broadcast(from operand.Op) vector {
	v := g.vec()
	g.VBROADCASTSD(from, v)
	return v
}

// constant returns x in every lane.
func (g *gen) constant(x float64) vector { return g.pattern(math.Float64bits(x)) }

// pattern returns the given bits in every lane.
func (g *gen) pattern(bits uint64) vector {
	if _, ok := g.constants[bits]; !ok {
		g.constants[bits] = g.ConstData(fmt.Sprintf("bits%016x", bits), operand.U64(bits))
	}
	return g.broadcast(g.constants[bits])
}

// zeros returns n registers of zeros.
func (g *gen) zeros(n int) []vector {
	vectors := make([]vector, n)
	for i := range vectors {
		vectors[i] = g.vec()
		g.VXORPD(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

// apply returns "a instruction b" in a new register.
func (g *gen) apply(instruction func(...operand.Op), a vector, b operand.Op) vector {
	v := g.vec()
	instruction(b, a, v)
	return v
}

func (g *gen) add(a vector, b operand.Op) vector { return g.apply(g.VADDPD, a, b) }
func (g *gen) sub(a vector, b operand.Op) vector { return g.apply(g.VSUBPD, a, b) }
func (g *gen) mul(a vector, b operand.Op) vector { return g.apply(g.VMULPD, a, b) }
func (g *gen) div(a vector, b operand.Op) vector { return g.apply(g.VDIVPD, a, b) }

// accumulate adds x to sum in place, as a value carried round a loop must be.
func (g *gen) accumulate(sum vector, x operand.Op) { g.VADDPD(x, sum, sum) }

// A comparison is a predicate of VCMPPD.
type comparison = operand.U8

const (
	equal   comparison = 0x00
	less    comparison = 0x11
	notLess comparison = 0x15 // true of NaN
)

// choose returns yes in the lanes where "a is b" holds, and no in the others.
func (g *gen) choose(a vector, is comparison, b operand.Op, yes, no vector) vector {
	v := g.vec()
	if g.lanes == 8 {
		mask := g.K()
		g.VCMPPD(is, b, a, mask)
		g.VBLENDMPD(yes, no, mask, v)
	} else {
		g.VCMPPD(is, b, a, v)
		g.VBLENDVPD(v, yes, no, v)
	}
	return v
}

// total adds up the lanes of a power of two of vectors, laid end to end, by adding the upper half
// to the lower until one value is left, as package kernel's total does.
func (g *gen) total(parts []vector) reg.Register {
	for len(parts) > 1 {
		half := make([]vector, len(parts)/2)
		for i := range half {
			half[i] = g.add(parts[i], parts[i+len(half)])
		}
		parts = half
	}
	four, two, one := parts[0].AsY(), g.XMM(), g.XMM()
	if g.lanes == 8 {
		upper := g.YMM()
		g.VEXTRACTF64X4(operand.U8(1), parts[0], upper)
		g.VADDPD(upper, four, upper)
		four = upper
	}
	// These two forms of extraction differ in that only the second reaches all 32 registers.
	if g.lanes == 4 {
		g.VEXTRACTF128(operand.U8(1), four, two)
	} else {
		g.VEXTRACTF64X2(operand.U8(1), four, two)
	}
	g.VADDPD(two, four.(reg.Vec).AsX(), two)
	g.VUNPCKHPD(two, two, one)
	g.VADDSD(one, two, one)
	return one
}

// result stores the function's float64 result number i.
func (g *gen) result(i int, x reg.Register) {
	slot, err := g.ReturnIndex(i).Resolve()
	if err != nil {
		panic(err)
	}
	g.VMOVSD(x, slot.Addr)
}

// label returns a name for a jump target that no other has.
func (g *gen) label(purpose string) string {
	g.labels++
	return fmt.Sprintf("%s%d", purpose, g.labels)
}

// loop emits "for i := 0; i < end; i += step { body(i) }".
func (g *gen) loop(end reg.Register, step int, body func(i reg.Register)) {
	i := g.GP64()
	g.XORQ(i, i)
	g.resume(i, end, step, body)
}

// resume emits "for ; i < end; i += step { body(i) }".
func (g *gen) resume(i, end reg.Register, step int, body func(i reg.Register)) {
	top, done := g.label("loop"), g.label("done")
	g.CMPQ(i, end)
	g.JGE(operand.LabelRef(done))
	g.Label(top)
	body(i)
	g.ADDQ(operand.I32(step), i)
	g.CMPQ(i, end)
	g.JLT(operand.LabelRef(top))
	g.Label(done)
}
