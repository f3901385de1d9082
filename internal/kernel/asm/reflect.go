package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	family("reflect",
		kernel{"updateAndMultiply", "(a []float64, stride, first, rows, cols int, vectors []float64, triangle int)", updateAndMultiply},
		kernel{"rotate", "(a []float64, stride, cols int, rotations [][2]float64)", rotate},
		kernel{"reflectRows", "(a []float64, stride, cols int, reflections [][3]float64)", reflectRows},
	)
}

// slot addresses a parameter where it lies, for loops that have no register to spare.
func (g *gen) slot(name string) operand.Mem {
	parameter, err := g.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return parameter.Addr
}

// consecutiveRows returns the addresses of n rows, from the start of a slice parameter.
func (g *gen) consecutiveRows(name string, stride reg.Register, n int) []reg.Register {
	rows := []reg.Register{g.pointer(name)}
	for i := 1; i < n; i++ {
		rows = append(rows, g.GP64())
		g.LEAQ(at(rows[i-1], 0).Idx(stride, 1), rows[i])
	}
	return rows
}

// updateAndMultiply takes two rows at a time, which fills the registers of AVX2.
func updateAndMultiply(g *gen) {
	stride := g.byteCount("stride")
	vectors, rows := g.consecutiveRows("vectors", stride, 6), g.consecutiveRows("a", stride, 2)
	v, x, y, u, right, left := vectors[0], vectors[1], vectors[2], vectors[3], vectors[4], vectors[5]
	first := g.integer("first")
	skip := g.clone(first)
	g.IMULQ(stride, skip)
	g.ADDQ(skip, rows[0])
	g.ADDQ(skip, rows[1])
	g.resume(first, g.integer("rows"), 2, func(i reg.Register) {
		var vi, xi, ui [2]vector
		var sums [2][]vector
		for r := range rows {
			vi[r], xi[r], ui[r] = g.broadcast(indexed(v, i, r)), g.broadcast(indexed(x, i, r)), g.broadcast(indexed(u, i, r))
			sums[r] = g.zeros(block / g.lanes)
		}
		oneBlock := func(j reg.Register, shared bool) {
			for _, row := range rows {
				g.PREFETCHT0(indexed(row, j, 12*block))
			}
			for k := 0; k < block; k += g.lanes {
				var entries [2]vector
				vj, yj := g.load(indexed(v, j, k)), g.load(indexed(y, j, k))
				for r, row := range rows {
					update := g.add(g.mul(vi[r], yj), g.mul(xi[r], vj))
					entries[r] = g.sub(g.load(indexed(row, j, k)), update)
				}
				uj := g.load(indexed(u, j, k))
				for r, row := range rows {
					g.store(indexed(row, j, k), entries[r])
					g.accumulate(sums[r][k/g.lanes], g.mul(entries[r], uj))
				}
				if shared {
					sum := g.add(g.mul(ui[0], entries[0]), indexed(left, j, k))
					g.store(indexed(left, j, k), g.add(sum, g.mul(ui[1], entries[1])))
				}
			}
		}
		shared, done := g.clone(i), g.label("done")
		g.ANDQ(operand.I32(-block), shared)
		g.CMPQ(g.slot("triangle"), operand.I8(0))
		g.CMOVQEQ(g.slot("cols"), shared)
		g.loop(shared, block, func(j reg.Register) { oneBlock(j, true) })
		g.CMPQ(g.slot("triangle"), operand.I8(0))
		g.JEQ(operand.LabelRef(done))
		oneBlock(shared, false)
		g.Label(done)
		for r, row := range rows {
			g.VMOVSD(g.total(sums[r]), indexed(right, i, r))
			g.LEAQ(at(row, 0).Idx(stride, 2), row)
		}
	})
}

// slide applies a list of transformations, each of size coefficients and acting on as many
// consecutive rows, one row further down than the last.
func (g *gen) slide(list string, size int, transform func(coefficients, entries []vector) []vector) {
	stride, cols, next := g.byteCount("stride"), g.integer("cols"), g.pointer(list)
	rows := g.consecutiveRows("a", stride, size)
	g.loop(g.length(list), 1, func(reg.Register) {
		coefficients, entries := make([]vector, size), make([]vector, size)
		for i := range coefficients {
			coefficients[i] = g.broadcast(at(next, i))
		}
		g.loop(cols, block, func(j reg.Register) {
			for k := 0; k < block; k += g.lanes {
				for i, row := range rows {
					entries[i] = g.load(indexed(row, j, k))
				}
				for i, image := range transform(coefficients, entries) {
					g.store(indexed(rows[i], j, k), image)
				}
			}
		})
		g.advance(next, size)
		for _, row := range rows {
			g.ADDQ(stride, row)
		}
	})
}

func rotate(g *gen) {
	g.slide("rotations", 2, func(rotation, entries []vector) []vector {
		c, s, x, y := rotation[0], rotation[1], entries[0], entries[1]
		return []vector{g.add(g.mul(c, x), g.mul(s, y)), g.sub(g.mul(c, y), g.mul(s, x))}
	})
}

func reflectRows(g *gen) {
	g.slide("reflections", 3, func(reflection, entries []vector) []vector {
		tau, p, q, x, y, z := reflection[0], reflection[1], reflection[2], entries[0], entries[1], entries[2]
		s := g.mul(tau, g.add(g.add(x, g.mul(p, y)), g.mul(q, z)))
		return []vector{g.sub(x, s), g.sub(y, g.mul(s, p)), g.sub(z, g.mul(s, q))}
	})
}
