package rewire

import (
	"math/rand/v2"

	"github.com/runexp/runexp/internal/buffer"
)

// forest follows the components of a changing network through a rooted spanning tree of each.
//
// Taking a link that is in no tree needs no search. Taking a tree link needs a search of the subtree
// below it, until some link leads out. The mean size of a subtree is the mean depth of a node, which
// is small in a breadth-first tree; as steps deepen the trees, they are grown anew.
//
// One component, the largest at the time of growing, is the main one. The nodes outside it are listed,
// so that a pair from two components can be drawn directly even when such pairs are rare.
type forest struct {
	nodes      []treeNode
	outside    []int32
	place      []int32 // each node's index in outside, or none
	components int
	search     uint32 // the number of the latest search
	work       int    // nodes visited and draws wasted since the trees were grown
	queue      []int32
}

type treeNode struct {
	parent int32  // none at a root
	seen   uint32 // the latest search that reached it
}

func (f *forest) copy(from *forest) {
	f.nodes = append(f.nodes[:0], from.nodes...)
	f.outside = append(f.outside[:0], from.outside...)
	f.place = append(f.place[:0], from.place...)
	f.components, f.search, f.work = from.components, from.search, from.work
}

// overgrown reports whether searches have cost so much more than growing new trees that it pays to.
func (f *forest) overgrown(net *network) bool {
	return f.work > 4*(len(f.nodes)+2*net.links)
}

// grow replaces the trees by breadth-first ones.
func (f *forest) grow(net *network) {
	n := len(net.rows)
	f.nodes, f.place, f.outside = buffer.Zeroed(f.nodes, n), buffer.Sized(f.place, n), f.outside[:0]
	f.components, f.search, f.queue = 0, 1, f.queue[:0]
	hub := int32(0)
	for node, r := range net.rows {
		if r.degree > net.rows[hub].degree {
			hub = int32(node)
		}
	}
	mainStart, mainEnd := 0, 0
	for root := hub; len(f.queue) < n; root = (root + 1) % int32(n) {
		if f.nodes[root].seen == f.search {
			continue
		}
		start := len(f.queue)
		f.span(net, root, none)
		f.components++
		if len(f.queue)-start > mainEnd-mainStart {
			mainStart, mainEnd = start, len(f.queue)
		}
	}
	for k, node := range f.queue {
		f.place[node] = none
		if k < mainStart || k >= mainEnd {
			f.exclude(node)
		}
	}
	f.work = 0
}

// span makes a breadth-first tree of root's component, hung from parent, and appends its nodes to the queue.
func (f *forest) span(net *network, root, parent int32) {
	nodes, queue, search := f.nodes, append(f.queue, root), f.search
	nodes[root] = treeNode{parent, search}
	for head := len(queue) - 1; head < len(queue); head++ {
		node := queue[head]
		for _, e := range net.neighbors(node) {
			if nodes[e.to].seen != search {
				nodes[e.to] = treeNode{node, search}
				queue = append(queue, e.to)
			}
		}
	}
	f.queue = queue
}

// child returns the lower end of u-v if that is a link of a tree, and otherwise none.
func (f *forest) child(u, v int32) int32 {
	child := int32(none)
	if f.nodes[u].parent == v {
		child = u
	}
	if f.nodes[v].parent == u {
		child = v
	}
	return child
}

// cut mends the trees after the link from u to its parent has left the network, and reports whether it
// was a bridge.
func (f *forest) cut(net *network, u int32) (bridge bool) {
	f.search++
	nodes, queue, search, work := f.nodes, append(f.queue[:0], u), f.search, f.work+1
	nodes[u] = treeNode{none, search}
	for head := 0; head < len(queue); head++ {
		node := queue[head]
		for _, e := range net.neighbors(node) {
			if nodes[e.to].seen == search {
				continue
			}
			// The neighbour is in the subtree if its way to the root meets a node that is.
			above := nodes[e.to].parent
			for above != none && nodes[above].seen != search {
				above = nodes[above].parent
				work++
			}
			if above == none {
				f.queue, f.work = queue, work+len(queue)
				f.hang(node, e.to)
				return false
			}
			nodes[e.to].seen = search
			queue = append(queue, e.to)
		}
	}
	f.queue, f.work = queue, work+len(queue)
	f.components++
	if f.inMain(u) {
		for _, node := range queue {
			f.exclude(node)
		}
	}
	return true
}

// join notes that u and v are about to be linked.
func (f *forest) join(net *network, u, v int32) {
	if !f.apart(u, v) {
		return
	}
	f.components--
	if f.inMain(u) {
		u, v = v, u
	}
	switch {
	case !f.inMain(v):
		f.hang(u, v)
	case f.components == 1:
		f.hang(u, v)
		for _, node := range f.outside {
			f.place[node] = none
		}
		f.outside = f.outside[:0]
	default:
		f.search++
		f.queue = f.queue[:0]
		f.span(net, u, v)
		f.work += len(f.queue)
		for _, node := range f.queue {
			f.include(node)
		}
	}
}

// hang makes node the root of its tree, and then a child of parent.
func (f *forest) hang(node, parent int32) {
	for node != none {
		above := f.nodes[node].parent
		f.nodes[node].parent = parent
		node, parent = above, node
	}
}

func (f *forest) inMain(node int32) bool { return f.place[node] == none }

func (f *forest) exclude(node int32) {
	f.place[node] = int32(len(f.outside))
	f.outside = append(f.outside, node)
}

func (f *forest) include(node int32) {
	at, last := f.place[node], f.outside[len(f.outside)-1]
	f.outside[at], f.place[last] = last, at
	f.outside, f.place[node] = f.outside[:len(f.outside)-1], none
}

// apart reports whether u and v are in different components.
func (f *forest) apart(u, v int32) bool {
	if f.inMain(u) || f.inMain(v) {
		return f.inMain(u) != f.inMain(v)
	}
	return f.components > 2 && f.root(u) != f.root(v)
}

func (f *forest) root(node int32) int32 {
	for f.nodes[node].parent != none {
		node = f.nodes[node].parent
		f.work++
	}
	return node
}

// drawPairApart returns a uniformly chosen pair of nodes from different components. There must be one.
func (f *forest) drawPairApart(rng *rand.Rand) (u, v int32) {
	for ; ; f.work++ {
		u, v = f.outside[below(rng, len(f.outside))], below(rng, len(f.nodes))
		// Two outside nodes can be drawn in either order, so only one order counts.
		if f.inMain(v) || u < v && f.apart(u, v) {
			return u, v
		}
	}
}

// drawNodeApart returns a uniformly chosen node from another component than u's. There must be one.
func (f *forest) drawNodeApart(rng *rand.Rand, u int32) int32 {
	if f.inMain(u) {
		return f.outside[below(rng, len(f.outside))]
	}
	for ; ; f.work++ {
		if v := below(rng, len(f.nodes)); f.apart(u, v) {
			return v
		}
	}
}
