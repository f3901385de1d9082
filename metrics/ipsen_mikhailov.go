package metrics

import (
	"math"
	"slices"
)

func init() {
	Builtins.Register("ipsen_mikhailov", "Distance between the densities of the graphs' vibration frequencies.",
		func() Metric { return &IpsenMikhailov{Gamma: 0.08} })
}

// IpsenMikhailov is the L² distance on [0, ∞) between two densities, each a sum of Lorentzians
// centred on the roots of the Laplacian's eigenvalues, one zero left out.
type IpsenMikhailov struct {
	Gamma float64 `key:"gamma" doc:"Half width of each Lorentzian, from 1e-9 to 1e9."`
}

// Validate implements [Metric].
func (m *IpsenMikhailov) Validate() error { return requireWithin("gamma", m.Gamma, 1e-9, 1e9) }

// Traits implements [Metric].
func (*IpsenMikhailov) Traits() Traits {
	return Traits{Name: "ipsen_mikhailov", Source: "Ipsen and Mikhailov, 2002", Version: 1, Weights: true, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*IpsenMikhailov) Cost(size Size, reuse Reuse) Cost {
	n, _ := size.counts()
	cost := spectrumCost(size)
	cost.PairSeconds += 2.5e-9 * n * n
	cost.KeptBytes += 24 * n
	return cost.under(reuse)
}

// Measure implements [Metric].
func (m *IpsenMikhailov) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	x, y, err := vibrations.PairFor(a, b, m.Gamma)
	if err != nil {
		return 0, err
	}
	return x.distance(y), nil
}

var vibrations = NewKeyedFeature(func(p *Prepared, gamma float64, l *lorentzians) error {
	return l.fill(p, gamma)
})

// lorentzians is a density made of equal peaks. Lengths are in units of the half width γ.
type lorentzians struct {
	gamma       float64
	peaks       []lorentzian
	area        float64
	squaredNorm float64
}

// lorentzian is the function 1/((ω − centre)² + 1) on [0, ∞).
type lorentzian struct {
	centre float64
	area   float64 // π/2 + atan(centre)
	log    float64 // ln(centre² + 1)
}

func newLorentzian(centre float64) lorentzian {
	return lorentzian{centre, math.Pi/2 + math.Atan(centre), math.Log1p(centre * centre)}
}

func (l *lorentzians) fill(p *Prepared, gamma float64) error {
	values, err := Eigenvalues.For(p, Laplacian)
	if err != nil {
		return err
	}
	l.gamma, l.peaks, l.area, l.squaredNorm = gamma, l.peaks[:0], 0, 0
	for i, value := range (*values)[1:] {
		peak := newLorentzian(math.Sqrt(value) / gamma)
		l.peaks = append(l.peaks, peak)
		l.area += peak.area
		l.squaredNorm += 2*peak.overlap(l.peaks[:i]) + peak.overlap(l.peaks[i:])
	}
	l.squaredNorm /= l.area * l.area
	return nil
}

func (l *lorentzians) distance(other *lorentzians) float64 {
	if slices.Equal(l.peaks, other.peaks) {
		return 0
	}
	product := 0.0
	for _, peak := range l.peaks {
		product += peak.overlap(other.peaks)
	}
	return rootOfDifference(l.squaredNorm+other.squaredNorm, 2*product/(l.area*other.area)) / math.Sqrt(l.gamma)
}

// overlap integrates the product of a with the sum of others. For centres that are d apart, the
// closed form is (both areas + the slope of the log between them)/(d² + 4).
func (a lorentzian) overlap(others []lorentzian) float64 {
	sum := 0.0
	for i := range others {
		b := &others[i]
		d := a.centre - b.centre
		if math.Abs(d) > 1./8 {
			sum += ((a.area+b.area)*d + (a.log - b.log)) / (d * (d*d + 4))
			continue
		}
		// The difference of the logarithms would cancel.
		slope := (a.centre + b.centre) / (b.centre*b.centre + 1)
		if u := d * slope; math.Abs(u) > 0x1p-53 {
			slope *= math.Log1p(u) / u
		}
		sum += (a.area + b.area + slope) / (d*d + 4)
	}
	return sum
}
