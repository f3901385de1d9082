package metrics

import (
	"math"
	"sync"

	"github.com/runexp/runexp/internal/buffer"
	"github.com/runexp/runexp/internal/kernel"
)

func init() {
	Builtins.Register("netlsd", "Distance between the heat traces of the normalized Laplacians, over 250 times.",
		func() Metric { return &NetLSD{} })
}

// NetLSD is the Euclidean distance between two heat traces: the mean of exp(−tλ) over the whole
// spectrum of the normalized Laplacian, at 250 times spaced evenly in the logarithm from 0.01 to 100.
type NetLSD struct{ parameterless }

// Traits implements [Metric].
func (*NetLSD) Traits() Traits {
	return Traits{Name: "netlsd", Source: "Tsitsulin et al., 2018", Version: 1, Weights: true, Disconnected: true, UnequalSizes: true}
}

// Cost implements [Metric].
func (*NetLSD) Cost(size Size, reuse Reuse) Cost {
	cost := spectrumCost(size)
	cost.PrepareSeconds += 2e-9 * heatTimeCount * float64(size.Nodes)
	cost.KeptBytes += 8 * heatTimeCount
	return cost.under(reuse)
}

// Measure implements [Metric].
func (*NetLSD) Measure(a, b *Prepared, _ Reuse) (float64, error) {
	return compareVectors(heatTraces, a, b, struct{}{})
}

const heatTimeCount = 250

// heatTimes ends in zeros up to a whole number of blocks, which the kernels take fastest.
var heatTimes = sync.OnceValue(func() []float64 {
	times := make([]float64, kernel.Pad(heatTimeCount))
	for j := range heatTimeCount {
		times[j] = math.Pow(10, -2+4*float64(j)/(heatTimeCount-1))
	}
	return times
})

var heatTraces = NewFeature(func(p *Prepared, trace *[]float64) error {
	values, err := Eigenvalues.For(p, Normalized)
	if err != nil {
		return err
	}
	s, times := scratches.Get(), heatTimes()
	defer scratches.Put(s)
	s.x, *trace = buffer.Sized(s.x, len(times)), buffer.Zeroed(*trace, len(times))
	for _, value := range *values {
		kernel.Scale(s.x, -value, times)
		kernel.Exp(s.x, s.x)
		kernel.Axpy(1/float64(len(*values)), s.x, *trace)
	}
	*trace = (*trace)[:heatTimeCount]
	return nil
})
