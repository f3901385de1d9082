package generate

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("stochastic_block", "Communities: a pair's link probability depends on the blocks of its nodes.",
		func() Model { return &StochasticBlock{} })
}

// MaxBlocks is the most blocks that a StochasticBlock may have.
const MaxBlocks = 10_000

// StochasticBlock links each pair independently, with a probability set by the blocks of its nodes.
// Nodes are numbered block by block.
type StochasticBlock struct {
	Sizes []int       `key:"sizes,required" doc:"Number of nodes in each block."`
	PIn   *float64    `key:"p_in" doc:"Link probability within a block."`
	POut  *float64    `key:"p_out" doc:"Link probability between blocks."`
	P     [][]float64 `key:"p" doc:"A symmetric matrix of link probabilities with a row for each block, in place of p_in and p_out."`
}

// Validate implements Model.
func (m *StochasticBlock) Validate() error {
	return validate(m, m.checkSizes(), m.checkProbabilities())
}

func (m *StochasticBlock) checkSizes() error {
	for _, size := range m.Sizes {
		if err := requireNodes("sizes", size); err != nil {
			return err
		}
	}
	return param.Require(len(m.Sizes) >= 1 && len(m.Sizes) <= MaxBlocks, "sizes", "must list from 1 to %d blocks, not %d", MaxBlocks, len(m.Sizes))
}

func (m *StochasticBlock) checkProbabilities() error {
	switch {
	case m.P == nil && (m.PIn == nil || m.POut == nil):
		return param.Errorf("", "stochastic_block needs both p_in and p_out, or a matrix p")
	case m.P == nil:
		return errors.Join(requireProbability("p_in", *m.PIn), requireProbability("p_out", *m.POut))
	case m.PIn != nil || m.POut != nil:
		return param.Errorf("p", "give the matrix p, or p_in and p_out, not both")
	case len(m.P) != len(m.Sizes):
		return param.Errorf("p", "has %d rows for %d blocks", len(m.P), len(m.Sizes))
	}
	for i, row := range m.P {
		if len(row) != len(m.Sizes) {
			return param.Errorf("p", "row %d has %d values for %d blocks", i+1, len(row), len(m.Sizes))
		}
		for j, p := range row {
			if !(p >= 0 && p <= 1) {
				return requireProbability("p", p)
			}
			if j < i && p != m.P[j][i] {
				return param.Errorf("p", "must be symmetric, but row %d, column %d is %v and row %d, column %d is %v", i+1, j+1, p, j+1, i+1, m.P[j][i])
			}
		}
	}
	return nil
}

// rectangle is the pairs between one block and a run of earlier nodes, which share a probability.
type rectangle struct {
	first, size int // of the earlier nodes
	p           float64
}

// block returns the probability within block i, which starts at node first, and its rectangles.
func (m *StochasticBlock) block(i, first int) (within float64, between []rectangle) {
	if m.P == nil {
		return *m.PIn, []rectangle{{0, first, *m.POut}}
	}
	start := 0
	for j, size := range m.Sizes[:i] {
		between = append(between, rectangle{start, size, m.P[i][j]})
		start += size
	}
	return m.P[i][i], between
}

// Size implements Model.
func (m *StochasticBlock) Size() (nodes, links int) {
	expected := 0.0
	for i, size := range m.Sizes {
		within, between := m.block(i, nodes)
		expected += within * float64(pairs(size))
		for _, r := range between {
			expected += r.p * float64(r.size*size)
		}
		nodes += size
	}
	return nodes, int(math.Round(min(expected, 1e18)))
}

// Draw implements Model.
func (m *StochasticBlock) Draw(rng *rand.Rand) (*graph.Graph, error) {
	links, first := roomFor(m), 0
	for i, size := range m.Sizes {
		within, between := m.block(i, first)
		for _, r := range between {
			for pair := range successes(r.size*size, r.p, rng) {
				links = append(links, link(r.first+pair%r.size, first+pair/r.size))
			}
		}
		links = appendWithin(links, first, size, within, rng)
		first += size
	}
	return graph.New(first, links)
}
