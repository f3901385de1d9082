package spec

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/runexp/runexp/param"
)

// Settings lists everything that a point's analyses depend on, with defaults spelled out, under
// the dotted keys that lead to it in a spec.
func (p *Point) Settings() []param.Setting {
	settings := []param.Setting{{Key: "seed", Value: strconv.Itoa(p.Seed)}}
	for _, source := range p.Sources {
		settings = append(settings, param.Prefixed(source.Key(), source.Settings())...)
	}
	for _, pool := range p.Pools {
		settings = append(settings, param.Setting{Key: "groups." + pool.Name, Value: list(pool.Members)})
	}
	for _, a := range p.Analyses {
		settings = append(settings, param.Prefixed("analyses."+a.Name, a.settings())...)
		for _, m := range a.Metrics {
			settings = append(settings, param.Prefixed(m.Key(), m.Settings())...)
		}
		if r := a.Rewiring; r != nil {
			settings = append(settings, param.Prefixed(r.Key(), param.Settings(r))...)
		}
		if a.Test != nil {
			settings = append(settings, param.Prefixed("analyses."+a.Name+".test", param.Settings(a.Test))...)
		}
	}
	return settings
}

// Key returns the dotted key under which the source is declared.
func (s *Source) Key() string {
	if s.Dataset != nil {
		return "datasets." + s.Name
	}
	return "generators." + s.Name
}

// Settings lists the source's keys and values.
func (s *Source) Settings() []param.Setting {
	if s.Dataset != nil {
		return param.Settings(s.Dataset)
	}
	return append(param.Settings(s.Generator), param.Settings(s.Generator.Model)...)
}

// Key returns the dotted key under which the metric is declared, or could be.
func (m Metric) Key() string { return "metrics." + m.Name }

// Settings lists all that decides the metric's values.
func (m Metric) Settings() []param.Setting {
	traits := m.Traits()
	settings := []param.Setting{{Key: "use", Value: traits.Name}, {Key: "version", Value: strconv.Itoa(traits.Version)}}
	return append(settings, param.Settings(m.Metric)...)
}

func (m Metric) String() string { return m.Name }

// Key returns the dotted key under which the schedule is declared.
func (r *Rewiring) Key() string { return "rewiring." + r.Name }

func (g GroupRef) String() string {
	if g.Label == "" {
		return g.Name
	}
	return g.Name + "." + g.Label
}

func (a *Analysis) settings() []param.Setting {
	var settings []param.Setting
	add := func(applies bool, key string, value any) {
		if applies {
			settings = append(settings, param.Setting{Key: key, Value: fmt.Sprint(value)})
		}
	}
	add(true, "type", a.Type)
	add(true, "groups", list(a.Groups))
	add(true, "metrics", list(a.Metrics))
	if a.Rewiring != nil {
		add(true, "rewiring", a.Rewiring.Name)
	}
	add(a.Type == Profile, "normalize", a.Normalize)
	add(a.Type == Pairwise, "posthoc", a.Posthoc)
	add(a.Pairs > 0, "pairs", a.Pairs)
	add(a.Skip, "on_refusal", "skip")
	return settings
}

func list[T any](values []T) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = fmt.Sprint(value)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
