package main

import "github.com/mmcloughlin/avo/reg"

func init() {
	family("secular",
		kernel{"poleSums", "(first, second, third, poles, weights, origins, offsets []float64)", poleSums},
		kernel{"residues", "(dst, at, poles, origins, offsets []float64)", residues},
		kernel{"divideByGaps", "(dst, x, poles []float64, origin, offset float64)", divideByGaps},
	)
}

// poleSums gives each root a lane, so no sum crosses lanes.
func poleSums(g *gen) {
	poles, weights, count := g.pointer("poles"), g.pointer("weights"), g.length("poles")
	one, zero := g.constant(1), g.constant(0)
	g.loop(g.length("origins"), g.lanes, func(j reg.Register) {
		origin, offset := g.load(indexed(g.pointer("origins"), j, 0)), g.load(indexed(g.pointer("offsets"), j, 0))
		sums := g.zeros(3)
		g.loop(count, 1, func(i reg.Register) {
			pole := g.broadcast(indexed(poles, i, 0))
			inverse := g.choose(pole, equal, origin, zero, g.div(one, g.sub(g.sub(pole, origin), offset)))
			term := g.broadcast(indexed(weights, i, 0))
			for _, sum := range sums {
				term = g.mul(term, inverse)
				g.accumulate(sum, term)
			}
		})
		for k, name := range []string{"first", "second", "third"} {
			g.store(indexed(g.pointer(name), j, 0), sums[k])
		}
	})
}

func residues(g *gen) {
	poles, origins, offsets, count := g.pointer("poles"), g.pointer("origins"), g.pointer("offsets"), g.length("poles")
	one := g.constant(1)
	g.loop(g.length("at"), g.lanes, func(i reg.Register) {
		x, product := g.load(indexed(g.pointer("at"), i, 0)), g.load(one)
		g.loop(count, 1, func(j reg.Register) {
			pole := g.broadcast(indexed(poles, j, 0))
			gap := g.add(g.sub(g.broadcast(indexed(origins, j, 0)), x), g.broadcast(indexed(offsets, j, 0)))
			g.VMULPD(g.div(gap, g.choose(pole, equal, x, one, g.sub(pole, x))), product, product)
		})
		g.store(indexed(g.pointer("dst"), i, 0), product)
	})
}

func divideByGaps(g *gen) {
	dst, x, poles := g.pointer("dst"), g.pointer("x"), g.pointer("poles")
	origin, offset := g.scalar("origin"), g.scalar("offset")
	g.loop(g.length("x"), g.lanes, func(i reg.Register) {
		gap := g.sub(g.sub(g.load(indexed(poles, i, 0)), origin), offset)
		g.store(indexed(dst, i, 0), g.div(g.load(indexed(x, i, 0)), gap))
	})
}
