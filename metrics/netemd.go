package metrics

import (
	"math"

	"github.com/runexp/runexp/graph/measure"
	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	Builtins.Register("netemd", "Mean earth mover's distance between the shapes of the distributions of 15 orbit counts.",
		func() Metric { return &NetEMD{} })
}

// NetEMD is the mean, over the 15 orbits, of the earth mover's distance between the nodes' counts,
// each distribution scaled to unit variance and one shifted to fit the other best.
type NetEMD struct{ parameterless }

// Traits implements [Metric].
func (*NetEMD) Traits() Traits {
	return Traits{Name: "netemd", Source: "Wegner et al., 2018", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*NetEMD) Cost(size Size, reuse Reuse) Cost {
	cost := orbitCost(size)
	cost.KeptBytes += 16 * measure.OrbitCount * float64(size.Nodes)
	return cost.under(reuse)
}

// Measure implements [Metric].
func (*NetEMD) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	x, y, err := orbitQuantiles.Pair(a, b)
	if err != nil {
		return 0, err
	}
	gaps := quantileGaps.Get()
	defer quantileGaps.Put(gaps)
	n, m, sum := int64(a.Graph.Nodes()), int64(b.Graph.Nodes()), 0.0
	for orbit := range x {
		// On a scale of n·m, every step of either function ends at a whole number.
		*gaps = (*gaps)[:0]
		for f, g, at := x[orbit], y[orbit], int64(0); len(f) > 0; {
			end := min(f[0].count*m, g[0].count*n)
			*gaps, at = append(*gaps, counted{f[0].value - g[0].value, end - at}), end
			if f[0].count*m == end {
				f = f[1:]
			}
			if g[0].count*n == end {
				g = g[1:]
			}
		}
		shift := weightedMedian(*gaps, n*m)
		for _, gap := range *gaps {
			sum += float64(gap.count) * math.Abs(gap.value-shift)
		}
	}
	return sum / float64(measure.OrbitCount*n*m), nil
}

type counted struct {
	value float64
	count int64
}

var quantileGaps buffer.Pool[[]counted]

// orbitQuantiles holds, for each orbit, the distinct standardised counts in ascending order, each
// with the number of nodes at or below it.
var orbitQuantiles = NewFeature(func(p *Prepared, quantiles *[measure.OrbitCount][]counted) error {
	sorted, err := sortedOrbitCounts.Of(p)
	for orbit, counts := range sorted {
		sd := 1.0
		if counts[0] != counts[len(counts)-1] {
			_, sd = meanAndDeviation(counts)
		}
		steps := quantiles[orbit][:0]
		for i, count := range counts {
			if i+1 == len(counts) || counts[i+1] != count {
				steps = append(steps, counted{(count - counts[0]) / sd, int64(i + 1)})
			}
		}
		quantiles[orbit] = steps
	}
	return err
})

// weightedMedian finds, by quickselect, a value with at most half of the total count on either side.
func weightedMedian(items []counted, total int64) float64 {
	for below := int64(0); ; {
		// The gaps rise and fall smoothly, so a fixed place such as the middle can be a peak every time.
		pivot := items[mix64(uint64(len(items)))%uint64(len(items))].value
		less, more := 0, len(items)
		var lessCount, equalCount int64
		for i := 0; i < more; {
			switch item := items[i]; {
			case item.value < pivot:
				items[i], items[less] = items[less], item
				lessCount += item.count
				less, i = less+1, i+1
			case item.value > pivot:
				more--
				items[i], items[more] = items[more], item
			default:
				equalCount += item.count
				i++
			}
		}
		switch {
		case 2*(below+lessCount) > total:
			items = items[:less]
		case 2*(below+lessCount+equalCount) < total:
			items, below = items[more:], below+lessCount+equalCount
		default:
			return pivot
		}
	}
}
