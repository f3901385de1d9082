package kernel

import (
	"math/bits"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// Sparse is a graph's adjacency matrix with its rows grouped by degree, so that the processor can
// predict where each row ends. The zero value is ready for Set.
type Sparse struct {
	nodes int

	// Each group is its degree and its number of rows, then for each row the node and its neighbours.
	stream []int32
	// Beside stream: a node's strength, a neighbour's weight. Empty for a binary graph.
	weights []float64

	next []int32 // for each degree, where Set writes its next row
}

const groupHeader = 2

// Set makes s the matrix of g, reusing its storage.
func (s *Sparse) Set(g *graph.Graph) {
	offsets, neighbors, weights := g.Rows()
	s.nodes = g.Nodes()
	next, degrees := buffer.Zeroed(s.next, s.nodes), 0
	for node := range s.nodes {
		next[g.Degree(node)]++
		degrees = max(degrees, g.Degree(node)+1)
	}
	stream, end := buffer.Sized(s.stream, groupHeader*degrees+s.nodes+len(neighbors)), int32(0)
	for degree, rows := range next[:degrees] {
		if rows > 0 {
			stream[end], stream[end+1] = int32(degree), rows
			next[degree] = end + groupHeader
			end += groupHeader + rows*int32(degree+1)
		}
	}
	s.stream, s.next, s.weights = stream[:end], next, s.weights[:0]
	if weights != nil {
		s.weights = buffer.Sized(s.weights, int(end))
	}
	for node := range s.nodes {
		row := neighbors[offsets[node]:offsets[node+1]]
		at := next[len(row)]
		next[len(row)] += int32(len(row) + 1)
		stream[at] = int32(node)
		copy(stream[at+1:], row)
		if weights != nil {
			s.weights[at] = g.Strength(node)
			copy(s.weights[at+1:], g.Weights(node))
		}
	}
}

// group reads the header at a place in a stream. The rows lie from first up to end, stride apart.
func group(stream []int32, at int) (first, end, stride int) {
	first, stride = at+groupHeader, int(stream[at])+1
	return first, first + stride*int(stream[at+1]), stride
}

// Multiply sets dst to the matrix times x.
func (s *Sparse) Multiply(dst, x []float64) {
	sparseProduct(s.stream, s.weights, dst[:s.nodes], x[:s.nodes])
}

func sparseProductPortable(stream []int32, weights, dst, x []float64) {
	for at, end, stride := 0, 0, 0; end < len(stream); {
		for at, end, stride = group(stream, end); at < end; at += stride {
			sum := 0.0
			if len(weights) == 0 {
				for _, other := range stream[at+1 : at+stride] {
					sum += x[other]
				}
			} else {
				for k := at + 1; k < at+stride; k++ {
					sum += float64(weights[k] * x[stream[k]])
				}
			}
			dst[stream[at]] = sum
		}
	}
}

// Set256 is a set of the numbers 0 to 255, one bit each.
type Set256 = [4]uint64

// Spread sets next[i] to the union of sets[i] and the sets of i's neighbours. It adds the number
// of members that each node gains to gains[i], and returns their total.
func (s *Sparse) Spread(next, sets []Set256, gains []int32) int {
	return spread(s.stream, next[:s.nodes], sets[:s.nodes], gains[:s.nodes])
}

func spreadPortable(stream []int32, next, sets []Set256, gains []int32) int {
	total := 0
	for at, end, stride := 0, 0, 0; end < len(stream); {
		for at, end, stride = group(stream, end); at < end; at += stride {
			node := stream[at]
			own := &sets[node]
			a, b, c, d := own[0], own[1], own[2], own[3]
			for _, other := range stream[at+1 : at+stride] {
				set := &sets[other]
				a, b, c, d = a|set[0], b|set[1], c|set[2], d|set[3]
			}
			union := &next[node]
			union[0], union[1], union[2], union[3] = a, b, c, d
			gain := bits.OnesCount64(a^own[0]) + bits.OnesCount64(b^own[1]) + bits.OnesCount64(c^own[2]) + bits.OnesCount64(d^own[3])
			gains[node] += int32(gain)
			total += gain
		}
	}
	return total
}
