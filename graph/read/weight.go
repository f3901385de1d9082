package read

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

// noWeight is the value of the weight option that reads every link as 1.
const noWeight = "none"

// chooseWeight returns which of the links' numeric attributes holds their weight, or -1 for none.
// Only a name that says so is taken unasked: a year or a length would pass for a weight unnoticed.
func chooseWeight(names []string, o *Options) (int, error) {
	find := func(name string) int {
		if at := slices.Index(names, name); at >= 0 {
			return at
		}
		return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	if o.Weight != "" {
		at := find(o.Weight)
		if at < 0 && o.Weight != noWeight {
			return 0, fmt.Errorf("the links have no numbers called %q to take as weight; %s", o.Weight, param.Suggest(o.Weight, slices.Concat(names, []string{noWeight})))
		}
		return at, nil
	}
	for _, name := range []string{"weight", "weights", "value"} {
		if at := find(name); at >= 0 {
			return at, nil
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.Contains([]string{"", "id", "edgeid", "key", "label", "index"}, heading(name))
	})
	if len(candidates) == 0 {
		return -1, nil
	}
	return 0, ask("weight", append(candidates, noWeight), "the links carry numbers, but none is called weight")
}

// attributes collects the named values that links carry, in formats where each link has its own.
type attributes struct {
	names    roster
	values   [][]attribute
	fault    map[int32]error // why an attribute cannot be the weight
	defaults map[string]string
}

type attribute struct {
	link  int
	value float64
}

func (a *attributes) slot(name string) int32 {
	at := a.names.number(name)
	if int(at) == len(a.values) {
		a.values = append(a.values, nil)
	}
	return at
}

func (a *attributes) add(link int, name, text string, line int) {
	at := a.slot(name)
	if value, ok := number(strings.TrimSpace(text)); ok {
		a.values[at] = append(a.values[at], attribute{link, value})
	} else if a.fault[at] == nil {
		if a.fault == nil {
			a.fault = map[int32]error{}
		}
		a.fault[at] = atLine(line, "the %s %.40q is not a number", name, text)
	}
}

// weigh gives links the weights in the chosen attribute, if there is one, and returns its name.
func (a *attributes) weigh(links []graph.Link, o *Options) (name string, err error) {
	for _, name := range slices.Sorted(maps.Keys(a.defaults)) {
		a.slot(name)
	}
	var names []string
	for at, name := range a.names.names {
		finite := slices.ContainsFunc(a.values[at], func(v attribute) bool { return !missing(v.value) })
		if a.fault[int32(at)] == nil && finite || strings.EqualFold(name, "weight") || name == o.Weight {
			names = append(names, name)
		}
	}
	chosen, err := chooseWeight(names, o)
	if err != nil || chosen < 0 {
		return "", err
	}
	name = names[chosen]
	at, unset := a.names.number(name), math.NaN()
	if text, ok := a.defaults[name]; ok {
		unset, _ = number(strings.TrimSpace(text))
	}
	for i := range links {
		links[i].Weight = unset
	}
	for _, v := range a.values[at] {
		links[v.link].Weight = v.value
	}
	return name, a.fault[at]
}
