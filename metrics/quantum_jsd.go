package metrics

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/sparse"
	"github.com/runexp/runexp/param"
)

func init() {
	Builtins.Register("quantum_jsd", "Root of the Jensen-Shannon divergence of the graphs' density matrices.",
		func() Metric { return &QuantumJSD{Beta: 0.1} })
}

// QuantumJSD is √(S((ρ + ρ′)/2) − S(ρ)/2 − S(ρ′)/2), where ρ is exp(−βL) scaled to trace 1 and S is
// the von Neumann entropy in bits.
type QuantumJSD struct {
	Beta float64 `key:"beta" doc:"Diffusion time, or inverse temperature, above 0."`
}

// Validate implements [Metric].
func (m *QuantumJSD) Validate() error {
	return param.Require(m.Beta > 0 && !math.IsInf(m.Beta, 1), "beta", "must be finite and above 0; got %v", m.Beta)
}

// Traits implements [Metric].
func (*QuantumJSD) Traits() Traits {
	return Traits{Name: "quantum_jsd", Source: "De Domenico and Biamonte, 2016", Version: 1, SameNodes: true, Weights: true, Disconnected: true}
}

// Cost implements [Metric].
func (m *QuantumJSD) Cost(size Size, reuse Reuse) Cost {
	nodes, links := size.counts()
	cost := exponentialCost(size, m.Beta*8*links/max(1, nodes))
	cost.PairSeconds += spectrumCost(size).PrepareSeconds
	return cost.under(reuse)
}

// Measure implements [Metric].
func (m *QuantumJSD) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	if a.Graph.Equal(b.Graph) {
		return 0, nil
	}
	x, y, err := gibbsStates.PairFor(a, b, m.Beta)
	if err != nil {
		return 0, err
	}
	s, mixture := scratches.Get(), matrices.Get()
	defer scratches.Put(s)
	defer matrices.Put(mixture)
	n := a.Graph.Nodes()
	mixture.Reset(n, n)
	for i := range n {
		row, other := mixture.Row(i), y.density.Row(i)
		for j, entry := range x.density.Row(i) {
			row[j] = (entry + other[j]) / 2
			mixture.Data[j*mixture.Stride+i] = row[j]
		}
	}
	s.x = buffer.Sized(s.x, n)
	if err := linalg.SymmetricEigenvalues(mixture, s.x); err != nil {
		return 0, err
	}
	return rootOfDifference(shannonEntropy(s.x), (x.entropy+y.entropy)/2) / math.Sqrt(math.Ln2), nil
}

type gibbsState struct {
	density sparse.Triangle
	entropy float64 // in nats
}

var gibbsStates = NewKeyedFeature(func(p *Prepared, beta float64, state *gibbsState) error {
	s := scratches.Get()
	defer scratches.Put(s)
	largest := s.strengths(p.Graph)

	// The mean energy below loses a digit for each power of ten in β·largest.
	if beta*largest <= 30 && seriesIsCheaper(sizeOf(p.Graph), beta*largest) {
		for u, strength := range s.x {
			s.x[u] = largest - strength
		}
		exponentialBySeries(&state.density, p, s.x, beta, largest)
		partition, energy := state.normalize(), 0.0
		for link := range p.Graph.All() {
			u, v := state.density.Row(int(link.U)), state.density.Row(int(link.V))
			energy += link.Weight * (u[link.U] + v[link.V] - 2*v[link.U])
		}
		state.entropy = beta*energy + math.Log(partition)
		return nil
	}

	e, err := eigensystems.For(p, Laplacian)
	if err != nil {
		return err
	}
	exponentialByEigenvectors(&state.density, e, -beta)
	state.normalize()
	for i, value := range e.values {
		s.x[i] = math.Exp(-beta * value)
	}
	state.entropy = shannonEntropy(s.x)
	return nil
})

// normalize divides the matrix by its trace, which it returns.
func (g *gibbsState) normalize() (trace float64) {
	for i := range g.density.Rows {
		trace += g.density.Row(i)[i]
	}
	floats.Scale(1/trace, g.density.Data)
	return trace
}

// shannonEntropy returns the entropy in nats of the positive weights, scaled to sum to 1.
// It overwrites them.
func shannonEntropy(weights []float64) float64 {
	total := floats.SumCompensated(weights)
	for i, weight := range weights {
		weights[i] = 0
		if share := weight / total; share > 0x1p-1022 {
			weights[i] = -share * math.Log(share)
		}
	}
	return floats.SumCompensated(weights)
}
