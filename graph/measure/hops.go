package measure

import (
	"cmp"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

// A Shell says that Nodes nodes each have exactly Size others at a distance of Hop links.
type Shell struct {
	Hop, Size, Nodes int32
}

func (s Shell) compare(other Shell) int {
	return cmp.Or(cmp.Compare(s.Hop, other.Hop), cmp.Compare(s.Size, other.Size))
}

// Hops counts the nodes at each distance from each node of a graph, whatever its weights. Nodes
// with the same count are pooled, so it is small and does not depend on how nodes are numbered.
type Hops struct {
	Shells    []Shell // ordered by Hop and then Size, both from 1
	Unreached []Shell // likewise for the nodes that a node cannot reach; Hop is 0
}

// hopSearch is the scratch space of [Hops.Find].
type hopSearch struct {
	matrix     kernel.Sparse
	sets, next []kernel.Set256
	sizes      []int32 // row h−1 holds the size of each node's shell at hop h
	unreached  []int32
	tally      []int32 // all zero between uses
	seen       []int32
	queue      []int32
	large      map[[2]int32]int32
}

var hopSearches buffer.Pool[hopSearch]

// Find fills h for g. It takes O(nodes × links) time at worst, and memory linear in the graph.
func (h *Hops) Find(g *graph.Graph) {
	s := hopSearches.Get()
	defer hopSearches.Put(s)
	n := g.Nodes()
	s.tally, s.unreached = buffer.Zeroed(s.tally, n), buffer.Sized(s.unreached, n)
	for node := range s.unreached {
		s.unreached[node] = int32(n - 1)
	}
	h.Shells = h.Shells[:0]
	if s.spread(g) {
		hop := int32(0)
		for sizes := range slices.Chunk(s.sizes, max(n, 1)) {
			hop++
			h.Shells = s.pool(h.Shells, hop, sizes)
			for node, size := range sizes {
				s.unreached[node] -= size
			}
		}
	} else {
		h.Shells = s.searchEach(h.Shells, g)
	}
	h.Unreached = s.pool(h.Unreached[:0], 0, s.unreached)
}

// spread fills s.sizes by growing each node's set of reached nodes a hop at a time, for 256 targets
// at once. Every hop costs a pass over the graph, so it gives up on one with very long paths.
func (s *hopSearch) spread(g *graph.Graph) bool {
	const targets, maxHops = 256, 512
	n := g.Nodes()
	s.matrix.Set(g)
	s.sizes, s.next = s.sizes[:0], buffer.Sized(s.next, n)
	for first := 0; first < n; first += targets {
		s.sets = buffer.Zeroed(s.sets, n)
		width := min(targets, n-first)
		for k := range width {
			s.sets[first+k][k/64] = 1 << (k % 64)
		}
		for hop, missing := 0, width*(n-1); missing > 0; hop++ {
			if hop == maxHops {
				return false
			}
			if hop*n == len(s.sizes) {
				s.sizes = slices.Grow(s.sizes, n)[:(hop+1)*n]
				clear(s.sizes[hop*n:])
			}
			gained := s.matrix.Spread(s.next, s.sets, s.sizes[hop*n:])
			if gained == 0 {
				break
			}
			missing -= gained
			s.sets, s.next = s.next, s.sets
		}
	}
	return true
}

// pool appends one shell for each distinct size above 0.
func (s *hopSearch) pool(shells []Shell, hop int32, sizes []int32) []Shell {
	tally, largest := s.tally, int32(0)
	for _, size := range sizes {
		tally[size]++
		largest = max(largest, size)
	}
	end := len(shells)
	shells = slices.Grow(shells, int(largest))[:end+int(largest)]
	for size := int32(1); size <= largest; size++ {
		shells[end] = Shell{hop, size, tally[size]}
		if tally[size] > 0 {
			end++
		}
	}
	clear(tally[:min(int(largest)+1, len(tally))])
	return shells[:end]
}

// searchEach appends the shells found by a breadth-first search from every node. Small shells are
// tallied in a table; a large one took long enough to find that a map costs little beside it.
func (s *hopSearch) searchEach(shells []Shell, g *graph.Graph) []Shell {
	const small = 32
	n := g.Nodes()
	if s.large == nil {
		s.large = map[[2]int32]int32{}
	}
	clear(s.large)
	s.sizes, s.seen, s.queue = buffer.Zeroed(s.sizes, small*n), buffer.Zeroed(s.seen, n), buffer.Sized(s.queue, n)
	table, seen, queue := s.sizes, s.seen, s.queue
	offsets, neighbors, _ := g.Rows()
	for source := range int32(n) {
		mark := source + 1
		seen[source], queue[0] = mark, source
		tail := 1
		for head, hop := 0, 0; head < tail; hop++ {
			if size := tail - head; size < small {
				table[size*n+hop]++
			} else {
				s.large[[2]int32{int32(hop), int32(size)}]++
			}
			for end := tail; head < end; head++ {
				node := queue[head]
				for _, other := range neighbors[offsets[node]:offsets[node+1]] {
					if seen[other] != mark {
						seen[other], queue[tail] = mark, other
						tail++
					}
				}
			}
		}
		s.unreached[source] = int32(n - tail)
	}
	for i, nodes := range table {
		if nodes > 0 && i%n > 0 {
			shells = append(shells, Shell{int32(i % n), int32(i / n), nodes})
		}
	}
	for key, nodes := range s.large {
		shells = append(shells, Shell{key[0], key[1], nodes})
	}
	slices.SortFunc(shells, Shell.compare)
	return shells
}
