package formula

import (
	"math"

	"github.com/runexp/runexp/metrics"
)

// The limits on one evaluation. Work is estimated from sizes and never timed, so a formula stops at
// the same point on every machine.
const (
	maxEntries    = 400_000_000 // in one value: a matrix for 20,000 nodes
	maxOperations = 30_000_000

	baseWork, workPerCube     = 2e9, 500     // nanoseconds, and more for each n³
	baseMemory, memoryPerPair = 1 << 24, 100 // entries, and more for each n²
)

// A budget is what an evaluation has left to spend.
type budget struct {
	operations, work, memory float64
}

func budgetFor(nodes int) budget {
	n := float64(nodes)
	return budget{maxOperations, baseWork + workPerCube*n*n*n, baseMemory + memoryPerPair*n*n}
}

// spend pays for one operation.
func (b *budget) spend(nanoseconds float64) {
	b.operations--
	b.work -= nanoseconds
	b.foresee(*b, 0)
}

// foresee stops the formula unless it can afford, that many times more, what it has spent since before.
func (b *budget) foresee(before budget, times int) {
	if b.work < 0 || b.work < float64(times)*(before.work-b.work) || b.operations < float64(times)*(before.operations-b.operations) {
		fail("the formula exceeds the limit on work for one pair; shorten its loops and ranges, replace loops with vector arithmetic, or use a command metric")
	}
}

func (b *budget) hold(entries int) {
	if b.memory -= float64(entries); b.memory < 0 {
		fail("the formula exceeds the limit on memory for one pair; make its ranges and matrices smaller, or use a command metric")
	}
}

func requireEntries(rows, cols int) {
	if float64(rows)*float64(cols) > maxEntries {
		refuse("a matrix of %d×%d entries, as the limit is %d; on large graphs, keep to the functions that give vectors", rows, cols, maxEntries)
	}
}

// A costModel gives rough nanoseconds from the entries of a function's largest argument, or from the
// size of the graph that it takes.
type costModel func(entries float64, size metrics.Size) float64

func sorting(entries float64, _ metrics.Size) float64 { return 3 * entries * math.Log2(entries+1) }

func cubic(entries float64, size metrics.Size) float64 {
	order := max(math.Sqrt(entries), float64(size.Nodes))
	return order * order * order
}

// sweeps is the cost of that many visits to every node and link.
func sweeps(count float64) costModel {
	return func(_ float64, size metrics.Size) float64 { return 2 * count * float64(size.Nodes+2*size.Links) }
}

func allPairs(entries float64, size metrics.Size) float64 {
	return sweeps(2*float64(size.Nodes))(entries, size)
}

func (f *function) nanoseconds(entries float64, size metrics.Size) float64 {
	if f.cost == nil {
		return 20 + entries + sweeps(1)(entries, size)
	}
	return f.cost(entries, size)
}

// Cost implements [metrics.Metric]. It takes a vector to have an entry for each node and a matrix
// one for each pair of nodes, unless the formula fixes their sizes.
func (m *Metric) Cost(size metrics.Size, reuse metrics.Reuse) metrics.Cost {
	var pair metrics.Cost
	var alone [both]metrics.Cost // what the properties of each graph take
	entries := map[*term]float64{}
	for _, t := range m.terms {
		var own metrics.Cost
		if entries[t], own = t.estimate(entries, size, reuse); t.constant != nil {
			continue
		}
		for loop, source := range m.loops {
			if t.loops>>loop&1 == 1 {
				own.PairSeconds *= entries[source]
			}
		}
		if t.ofOneGraph() {
			alone[t.graphs].PrepareSeconds += own.PairSeconds
			alone[t.graphs].KeptBytes += own.KeptBytes
		} else {
			pair.PrepareSeconds += own.PrepareSeconds
			pair.PairSeconds += own.PairSeconds
			pair.KeptBytes += own.KeptBytes
		}
		pair.WorkBytes += own.WorkBytes
	}
	a, b := alone[sideA], alone[sideB]
	switch reuse {
	case metrics.ReuseNone:
		pair.PairSeconds += a.PrepareSeconds + b.PrepareSeconds
		return pair
	case metrics.ReuseFirst:
		pair.PairSeconds += b.PrepareSeconds
		b = metrics.Cost{}
	}
	pair.PrepareSeconds += max(a.PrepareSeconds, b.PrepareSeconds)
	pair.KeptBytes += max(a.KeptBytes, b.KeptBytes)
	return pair
}

// estimate returns the entries of a term's value and the cost of computing it once.
func (t *term) estimate(known map[*term]float64, size metrics.Size, reuse metrics.Reuse) (entries float64, cost metrics.Cost) {
	if t.constant != nil {
		return float64(len(t.constant.data)), cost
	}
	if t.metric != nil {
		return 1, t.metric.Cost(size, t.reuse(reuse))
	}
	n, largest := float64(size.Nodes), 0.0
	for _, arg := range t.args {
		largest = max(largest, known[arg])
	}
	switch {
	case t.kind == matrix:
		entries = max(n*n, largest)
	case t.kind == vector && largest > 1 && (t.flat || t.result == 0):
		entries = largest
	case t.kind == vector:
		entries = n
	}
	if len(t.args) == 0 || t.args[0].kind != network {
		size = metrics.Size{}
	}
	cost.PairSeconds = 1e-9 * (t.nanoseconds(largest, size) + entries)
	cost.WorkBytes = 8 * (entries + float64(t.squares)*n*n)
	if t.kept {
		cost.KeptBytes = 8 * entries
	}
	return entries, cost
}
