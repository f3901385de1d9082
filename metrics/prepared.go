package metrics

import (
	"sync"
	"sync/atomic"

	"github.com/runexp/runexp/graph"
)

// Prepared is a graph with whatever metrics have worked out about it so far. Each [Feature] is
// computed on first use and shared by all metrics. A Prepared is safe for concurrent use, except
// for Reset.
type Prepared struct {
	Graph *graph.Graph

	generation uint64                  // a slot is current when it carries this number
	slots      atomic.Pointer[[]*slot] // copied on growth, so that reading takes no lock
	growing    sync.Mutex
}

type slot struct {
	feature    any // the *Feature that owns the slot
	key        any
	value      any
	err        error
	generation atomic.Uint64
	filling    sync.Mutex
}

// Prepare wraps a graph for comparison. It does no work yet.
func Prepare(g *graph.Graph) *Prepared {
	p := new(Prepared)
	p.Reset(g)
	return p
}

// Reset points p at another graph and keeps the features' storage, so that a stream of graphs can
// be compared without allocating.
func (p *Prepared) Reset(g *graph.Graph) {
	p.Graph = g
	p.generation++
}

// Components returns the graph's connected components.
func (p *Prepared) Components() *graph.Components {
	found, _ := components.Of(p) // finding them cannot fail
	return found
}

var components = NewFeature(func(p *Prepared, into *graph.Components) error {
	into.Find(p.Graph)
	return nil
})

// Feature is a property of one graph, of type T, that depends on parameters of type K.
type Feature[K comparable, T any] struct {
	fill func(p *Prepared, key K, into *T) error
}

// NewFeature declares a property that has no parameters. Fill must overwrite all of into, which
// may hold an earlier graph's value, and should reuse its storage. It may ask for other features.
func NewFeature[T any](fill func(p *Prepared, into *T) error) *Feature[struct{}, T] {
	return NewKeyedFeature(func(p *Prepared, _ struct{}, into *T) error { return fill(p, into) })
}

// NewKeyedFeature is NewFeature for a property that is kept once for each value of its parameters.
func NewKeyedFeature[K comparable, T any](fill func(p *Prepared, key K, into *T) error) *Feature[K, T] {
	return &Feature[K, T]{fill}
}

// Of is For with the zero key.
func (f *Feature[K, T]) Of(p *Prepared) (*T, error) {
	var key K
	return f.For(p, key)
}

// For returns the property of p, which the caller must not change.
func (f *Feature[K, T]) For(p *Prepared, key K) (*T, error) {
	s := f.find(p, key)
	if s == nil {
		s = f.add(p, key)
	}
	if s.generation.Load() != p.generation {
		s.filling.Lock()
		defer s.filling.Unlock()
		if s.generation.Load() != p.generation {
			s.err = f.fill(p, key, s.value.(*T))
			s.generation.Store(p.generation)
		}
	}
	return s.value.(*T), s.err
}

// Pair returns the property of both graphs.
func (f *Feature[K, T]) Pair(a, b *Prepared) (x, y *T, err error) {
	var key K
	return f.PairFor(a, b, key)
}

// PairFor returns the property of both graphs for one key.
func (f *Feature[K, T]) PairFor(a, b *Prepared, key K) (x, y *T, err error) {
	if x, err = f.For(a, key); err != nil {
		return nil, nil, err
	}
	y, err = f.For(b, key)
	return x, y, err
}

func (f *Feature[K, T]) find(p *Prepared, key K) *slot {
	if slots := p.slots.Load(); slots != nil {
		for _, s := range *slots {
			if owner, _ := s.feature.(*Feature[K, T]); owner == f && s.key.(K) == key {
				return s
			}
		}
	}
	return nil
}

func (f *Feature[K, T]) add(p *Prepared, key K) *slot {
	p.growing.Lock()
	defer p.growing.Unlock()
	if s := f.find(p, key); s != nil {
		return s
	}
	s := &slot{feature: f, key: key, value: new(T)}
	slots := []*slot{s}
	if old := p.slots.Load(); old != nil {
		slots = append(slots, *old...)
	}
	p.slots.Store(&slots)
	return s
}
