package formula

import (
	"fmt"

	"github.com/expr-lang/expr/ast"

	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
)

// A stop unwinds the compiler or the evaluator from any depth. It never leaves the package.
type stop struct{ err error }

// catch, deferred, turns a stop into an error.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case stop:
		*err = cause.err
	default:
		panic(cause)
	}
}

func check(err error) {
	if err != nil {
		panic(stop{err})
	}
}

// fail stops an evaluation for a fault of the formula.
func fail(format string, args ...any) {
	check(fmt.Errorf(format, args...))
}

// refuse stops an evaluation because the formula is not defined for these graphs.
func refuse(format string, args ...any) {
	check(&metrics.Refusal{Metric: metricName, Reason: fmt.Sprintf(format, args...)})
}

// reject stops a compilation at a place in the source.
func reject(at ast.Node, format string, args ...any) {
	rejectAt(at.Location().From, format, args...)
}

func rejectAt(character int, format string, args ...any) {
	check(&param.Error{Key: "expr", Message: fmt.Sprintf(format, args...), Offset: character + 1})
}
