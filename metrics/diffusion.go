package metrics

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/heat"
	"github.com/runexp/runexp/param"
)

func init() {
	Builtins.Register("diffusion", "Largest gap between the heat kernels, over all times.",
		func() Metric { return &Diffusion{} })
}

// Diffusion is the graph diffusion distance of Hammond, Gur and Johnson (2013): the supremum of
// ‖exp(−tL) − exp(−tL′)‖ over t ≥ 0, the limit at infinity included. Of several peaks the highest counts.
type Diffusion struct {
	T *float64 `key:"t" doc:"Take the gap at this time, rather than the largest."`
}

// Validate implements [Metric].
func (m *Diffusion) Validate() error {
	if m.T == nil {
		return nil
	}
	return param.Require(*m.T >= 0, "t", "must be at least 0, not %v; leave it out for the largest gap", *m.T)
}

// Traits implements [Metric].
func (*Diffusion) Traits() Traits {
	return Traits{Name: "diffusion", Source: "Hammond, Gur and Johnson, 2013", Version: 1, SameNodes: true, Weights: true, Disconnected: true}
}

// usualProducts is how many sparse products the route by moments takes for most pairs.
const usualProducts = 11

// diffusionSeconds estimates the steps of the two routes: one graph's eigensystem, the rest of the
// direct route, and one sparse product with all the eigenvectors. They choose the route, so they
// are the same on every machine.
func diffusionSeconds(size Size, reuse Reuse) (eigen, direct, product float64) {
	n, m := size.counts()
	eigen = n * n * (2e-8 + 1.4e-10*n)
	direct = n * n * (6e-9 + 5.5e-11*n)
	if reuse != ReuseBoth {
		direct += eigen
	}
	return eigen, direct, n * (2.5e-8 + 7e-11*(3*n+2*m))
}

// Cost implements [Metric].
func (*Diffusion) Cost(size Size, reuse Reuse) Cost {
	eigen, direct, product := diffusionSeconds(size, reuse)
	matrix := 8 * float64(size.Nodes) * float64(size.Nodes)
	cost := Cost{PrepareSeconds: eigen, PairSeconds: min(direct, usualProducts*product), KeptBytes: 2 * matrix, WorkBytes: 9 * matrix}
	if reuse == ReuseNone {
		cost.PairSeconds += eigen
		cost.WorkBytes += cost.KeptBytes
	}
	return cost
}

// Measure implements [Metric].
func (m *Diffusion) Measure(a, b *Prepared, reuse Reuse) (float64, error) {
	if a.Graph.Equal(b.Graph) || m.T != nil && *m.T == 0 {
		return 0, nil
	}
	w := diffusionWorks.Get()
	defer diffusionWorks.Put(w)
	w.ends.Set(a.Components(), b.Components())
	// The moments may cost as much as the direct route would, and no more.
	if _, direct, product := diffusionSeconds(sizeOf(b.Graph), reuse); direct > usualProducts*product {
		distance, err := m.byMoments(w, a, b, direct/product)
		if err != nil || distance >= heat.Resolution {
			return distance, err
		}
	}
	return m.directly(w, a, b)
}

type diffusionWork struct {
	ends    heat.Ends
	moments heat.Moments
	direct  heat.Direct
	search  heat.Search
}

var diffusionWorks buffer.Pool[diffusionWork]

// byMoments returns NaN if it would take more than so many products.
func (m *Diffusion) byMoments(w *diffusionWork, a, b *Prepared, products float64) (float64, error) {
	basis, err := heatBases.Of(a)
	if err != nil {
		return 0, err
	}
	matrix, _ := sparseMatrices.Of(b)
	w.moments.Set(basis, b.Graph, matrix, &w.ends, products)
	return m.read(&w.moments, &w.search), nil
}

func (m *Diffusion) directly(w *diffusionWork, a, b *Prepared) (float64, error) {
	x, y, err := eigensystems.PairFor(a, b, Laplacian)
	if err != nil {
		return 0, err
	}
	w.direct.Set(x.spectrum(), y.spectrum(), &w.ends)
	return m.read(&w.direct, &w.search), nil
}

func (m *Diffusion) read(curve heat.Curve, search *heat.Search) float64 {
	if m.T != nil {
		return math.Sqrt(heat.At(curve, *m.T))
	}
	return math.Sqrt(search.Peak(curve))
}

var heatBases = NewFeature(func(p *Prepared, basis *heat.Basis) error {
	e, err := eigensystems.For(p, Laplacian)
	if err == nil {
		basis.Set(e.spectrum())
	}
	return err
})
