package metrics

import "github.com/runexp/runexp/param"

// parameterless lends a Validate method to the metrics that have nothing to check.
type parameterless struct{}

// Validate implements [Metric].
func (parameterless) Validate() error { return nil }

func requireNorm(p float64) error {
	return param.Require(p >= 1, "p", "must be at least 1, or .inf for the largest gap; got %v", p)
}

// requireWithin checks that a parameter lies in a closed range, which NaN does not.
func requireWithin[T int | float64](key string, value, least, most T) error {
	return param.Require(value >= least && value <= most, key, "must be from %v to %v; got %v", least, most, value)
}
