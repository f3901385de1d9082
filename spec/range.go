package spec

import (
	"errors"
	"math"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/param"
)

// numberRange is evenly spaced numbers, for levels and sweeps.
type numberRange struct {
	From  float64  `key:"from,required" doc:"The first value."`
	To    float64  `key:"to,required" doc:"The last value, which is included if the steps reach it."`
	Step  *float64 `key:"step" doc:"The gap between values. Default: 1."`
	Count *int     `key:"count" doc:"The number of values, in place of step."`
	Scale string   `key:"scale" enum:"linear,log" doc:"How count values are spaced."`
}

func (r *numberRange) Validate() error {
	return errors.Join(
		param.Require(!math.IsInf(r.From, 0) && !math.IsInf(r.To, 0), "", "a range's `from` and `to` must be finite"),
		param.Require(r.To >= r.From, "to", "must be at least `from`"),
		param.Require(r.Step == nil || r.Count == nil, "count", "give `step` or `count`, not both"),
		param.Require(r.Step == nil || *r.Step > 0 && !math.IsInf(*r.Step, 0), "step", "must be finite and above 0"),
		param.Require(r.Count == nil || *r.Count >= 2, "count", "must be at least 2"),
		param.Require(r.Scale != "log" || r.Count != nil, "scale", "log needs `count` in place of `step`"),
		param.Require(r.Scale != "log" || r.From > 0, "from", "must be above 0 on a log scale"),
	)
}

// numberRange reads a range of at most limit values, or returns nil after reporting why not.
func (l *loader) numberRange(node *yaml.Node, limit int) []float64 {
	var r numberRange
	if !l.decode(node, "a range", &r) {
		return nil
	}
	step, count := 1.0, 0.0
	if r.Step != nil {
		step = *r.Step
	}
	if r.Count != nil {
		count = float64(*r.Count)
		step = (r.To - r.From) / (count - 1)
	} else {
		count = 1 + math.Floor((r.To-r.From)/step+1e-9) // 0.1 + 2·0.1 must reach 0.3
	}
	if count > float64(limit) {
		l.errorf(node, "the range has %.0f values, and the limit is %d; use a larger step or a smaller count", count, limit)
		return nil
	}
	values := make([]float64, int(count))
	for i := range values {
		x := r.From + float64(float64(i)*step)
		if r.Scale == "log" {
			x = r.From * math.Pow(r.To/r.From, float64(i)/(count-1))
		} else if math.Abs(x) < 1e-9*step && i > 0 {
			x = 0
		}
		// Keep the digits that a table shows, so that a range and the list of its values are the same.
		values[i], _ = strconv.ParseFloat(string(table.AppendNumber(nil, x)), 64)
	}
	return values
}
