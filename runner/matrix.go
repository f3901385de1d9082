package runner

import (
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/results"
)

// matrix compares all pairs of subjects, and prepares each subject once.
type matrix struct {
	*study
	reuse   metrics.Reuse
	entries []matrixEntry // by source and place, so that the order of the groups changes no key
	values  [][]float64
}

type matrixEntry struct {
	subject  *subject
	position int // in the tables
	hash     digest
	prepared *metrics.Prepared
}

func newMatrix(s *study, reuse metrics.Reuse) (*matrix, error) {
	m := &matrix{study: s, reuse: reuse}
	for position, member := range subjectsOf(s.groups) {
		m.entries = append(m.entries, matrixEntry{member, position, member.recipe.hash, metrics.Prepare(member.graph)})
	}
	slices.SortStableFunc(m.entries, func(a, b matrixEntry) int {
		return cmp.Or(cmp.Compare(a.subject.source, b.subject.source), cmp.Compare(a.subject.place, b.subject.place))
	})
	for _, entry := range m.entries[1:] {
		if err := s.admit(m.entries[0].subject, entry.subject); err != nil {
			return nil, err
		}
	}
	m.align()
	return m, nil
}

// align puts labelled graphs in one order of nodes, which a metric would otherwise redo for each
// pair. It must not where a graph has no labels, since that one matches the others by position.
func (m *matrix) align() {
	if slices.ContainsFunc(m.entries, func(e matrixEntry) bool { return e.subject.graph.Labels() == nil }) {
		return
	}
	for i, entry := range m.entries {
		aligned, err := entry.subject.graph.AlignTo(m.entries[0].subject.graph)
		if err == nil && aligned != entry.subject.graph { // graphs on other nodes are for each metric to refuse
			order := aligned.Digest()
			m.entries[i].hash, m.entries[i].prepared = hashOf(entry.hash[:], order[:], m.entries[0].hash[:]), metrics.Prepare(aligned)
		}
	}
}

func (m *matrix) pairCount() int { return len(m.entries) * (len(m.entries) - 1) / 2 }

func (m *matrix) footprint() footprint {
	return footprint{values: float64(m.pairCount()), reuse: m.reuse, allStayed: true}
}

// jobs compares each subject with those before it, a stretch of them at a time. Going stretch by
// stretch keeps the same prepared graphs in the processor's cache.
func (m *matrix) jobs() iter.Seq[*job] {
	// A small matrix keeps each pair apart, so that a changed subject recomputes its own pairs only.
	stretch := 1
	if len(m.entries) > 64 {
		stretch = 32
	}
	return func(yield func(*job) bool) {
		series := make([][]digest, len(m.entries))
		for row, entry := range m.entries {
			for _, metric := range m.metrics {
				series[row] = append(series[row], hashOf([]byte("pairwise"), entry.hash[:], metric.recipe.hash[:]))
			}
		}
		for first := 0; first < len(m.entries); first += stretch {
			for row := first + 1; row < len(m.entries); row++ {
				if !yield(m.job(row, series[row], first, min(stretch, row-first))) {
					return
				}
			}
		}
	}
}

func (m *matrix) job(row int, series []digest, first, count int) *job {
	own := m.entries[row]
	j := &job{
		series: series, ingredients: []*ingredient{own.subject.recipe},
		size: own.subject.size(), reuse: m.reuse, prepares: 2 / float64(len(m.entries)-1),
		pairs: matrixRow{m, row},
	}
	hashes := make([]byte, 0, count*len(own.hash))
	for _, other := range m.entries[first:][:count] {
		hashes, j.ingredients = append(hashes, other.hash[:]...), append(j.ingredients, other.subject.recipe)
	}
	j.blocks = []block{{hash: hashOf(hashes), first: first, count: count}}
	m.orient(j, own, m.entries[first:][:count])
	j.ordinal = m.entries[first].subject.shardOffset() + uint64(row)
	if m.values != nil {
		j.store = func(metric, first int, values []float64) {
			for i, value := range values {
				m.values[metric][pairIndex(own.position, m.entries[first+i].position)] = value
			}
		}
	}
	return j
}

// orient sees to it that a metric that may not be symmetric takes each pair as the tables show it.
// Only such a metric's keys depend on the order of the groups.
func (m *matrix) orient(j *job, own matrixEntry, others []matrixEntry) {
	comesAfter := func(other matrixEntry) bool { return other.position > own.position }
	if !slices.ContainsFunc(m.metrics, func(m metric) bool { return !m.symmetric }) || !slices.ContainsFunc(others, comesAfter) {
		return
	}
	for _, other := range others {
		j.reversed = append(j.reversed, comesAfter(other))
	}
	order, _ := binary.Append(nil, binary.BigEndian, j.reversed) // fails only for other types
	j.series = slices.Clone(j.series)
	for i, metric := range m.metrics {
		if !metric.symmetric {
			j.series[i] = hashOf(j.series[i][:], order)
		}
	}
}

func pairIndex(a, b int) int {
	low, high := min(a, b), max(a, b)
	return high*(high-1)/2 + low
}

type matrixRow struct {
	*matrix
	row int
}

func (r matrixRow) pair(_ context.Context, _ *worker, column int) (a, b *metrics.Prepared, err error) {
	return r.entries[column].prepared, r.entries[r.row].prepared, nil
}

func (r matrixRow) name(column int) string {
	return pairName(r.entries[column].subject, r.entries[r.row].subject)
}

func (m *matrix) collect() func(context.Context, *results.Writer) error {
	m.values = m.newValues(m.pairCount())
	return func(ctx context.Context, w *results.Writer) error {
		m.entries = nil // the tests need the memory more
		return w.Distances(ctx, m.point, m.analysis, &results.Distances{Groups: described(m.groups), Values: m.values})
	}
}
