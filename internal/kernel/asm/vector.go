package main

import "github.com/mmcloughlin/avo/reg"

// block is package kernel's Block.
const block = 8

func init() {
	family("vector",
		kernel{"dot", "(x, y []float64) float64", dot},
		kernel{"axpy", "(a float64, x, y []float64)", axpy},
		kernel{"scale", "(dst []float64, a float64, x []float64)", scale},
	)
}

func dot(g *gen) {
	x, y := g.pointer("x"), g.pointer("y")
	sums := g.zeros(block / g.lanes)
	g.loop(g.length("x"), block, func(i reg.Register) {
		for k, sum := range sums {
			g.accumulate(sum, g.mul(g.load(indexed(x, i, k*g.lanes)), indexed(y, i, k*g.lanes)))
		}
	})
	g.result(0, g.total(sums))
}

func axpy(g *gen) {
	a, x, y := g.scalar("a"), g.pointer("x"), g.pointer("y")
	g.loop(g.length("x"), block, func(i reg.Register) {
		for k := 0; k < block; k += g.lanes {
			g.store(indexed(y, i, k), g.add(g.mul(a, indexed(x, i, k)), indexed(y, i, k)))
		}
	})
}

func scale(g *gen) {
	a := g.scalar("a")
	elementwise(func(g *gen, x vector) vector { return g.mul(a, x) })(g)
}
