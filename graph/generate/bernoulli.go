package generate

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
)

// successes yields each number below trials with probability p, in ascending order. The gaps between
// them are geometric, so the cost follows their count (Batagelj and Brandes, 2005).
func successes(trials int, p float64, rng *rand.Rand) iter.Seq[int] {
	return func(yield func(int) bool) {
		if p == 0 {
			return
		}
		rate := -math.Log1p(-p)
		for next := 0; ; next++ {
			gap := rng.ExpFloat64() / rate
			if gap >= float64(trials-next) {
				return
			}
			if next += int(gap); !yield(next) {
				return
			}
		}
	}
}

// appendWithin links each pair among size nodes, counted from first, with probability p.
func appendWithin(links []graph.Link, first, size int, p float64, rng *rand.Rand) []graph.Link {
	v, rowStart := 1, 0 // the pairs (0, v) to (v-1, v) are numbered from rowStart
	for pair := range successes(pairs(size), p, rng) {
		for pair >= rowStart+v {
			rowStart += v
			v++
		}
		links = append(links, link(first+pair-rowStart, first+v))
	}
	return links
}

// margin returns about three standard deviations of a count of independent links with the given mean.
func margin(mean int) int { return 3*int(math.Sqrt(float64(mean))) + 3 }

// roomFor returns an empty list that is unlikely to be outgrown by a draw from m.
func roomFor(m Model) []graph.Link {
	_, links := m.Size()
	return make([]graph.Link, 0, links+2*margin(links))
}
