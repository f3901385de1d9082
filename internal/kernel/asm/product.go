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

// unrolled emits body(factor) in a loop, then body(1) in another, to make up n, which it destroys.
func (g *gen) unrolled(n reg.Register, factor int, body func(count int)) {
	for _, count := range []int{factor, 1} {
		top, test := g.label("unrolled"), g.label("test")
		g.JMP(operand.LabelRef(test))
		g.Label(top)
		body(count)
		g.SUBQ(operand.I32(count), n)
		g.Label(test)
		g.CMPQ(n, operand.I32(count))
		g.JGE(operand.LabelRef(top))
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
		tile, done := g.label("tile"), g.label("done")
		g.Label(tile)
		g.CMPQ(left, operand.I32(width))
		g.JLT(operand.LabelRef(done))

		a, perRow := g.pointer("a"), width/g.lanes
		sums := g.zeros(4 * perRow)
		for i := range 4 {
			g.PREFETCHT0(inC(c, i, width-1))
		}
		g.unrolled(g.integer("depth"), 4, func(count int) {
			for k := range count {
				factors := []vector{g.load(at(b, k*block))}
				if width > block {
					factors = append(factors, g.load(at(b, k*block).Idx(panelSize, 1)))
				} else if perRow == 2 {
					factors = append(factors, g.load(at(b, k*block+g.lanes)))
				}
				for i := range 4 {
					x := g.broadcast(inA(a, i, 0))
					for j, factor := range factors {
						g.accumulate(sums[i*perRow+j], g.mul(x, factor))
					}
				}
				g.ADDQ(across, a)
			}
			g.advance(b, count*block)
		})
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
