package param

import (
	"fmt"
	"maps"
	"slices"
)

// Entry is one registered kind of T.
type Entry[T any] struct {
	Name    string
	Summary string   // one sentence, shown by listings and the schema
	New     func() T // a pointer to a parameter struct that holds the defaults
}

// Registry maps the names that specs use to parameter structs. Fill it from init functions.
type Registry[T any] struct {
	Noun    string // what an entry is, for messages
	entries map[string]Entry[T]
}

// Register adds an entry, and panics if the name is taken.
func (r *Registry[T]) Register(name, summary string, defaults func() T) {
	if _, taken := r.entries[name]; taken {
		panic(fmt.Sprintf("%s %q is registered twice", r.Noun, name))
	}
	if r.entries == nil {
		r.entries = map[string]Entry[T]{}
	}
	r.entries[name] = Entry[T]{Name: name, Summary: summary, New: defaults}
}

// New returns the named entry with its default parameters.
func (r *Registry[T]) New(name string) (T, error) {
	entry, ok := r.entries[name]
	if !ok {
		var none T
		return none, fmt.Errorf("unknown %s %q; %s", r.Noun, name, Suggest(name, r.Names()))
	}
	return entry.New(), nil
}

// Names lists the registered names in alphabetical order.
func (r *Registry[T]) Names() []string {
	return slices.Sorted(maps.Keys(r.entries))
}

// Entries lists the entries in the order of Names.
func (r *Registry[T]) Entries() []Entry[T] {
	var entries []Entry[T]
	for _, name := range r.Names() {
		entries = append(entries, r.entries[name])
	}
	return entries
}
