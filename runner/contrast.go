package runner

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/random"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/results"
)

// contrast compares graphs of the first group, the null model, with those of each group.
type contrast struct {
	*study
	pairs  []pairList // for each group
	values [][][]float64
}

// pairList holds pairs of a null model's graph and a group's.
type pairList [][2]*subject

func newContrast(ctx context.Context, s *study) (*contrast, error) {
	c := &contrast{study: s}
	null := s.groups[0]
	if !null.draws() && len(null.subjects) < 3 {
		return nil, s.analysis.At.Errorf("the null model %q needs at least 3 graphs, and has %d; put a generator or a larger group first", null.name, len(null.subjects))
	}
	if slices.ContainsFunc(s.groups, (*group).draws) {
		if err := s.fit(c.footprint()); err != nil { // before the drawing, which can take long
			return nil, err
		}
	}
	for _, g := range s.groups {
		pairs, err := c.choose(ctx, null, g)
		if err == nil {
			err = s.admit(pairs[0][0], pairs[0][1])
		}
		if err != nil {
			return nil, err
		}
		c.pairs = append(c.pairs, pairs)
	}
	// A generated group consists of the graphs that were drawn for it.
	for i, pairs := range c.pairs {
		for _, pair := range pairs {
			for side, g := range []*group{null, s.groups[i]} {
				if g.draws() {
					g.subjects = append(g.subjects, pair[side])
				}
			}
		}
	}
	return c, nil
}

// choose pairs the null model with a group. A generator draws a graph of its own for every place
// in every pair, so that the distances are independent; a dataset's graphs take turns.
func (c *contrast) choose(ctx context.Context, null, other *group) (pairList, error) {
	if !null.draws() && !other.draws() {
		return c.sample(null, other), nil
	}
	pairs := make(pairList, c.analysis.Pairs)
	sides := [2]*group{null, other}
	for side, g := range sides {
		for k := 0; k < len(pairs) && !g.draws(); k++ {
			pairs[k][side] = g.subjects[k%len(g.subjects)]
		}
	}
	return pairs, parallel.For(ctx, c.workers, len(pairs), func(k int) (err error) {
		var ids [2]string
		var generators [2]*generator
		for side, g := range sides {
			if ids[side] = fmt.Sprintf("%s-%d%c", other.name, k+1, 'a'+side); g.draws() {
				generators[side] = c.pick(g, ids[side])
			}
		}
		parentID := ids[0] // of the one graph whose degrees both sides may take
		if generators[0] != nil && generators[0].parent != nil && generators[1] != nil && generators[1].parent == nil {
			parentID = ids[1]
		}
		for side, g := range generators {
			if g != nil && err == nil {
				pairs[k][side], err = g.drawFresh(ids[side], parentID, k, pairs[k][1-side])
			}
		}
		return err
	})
}

// pick returns the generator of one graph: in a pool, each with the same chance.
func (c *contrast) pick(g *group, id string) *generator {
	return g.generators[random.Named(c.point.Seed, "pool", g.name, id).Rand().IntN(len(g.generators))]
}

// sample draws distinct pairs from two fixed groups, or takes them all if there are too few.
func (c *contrast) sample(null, other *group) pairList {
	available := len(null.subjects) * len(other.subjects)
	if null == other {
		available = len(null.subjects) * (len(null.subjects) - 1) / 2
	}
	rng := random.Named(c.point.Seed, "contrast", null.name, other.name).Rand()
	var pairs pairList
	for seen := map[[2]int]bool{}; len(pairs) < min(c.analysis.Pairs, available); {
		i, j := rng.IntN(len(null.subjects)), rng.IntN(len(other.subjects))
		if !seen[[2]int{i, j}] && (null != other || i < j) {
			seen[[2]int{i, j}] = true
			pairs = append(pairs, [2]*subject{null.subjects[i], other.subjects[j]})
		}
	}
	return pairs
}

func (c *contrast) footprint() footprint {
	return footprint{values: float64(len(c.groups) * c.analysis.Pairs), reuse: metrics.ReuseNone}
}

func (c *contrast) jobs() iter.Seq[*job] {
	const pairsPerBlock = 4
	return func(yield func(*job) bool) {
		var series []digest
		for _, m := range c.metrics {
			series = append(series, hashOf([]byte("contrast"), m.recipe.hash[:]))
		}
		for g, pairs := range c.pairs {
			for first := 0; first < len(pairs); first += pairsPerBlock {
				j := c.job(g, series, first, min(pairsPerBlock, len(pairs)-first))
				j.ordinal = pairs[0][1].shardOffset() + uint64(first/pairsPerBlock)
				if !yield(j) {
					return
				}
			}
		}
	}
}

func (c *contrast) job(g int, series []digest, first, count int) *job {
	pairs := c.pairs[g]
	j := &job{series: series, size: pairs[first][1].size(), reuse: metrics.ReuseNone, pairs: pairs}
	var hashes []byte
	for _, pair := range pairs[first:][:count] {
		hashes = slices.Concat(hashes, pair[0].recipe.hash[:], pair[1].recipe.hash[:])
		j.ingredients = append(j.ingredients, pair[0].recipe, pair[1].recipe)
	}
	j.blocks = []block{{hash: hashOf(hashes), first: first, count: count}}
	if c.values != nil {
		j.store = func(metric, first int, values []float64) { copy(c.values[metric][g][first:], values) }
	}
	return j
}

func (l pairList) pair(_ context.Context, _ *worker, i int) (a, b *metrics.Prepared, err error) {
	return preparePair(l[i][0], l[i][1])
}

func (l pairList) name(i int) string { return pairName(l[i][0], l[i][1]) }

func (c *contrast) collect() func(context.Context, *results.Writer) error {
	measured := &results.Contrast{Groups: described(c.groups)}
	c.values = make([][][]float64, len(c.metrics))
	for g, pairs := range c.pairs {
		ids := make([][2]string, len(pairs))
		for k, pair := range pairs {
			ids[k] = [2]string{c.groups[0].id(pair[0]), c.groups[g].id(pair[1])}
		}
		measured.Pairs = append(measured.Pairs, ids)
		for m, values := range c.newValues(len(pairs)) {
			c.values[m] = append(c.values[m], values)
		}
	}
	measured.Values = c.values
	return func(ctx context.Context, w *results.Writer) error {
		return w.Contrast(ctx, c.point, c.analysis, measured)
	}
}
