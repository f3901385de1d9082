package metrics

import (
	"math"
	"slices"

	"github.com/runexp/runexp/graph/measure"
	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/divergence"
	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/param"
)

func init() {
	Builtins.Register("schieber", "Differences in distance distribution, node dispersion and alpha centrality.",
		func() Metric { return &Schieber{Weights: slices.Clone(schieberWeights)} })
}

// Schieber is the D-measure of Schieber et al. (2017):
//
//	w₁ √JS(μ, μ′) + w₂ |√NND − √NND′| + (w₃/2) [√JS(P, P′) + √JS(Pᶜ, Pᶜ′)]
//
// μ is the distribution of hop distances, NND the spread of the nodes' own distributions about μ,
// and P and Pᶜ the sorted alpha centralities of the graph and of its complement.
type Schieber struct {
	// Weights left nil are the authors' own.
	Weights []float64 `key:"weights" doc:"Weights of the distance, dispersion and centrality terms, used as given."`
}

var schieberWeights = []float64{0.45, 0.45, 0.10}

func (m *Schieber) weights() []float64 {
	if m.Weights == nil {
		return schieberWeights
	}
	return m.Weights
}

// Validate implements [Metric].
func (m *Schieber) Validate() error {
	w := m.weights()
	if len(w) != len(schieberWeights) {
		return param.Errorf("weights", "needs three numbers, such as [0.45, 0.45, 0.1], not %d", len(w))
	}
	return param.Require(slices.Min(w) >= 0 && slices.Max(w) <= math.MaxFloat64, "weights", "must be finite and at least 0, not %v", w)
}

// Traits implements [Metric].
func (*Schieber) Traits() Traits {
	return Traits{Name: "schieber", Source: "Schieber et al., 2017", Version: 1, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*Schieber) Cost(size Size, reuse Reuse) Cost {
	n, m := size.counts()
	cost := hopsCost(size)
	cost.PrepareSeconds += 5e-8*n + 2e-8*m
	cost.KeptBytes += 40*n + 8*m
	return cost.under(reuse)
}

// Measure implements [Metric].
func (m *Schieber) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	// Neither feature can fail.
	x, y, _ := dispersions.Pair(a, b)
	p, q, _ := alphaCentralities.Pair(a, b)
	gap := func(p, q []float64) float64 { return math.Sqrt(divergence.JensenShannon(p, q)) }
	w := m.weights()
	return w[0]*gap(x.mean, y.mean) +
		w[1]*math.Abs(math.Sqrt(x.nnd)-math.Sqrt(y.nnd)) +
		w[2]/2*(gap(p.own, q.own)+gap(p.complement, q.complement)), nil
}

// hopCounts is how many nodes lie at each distance from each node.
var hopCounts = NewFeature(func(p *Prepared, hops *measure.Hops) error {
	hops.Find(p.Graph)
	return nil
})

type dispersion struct {
	mean []float64 // μ by hop; bin 0 holds the unreachable pairs
	nnd  float64
}

var dispersions = NewFeature(func(p *Prepared, d *dispersion) error {
	hops, _ := hopCounts.Of(p)
	diameter := 0
	if len(hops.Shells) > 0 {
		diameter = int(hops.Shells[len(hops.Shells)-1].Hop)
	}
	n := float64(p.Graph.Nodes())
	d.mean = buffer.Zeroed(d.mean, diameter+1)
	total := d.add(hops.Shells, n) + d.add(hops.Unreached, n)
	for hop := range d.mean {
		d.mean[hop] /= n * (n - 1)
	}
	d.nnd = max(0, total) / (n * (n - 1)) / math.Log(float64(max(2, diameter+1)))
	return nil
})

// add counts the pairs in shells into d.mean, and returns the sum over nodes and hops of
// size × ln(size / mean size). That is exactly 0 when all nodes are alike, which the root needs.
func (d *dispersion) add(shells []measure.Shell, n float64) float64 {
	pairs := func(s measure.Shell) float64 { return float64(s.Size) * float64(s.Nodes) }
	for _, s := range shells {
		d.mean[s.Hop] += pairs(s)
	}
	work := scratches.Get()
	defer scratches.Put(work)
	work.x = buffer.Sized(work.x, len(shells))
	logs := work.x
	for i, s := range shells {
		logs[i] = float64(s.Size) * n / d.mean[s.Hop]
	}
	kernel.Log(logs, logs)
	sum := 0.0
	for i, s := range shells {
		sum += pairs(s) * logs[i]
	}
	return sum
}
