package spec

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/param"
)

// The modes of rewiring.
const (
	Independent = "independent"
	Nested      = "nested"
	Compound    = "compound"
)

// Rewiring is a schedule of perturbations.
type Rewiring struct {
	Name         string
	Method       string  `key:"method,required" enum:"move,endpoint,swap,add,remove" doc:"What one step does."`
	Steps        *Levels `key:"steps" doc:"The levels as step counts: all, a list or a range."`
	Fractions    *Levels `key:"fractions" doc:"The levels as fractions of the link count: a list or a range."`
	Mode         string  `key:"mode" enum:"independent,nested,compound" doc:"Whether each level starts from the original, continues one trajectory, or applies its full steps to the previous level's graph."`
	Connected    bool    `key:"connected" doc:"Allow no step that raises the number of components."`
	Realizations int     `key:"realizations" doc:"How many times to repeat the schedule for each subject."`
	At           Place
}

// Levels is an ascending list of amounts of rewiring.
type Levels struct {
	All    bool // every step count from 1 to the number of links
	Values []float64
}

// Limits on a schedule.
const (
	MaxLevels       = 100_000
	maxRealizations = 1_000_000
	maxSteps        = 1e9
	maxFraction     = 100
)

func defaultRewiring() *Rewiring {
	return &Rewiring{Mode: Independent, Connected: true, Realizations: 1}
}

// Validate checks the schedule's values.
func (r *Rewiring) Validate() error {
	return errors.Join(
		param.Require(r.Steps != nil || r.Fractions != nil, "", "a schedule needs `steps` or `fractions`, such as `steps: all`"),
		param.Require(r.Steps == nil || r.Fractions == nil, "fractions", "give `steps` or `fractions`, not both"),
		param.Require(r.Realizations >= 1 && r.Realizations <= maxRealizations, "realizations", "must be from 1 to %d", maxRealizations),
	)
}

// LevelsFor returns the levels as the spec gave them, and the steps that they come to on a graph
// with the given number of links.
func (r *Rewiring) LevelsFor(links int) (levels []float64, steps []int) {
	switch {
	case r.Fractions != nil:
		for _, fraction := range r.Fractions.Values {
			// The nudge rounds a half up even where the product falls just short in binary.
			steps = append(steps, int(math.Round(fraction*float64(links)*(1+1e-13))))
		}
		return r.Fractions.Values, steps
	case r.Steps.All:
		for step := 1; step <= links; step++ {
			levels = append(levels, float64(step))
		}
	default:
		levels = r.Steps.Values
	}
	for _, level := range levels {
		steps = append(steps, int(level))
	}
	return levels, steps
}

func (l *loader) rewiring(key, node *yaml.Node) *Rewiring {
	r := defaultRewiring()
	r.Name, r.At = key.Value, l.place(key)
	l.decode(node, fmt.Sprintf("schedule %q", r.Name), r)
	return r
}

// levels reads the value of `steps` or `fractions`, or returns nil after reporting why not.
func (l *loader) levels(node *yaml.Node, key string) *Levels {
	counts := key == "steps"
	if counts && strings.EqualFold(node.Value, "all") {
		return &Levels{All: true}
	}
	var values []float64
	if node.Kind == yaml.MappingNode {
		if values = l.numberRange(node, MaxLevels); values == nil {
			return nil
		}
		if counts && lookup(node, "count") != nil {
			for i, x := range values {
				values[i] = math.Round(x)
			}
		}
		values = slices.Compact(values)
	} else if !l.set(reflect.ValueOf(&values).Elem(), node, param.Field{Key: key}) {
		return nil
	}
	if fault := checkLevels(values, counts); fault != "" {
		l.errorf(node, "`%s` %s", key, fault)
		return nil
	}
	return &Levels{Values: values}
}

// checkLevels sorts the levels, and says what is wrong with them, if anything.
func checkLevels(values []float64, counts bool) string {
	if len(values) == 0 || len(values) > MaxLevels {
		return fmt.Sprintf("takes 1 to %d levels, not %d", MaxLevels, len(values))
	}
	slices.Sort(values)
	for i, x := range values {
		switch {
		case counts && x != math.Trunc(x):
			return fmt.Sprintf("must be whole numbers, not %v; for a share of the links, use `fractions`", x)
		case counts && (x < 0 || x > maxSteps):
			return fmt.Sprintf("must be from 0 to %.0f, not %v", maxSteps, x)
		case !counts && (x < 0 || x > maxFraction):
			return fmt.Sprintf("must be from 0 to %d, where 1 is all the links, not %v", maxFraction, x)
		case i > 0 && x == values[i-1]:
			return fmt.Sprintf("lists %v twice; remove one", x)
		}
	}
	return ""
}

// String writes the levels as a spec could: evenly spaced ones as a range.
func (l Levels) String() string {
	if l.All {
		return "all"
	}
	if n := len(l.Values); n > 4 {
		first, last := l.Values[0], l.Values[n-1]
		step, even := (last-first)/float64(n-1), true
		for i, x := range l.Values {
			even = even && math.Abs(x-first-float64(i)*step) < 1e-9*step
		}
		if even {
			return fmt.Sprintf("{from: %.10g, to: %.10g, step: %.10g}", first, last, step)
		}
	}
	return list(l.Values)
}
