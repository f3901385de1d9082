package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	family("combine",
		kernel{"combine", "(dst, matrix []float64, stride int, rows []int32, weights []float64)", combine},
	)
}

// combine keeps 32 columns in registers while that many are left, and then a block at a time.
func combine(g *gen) {
	dst, matrix, stride := g.pointer("dst"), g.pointer("matrix"), g.integer("stride")
	rows, weights, count := g.pointer("rows"), g.pointer("weights"), g.length("rows")
	column := g.GP64()
	g.XORQ(column, column)
	for _, width := range []int{32, block} {
		end := g.length("dst")
		g.SUBQ(operand.I32(width-1), end)
		g.resume(column, end, width, func(column reg.Register) {
			sums := g.zeros(width / g.lanes)
			g.loop(count, 1, func(k reg.Register) {
				start := g.GP64()
				g.MOVLQSX(operand.Mem{Base: rows}.Idx(k, 4), start)
				g.IMULQ(stride, start)
				g.ADDQ(column, start)
				g.LEAQ(indexed(matrix, start, 0), start)
				weight := g.broadcast(indexed(weights, k, 0))
				for i, sum := range sums {
					g.accumulate(sum, g.mul(weight, at(start, i*g.lanes)))
				}
			})
			for i, sum := range sums {
				g.store(indexed(dst, column, i*g.lanes), sum)
			}
		})
	}
}
