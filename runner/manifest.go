package runner

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/runexp/runexp/runner/output"
)

// manifest records what the experiment was made from. Its sources must have been opened.
func (r *Runner) manifest() *output.Manifest {
	first := r.spec.Points[0]
	m := &output.Manifest{
		Release: r.options.Release, Name: r.spec.Name, Spec: filepath.Base(r.spec.Path),
		Set: append([]string{}, r.spec.Set...), Analyses: analysisNames(r.analyses(first)),
		Resolved: settingsMap(first.Settings()), Inputs: maps.Clone(r.sources.inputs),
	}
	for i, claim := range r.spec.Claims {
		m.Resolved[fmt.Sprintf("claims.%d.text", i+1)], m.Resolved[fmt.Sprintf("claims.%d.check", i+1)] = claim.Text, claim.Check
	}
	base := settingsMap(first.Settings())
	for _, point := range r.spec.Points {
		if len(r.spec.Sweep) == 0 {
			break
		}
		swept := output.Point{At: pointName(r.spec, point), Changes: map[string]string{}}
		for _, c := range mapChanges(base, settingsMap(point.Settings())) {
			swept.Changes[c.key] = c.new
		}
		m.Sweep = append(m.Sweep, swept)
	}
	for external := range r.commands(r.spec.Points...) {
		maps.Copy(m.Inputs, external.Inputs())
	}
	return m
}

// drift words how what an experiment is made from now differs from what was recorded.
func drift(recorded, now *output.Manifest) []string {
	var lines []string
	if recorded.Release != now.Release {
		lines = append(lines, change{"release", recorded.Release, now.Release}.String())
	}
	for _, c := range mapChanges(recorded.Resolved, now.Resolved) {
		lines = append(lines, c.String())
	}
	if !slices.EqualFunc(recorded.Sweep, now.Sweep, func(a, b output.Point) bool { return a.At == b.At && maps.Equal(a.Changes, b.Changes) }) {
		lines = append(lines, "the sweep changed")
	}
	sameAnalyses := slices.Equal(recorded.Analyses, now.Analyses) // otherwise they read different inputs
	for _, c := range mapChanges(recorded.Inputs, now.Inputs) {
		switch {
		case c.old != "" && c.new != "":
			lines = append(lines, "input "+c.key+" changed")
		case c.old == "" && sameAnalyses:
			lines = append(lines, "input "+c.key+" is new")
		case sameAnalyses:
			lines = append(lines, "input "+c.key+" is no longer read")
		}
	}
	return lines
}
