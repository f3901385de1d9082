package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	family("sparse",
		kernel{"sparseProduct", "(stream []int32, weights, dst, x []float64)", sparseProduct},
		kernel{"spread", "(stream []int32, next, sets [][4]uint64, gains []int32) int", spread},
		kernel{"chebyshevStep", "(stream []int32, weights []float64, next, current, previous [][8]float64, shift, scale float64, dots *[2][8]float64)", chebyshevStep},
		kernel{"sumSeries", "(first, second *[8]float64, coefficients [][2]float64, terms [][8]float64)", sumSeries},
	)
}

// An entry is the place of a node in the stream of a kernel.Sparse.
type entry struct {
	stream, index reg.Register
	ahead         int
}

// node addresses the node's number.
func (e entry) node() operand.Mem {
	return operand.Mem{Base: e.stream, Disp: 4 * e.ahead}.Idx(e.index, 4)
}

// number returns the node's number, which an address can scale by up to 8.
func (g *gen) number(e entry) reg.Register {
	r := g.GP64()
	g.MOVL(e.node(), r.As32())
	return r
}

// offset returns the node's number times a size in bytes.
func (g *gen) offset(e entry, size int) reg.Register {
	r := g.GP64()
	g.IMUL3L(operand.U8(size), e.node(), r.As32())
	return r
}

// A rowBody emits the work on one row. It calls neighbors once, with the work on one neighbour,
// after which row is no longer valid.
type rowBody func(row entry, neighbors func(visit func(entry)))

// eachRow walks the stream. Rows with a low degree get code without an inner loop, if asked.
func (g *gen) eachRow(unroll bool, startGroup func(degree reg.Register), body rowBody) {
	stream, index, degree, end := g.pointer("stream"), g.GP64(), g.GP64(), g.GP64()
	groups, done := g.label("group"), g.label("done")
	g.XORQ(index, index)
	g.Label(groups)
	g.CMPQ(index, g.length("stream"))
	g.JGE(operand.LabelRef(done))
	g.MOVL(entry{stream, index, 0}.node(), degree.As32())
	g.LEAQ(operand.Mem{Base: degree, Disp: 1}, end)
	g.IMULL(entry{stream, index, 1}.node(), end.As32())
	g.ADDQ(operand.I8(2), index)
	g.ADDQ(index, end)
	startGroup(degree)

	rows := func(step int, neighbors func(visit func(entry))) {
		g.resume(index, end, step, func(reg.Register) { body(entry{stream, index, 0}, neighbors) })
		g.JMP(operand.LabelRef(groups))
	}
	const lowDegrees = 7
	for fixed := 0; unroll && fixed < lowDegrees; fixed++ {
		other := g.label("other")
		g.CMPQ(degree, operand.I8(fixed))
		g.JNE(operand.LabelRef(other))
		rows(fixed+1, func(visit func(entry)) {
			for k := range fixed {
				visit(entry{stream, index, k + 1})
			}
		})
		g.Label(other)
	}
	rows(1, func(visit func(entry)) {
		last := g.GP64()
		g.LEAQ(operand.Mem{Base: index}.Idx(degree, 1), last)
		g.resume(index, last, 1, func(reg.Register) { visit(entry{stream, index, 1}) })
	})
	g.Label(done)
}

// eitherKind emits body twice, and a jump to the weighted or the binary form.
func (g *gen) eitherKind(body func(weighted bool)) {
	binary, done := g.label("binary"), g.label("done")
	g.CMPQ(g.length("weights"), operand.I8(0))
	g.JEQ(operand.LabelRef(binary))
	body(true)
	g.JMP(operand.LabelRef(done))
	g.Label(binary)
	body(false)
	g.Label(done)
}

// sparseProduct is scalar. It gains on Go by unrolling and by checking no bounds.
func sparseProduct(g *gen) {
	dst, x, weights := g.pointer("dst"), g.pointer("x"), g.pointer("weights")
	g.eitherKind(func(weighted bool) {
		g.eachRow(!weighted, func(reg.Register) {}, func(row entry, neighbors func(func(entry))) {
			node, sum := g.number(row), g.zeros(1)[0].AsX()
			neighbors(func(e entry) {
				var term operand.Op = indexed(x, g.number(e), 0)
				if weighted {
					product := g.XMM()
					g.VMOVSD(term, product)
					g.VMULSD(indexed(weights, e.index, e.ahead), product, product)
					term = product
				}
				g.VADDSD(term, sum, sum)
			})
			g.VMOVSD(sum, indexed(dst, node, 0))
		})
	})
}

// spread is the same for both targets, since a set fills one 256-bit register.
func spread(g *gen) {
	const setBytes = 32
	next, sets, gains, total := g.pointer("next"), g.pointer("sets"), g.pointer("gains"), g.GP64()
	gained := g.AllocLocal(setBytes)
	g.XORQ(total, total)
	g.eachRow(true, func(reg.Register) {}, func(row entry, neighbors func(func(entry))) {
		node, offset, own, union := g.number(row), g.offset(row, setBytes), g.YMM(), g.YMM()
		g.VMOVUPD(at(sets, 0).Idx(offset, 1), own)
		g.VMOVUPD(own, union)
		neighbors(func(e entry) { g.VORPD(at(sets, 0).Idx(g.offset(e, setBytes), 1), union, union) })
		g.VMOVUPD(union, at(next, 0).Idx(offset, 1))
		g.VXORPD(own, union, union)
		g.VMOVUPD(union, gained)
		gain, count := g.GP64(), g.GP64()
		g.POPCNTQ(gained, gain)
		for word := 8; word < setBytes; word += 8 {
			g.POPCNTQ(gained.Offset(word), count)
			g.ADDQ(count, gain)
		}
		g.ADDL(gain.As32(), at(gains, 0).Idx(node, 4))
		g.ADDQ(gain, total)
	})
	g.Store(total, g.ReturnIndex(0))
}

func chebyshevStep(g *gen) {
	const rowBytes = 8 * block
	next, current, previous, weights := g.pointer("next"), g.pointer("current"), g.pointer("previous"), g.pointer("weights")
	shift, scale, diagonal := g.scalar("shift"), g.scalar("scale"), g.vec()
	parts := block / g.lanes
	dots := g.zeros(2 * parts)
	part := func(panel, offset reg.Register, k int) operand.Mem { return at(panel, k*g.lanes).Idx(offset, 1) }
	weight := func(e entry) vector { return g.broadcast(indexed(weights, e.index, e.ahead)) }

	step := func(weighted bool) rowBody {
		return func(row entry, neighbors func(func(entry))) {
			if weighted {
				g.VSUBPD(weight(row), shift, diagonal)
			}
			node, own, sums := g.offset(row, rowBytes), make([]vector, parts), make([]vector, parts)
			for k := range sums {
				own[k] = g.load(part(current, node, k))
				sums[k] = g.mul(own[k], diagonal)
			}
			neighbors(func(e entry) {
				other := g.offset(e, rowBytes)
				var w vector
				if weighted {
					w = weight(e)
				}
				for k, sum := range sums {
					if weighted {
						g.accumulate(sum, g.mul(w, part(current, other, k)))
					} else {
						g.accumulate(sum, part(current, other, k))
					}
				}
			})
			for k, sum := range sums {
				y := g.sub(g.mul(sum, scale), part(previous, node, k))
				g.store(part(next, node, k), y)
				g.accumulate(dots[k], g.mul(y, own[k]))
				g.accumulate(dots[parts+k], g.mul(y, y))
			}
		}
	}

	g.eitherKind(func(weighted bool) {
		g.eachRow(!weighted, func(degree reg.Register) {
			if !weighted {
				strength := g.XMM()
				g.VCVTSI2SDQ(degree, shift.AsX(), strength)
				g.VSUBPD(g.broadcast(strength), shift, diagonal)
			}
		}, step(weighted))
	})
	g.storeAll(g.integer("dots"), dots)
}

func sumSeries(g *gen) {
	coefficients, terms, parts := g.pointer("coefficients"), g.pointer("terms"), block/g.lanes
	sums := g.zeros(2 * parts)
	g.loop(g.length("terms"), 1, func(reg.Register) {
		first, second := g.broadcast(at(coefficients, 0)), g.broadcast(at(coefficients, 1))
		for k := range parts {
			term := g.load(at(terms, k*g.lanes))
			g.accumulate(sums[k], g.mul(first, term))
			g.accumulate(sums[parts+k], g.mul(second, term))
		}
		g.advance(coefficients, 2)
		g.advance(terms, block)
	})
	g.storeAll(g.integer("first"), sums[:parts])
	g.storeAll(g.integer("second"), sums[parts:])
}

// storeAll lays vectors end to end from an address.
func (g *gen) storeAll(to reg.Register, vectors []vector) {
	for k, v := range vectors {
		g.store(at(to, k*g.lanes), v)
	}
}
