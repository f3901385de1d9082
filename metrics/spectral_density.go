package metrics

import (
	"math"

	"github.com/runexp/runexp/internal/buffer"
)

func init() {
	Builtins.Register("spectral_density", "Root of the Jensen-Shannon divergence of the smoothed normalized Laplacian spectra.",
		func() Metric { return &SpectralDensity{Sigma: 0.01} })
}

// SpectralDensity is the root of the Jensen-Shannon divergence, in nats, between two densities on
// [0, 2], each a sum of Gaussians centred on the eigenvalues of the normalized Laplacian.
type SpectralDensity struct {
	Sigma float64 `key:"sigma" doc:"Standard deviation of each Gaussian, from 1e-5 to 1e6."`
}

// Validate implements [Metric].
func (m *SpectralDensity) Validate() error { return requireWithin("sigma", m.Sigma, 1e-5, 1e6) }

// Traits implements [Metric].
func (*SpectralDensity) Traits() Traits {
	return Traits{Name: "spectral_density", Source: "Banerjee, 2012", Version: 1, Weights: true, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (m *SpectralDensity) Cost(size Size, reuse Reuse) Cost {
	cost, points := spectrumCost(size), float64(simpsonIntervals(m.Sigma))
	cost.PrepareSeconds += 5e-7*float64(size.Nodes) + 2e-9*points
	cost.PairSeconds += 1e-8 * points
	cost.KeptBytes += 8 * points
	return cost.under(reuse)
}

// Measure implements [Metric].
func (m *SpectralDensity) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	bits, err := compareShares(spectralMasses, a, b, m.Sigma)
	return math.Sqrt(bits * math.Ln2), err
}

// simpsonIntervals divides [0, 2] into an even number of steps of at most σ/20, at which Simpson's
// rule is good to about 1e-8.
func simpsonIntervals(sigma float64) int { return 2 * max(100, int(math.Ceil(20/sigma))) }

// spectralMasses is the density on a grid, times Simpson's weights and scaled to sum to 1. The
// divergence is linear in a weight common to both sides, so that of the masses is the integral.
var spectralMasses = NewKeyedFeature(func(p *Prepared, sigma float64, into *[]float64) error {
	values, err := Eigenvalues.For(p, Normalized)
	if err != nil {
		return err
	}
	last := simpsonIntervals(sigma)
	*into = buffer.Zeroed(*into, last+1)
	masses, perUnit := *into, float64(last)/2
	for _, value := range *values {
		addGaussian(masses, value*perUnit, sigma*perUnit)
	}
	for i := 1; i < last; i++ {
		masses[i] *= float64(2 + 2*(i%2))
	}
	scaleToOne(masses)
	return nil
})

// addGaussian adds exp(−(i − centre)²/(2·width²)) to grid[i], out to where it is below 1e-17.
// The ratios of successive values form a geometric series, which saves an exponential a point.
func addGaussian(grid []float64, centre, width float64) {
	const reach = 9
	first := max(0, math.Ceil(centre-reach*width))
	last := min(float64(len(grid)-1), centre+reach*width)
	z, step := (first-centre)/width, 1/width
	height, ratio, decay := math.Exp(-z*z/2), math.Exp(-step*(z+step/2)), math.Exp(-step*step)
	for i := int(first); i <= int(last); i++ {
		grid[i] += height
		height *= ratio
		ratio *= decay
	}
}
