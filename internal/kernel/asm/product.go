package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	family("product",
		kernel{"addProduct", "(c []float64, stride int, alpha float64, a []float64, down, across int, b []float64, depth, cols int)", addProduct},
		kernel{"transpose", "(dst []float64, dstStride int, src []float64, srcStride, rows, cols int)", transpose},
	)
}

// byteCount loads an int parameter that counts float64 values, as a number of bytes.
func (g *gen) byteCount(name string) reg.Register {
	count := g.integer(name)
	g.SHLQ(operand.U8(3), count)
	return count
}

// clone returns a new register with the value of an integer one.
func (g *gen) clone(r reg.Register) reg.Register {
	c := g.GP64()
	g.MOVQ(r, c)
	return c
}

// fourRows returns a function that addresses float64 number j in row i < 4 of a matrix whose stride
// is the named parameter.
func (g *gen) fourRows(stride string) func(base reg.Register, i, j int) operand.Mem {
	one, three := g.byteCount(stride), g.GP64()
	g.LEAQ(operand.Mem{Base: one}.Idx(one, 2), three)
	return func(base reg.Register, i, j int) operand.Mem {
		first := at(base, j)
		return [...]operand.Mem{first, first.Idx(one, 1), first.Idx(one, 2), first.Idx(three, 1)}[i]
	}
}

// addProduct keeps four rows of two vectors in registers, which is one panel or two.
func addProduct(g *gen) {
	c, b := g.pointer("c"), g.pointer("b")
	inC, inA := g.fourRows("stride"), g.fourRows("down")
	across, left, panelSize := g.byteCount("across"), g.integer("cols"), g.byteCount("depth")
	g.SHLQ(operand.U8(3), panelSize)
	alpha := g.scalar("alpha")
	for width := 2 * g.lanes; width >= block; width /= 2 {
		tile, term, done := g.label("tile"), g.label("term"), g.label("done")
		g.Label(tile)
		g.CMPQ(left, operand.I32(width))
		g.JLT(operand.LabelRef(done))

		a, depth, perRow := g.pointer("a"), g.integer("depth"), width/g.lanes
		sums := g.zeros(4 * perRow)
		g.Label(term)
		factors := make([]vector, perRow)
		for j := range factors {
			if j*g.lanes < block {
				factors[j] = g.load(at(b, j*g.lanes))
			} else {
				factors[j] = g.load(at(b, 0).Idx(panelSize, 1))
			}
		}
		for i := range 4 {
			x := g.broadcast(inA(a, i, 0))
			for j, factor := range factors {
				g.accumulate(sums[i*perRow+j], g.mul(x, factor))
			}
		}
		g.ADDQ(across, a)
		g.advance(b, block)
		g.DECQ(depth)
		g.JNZ(operand.LabelRef(term))

		for k, sum := range sums {
			entry := inC(c, k/perRow, k%perRow*g.lanes)
			g.store(entry, g.add(g.mul(alpha, sum), entry))
		}
		if width > block {
			g.ADDQ(panelSize, b)
		}
		g.advance(c, width)
		g.SUBQ(operand.I32(width), left)
		g.JMP(operand.LabelRef(tile))
		g.Label(done)
	}
}

// transpose moves 4 × 4 tiles on every target: it waits for memory, not for shuffles.
func transpose(g *gen) {
	dst, src, cols := g.pointer("dst"), g.pointer("src"), g.integer("cols")
	inDst, inSrc := g.fourRows("dstStride"), g.fourRows("srcStride")
	skipRows := func(base reg.Register, in func(reg.Register, int, int) operand.Mem) {
		g.LEAQ(in(base, 2, 0), base)
		g.LEAQ(in(base, 2, 0), base)
	}
	g.loop(g.integer("rows"), 4, func(reg.Register) {
		to, from := g.clone(dst), g.clone(src)
		g.loop(cols, 4, func(reg.Register) {
			for j := 0; j < 4; j += 2 {
				even, odd, column := g.YMM(), g.YMM(), g.YMM()
				for i, pairs := range []vector{even, odd} {
					g.VMOVUPD(inSrc(from, i, j), pairs.AsX())
					g.VINSERTF128(operand.U8(1), inSrc(from, i+2, j), pairs, pairs)
				}
				g.VUNPCKLPD(odd, even, column)
				g.store(inDst(to, j, 0), column)
				g.VUNPCKHPD(odd, even, column)
				g.store(inDst(to, j+1, 0), column)
			}
			g.advance(from, 4)
			skipRows(to, inDst)
		})
		g.advance(dst, 4)
		skipRows(src, inSrc)
	})
}
