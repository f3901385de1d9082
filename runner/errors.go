package runner

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/spec"
)

// placed gives an error a place in the spec, unless it has one. That marks it as a fault of the
// spec or its input, rather than a failure of the run.
func placed(err error, at spec.Place, format string, args ...any) error {
	if _, has := errors.AsType[*spec.Diagnostic](err); has {
		return err
	}
	return at.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*metrics.Refusal](err)
	return refused
}

// failure words a metric's error on a pair.
func (m *metric) failure(err error, pair string) error {
	if isRefusal(err) {
		return placed(err, m.At, "%s", pair)
	}
	return fmt.Errorf("metric %q failed on %s: %w", m.Name, pair, err)
}

func pairName(a, b *subject) string {
	if a == b {
		return a.String()
	}
	return fmt.Sprintf("%v against %v", a, b)
}

// pointError is an error at one point of a sweep.
type pointError struct {
	error
	point string
}

func (e pointError) Error() string {
	return fmt.Sprintf("%v\n  at the sweep's point %s", e.error, e.point)
}
func (e pointError) Unwrap() error { return e.error }

// atPoint adds the point of the sweep to an error.
func (r *Runner) atPoint(point *spec.Point, err error) error {
	if len(r.spec.Sweep) == 0 || err == nil {
		return err
	}
	return pointError{err, pointName(r.spec, point)}
}

func pointName(s *spec.Spec, point *spec.Point) string {
	var parts []string
	for i, column := range s.Sweep {
		parts = append(parts, column.Name+"="+point.Sweep[i])
	}
	return strings.Join(parts, " ")
}
