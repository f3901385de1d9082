package buffer

import "sync"

// Pool lends scratch values of type T. The zero value is ready to use.
type Pool[T any] struct {
	pool sync.Pool
}

// Get returns a value that an earlier user may have left in any state, or a zero one.
func (p *Pool[T]) Get() *T {
	if value, ok := p.pool.Get().(*T); ok {
		return value
	}
	return new(T)
}

// Put returns a value to the pool.
func (p *Pool[T]) Put(value *T) { p.pool.Put(value) }
