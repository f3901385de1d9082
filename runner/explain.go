package runner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/runner/cache"
)

// Cause is one reason for results to be missing from the cache. A result can have several.
type Cause struct {
	Reason string `json:"reason"`
	Tasks  int    `json:"tasks"`
}

// explainer traces each miss to the ingredients that the cache has not seen, and each of those to
// the settings in which it differs from its nearest predecessor.
type explainer struct {
	store   *cache.Cache
	study   *study
	reasons map[*ingredient][]string // within the study
	tasks   map[string]int
	related bool // the cache has seen some part of the experiment
}

func newExplainer(store *cache.Cache) *explainer {
	return &explainer{store: store, tasks: map[string]int{}}
}

func (e *explainer) explain(s *study, j *job, result int) error {
	if e.study != s {
		e.study, e.reasons = s, map[*ingredient][]string{}
	}
	_, metric := j.split(result)
	var reasons []string
	for _, used := range append(slices.Clip(j.ingredients), s.metrics[metric].recipe) {
		own, known := e.reasons[used]
		if !known {
			earlier, err := e.store.Ingredients(used.name)
			if err != nil {
				return err
			}
			own, e.related = used.changesFrom(earlier), e.related || len(earlier) > 0
			e.reasons[used] = own
		}
		for _, reason := range own {
			if !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	if len(reasons) == 0 {
		reasons = []string{"not computed yet: a new combination, an interrupted run or a damaged result"}
	}
	for _, reason := range reasons {
		e.tasks[reason]++
	}
	return nil
}

// causes lists the reasons, those behind the most results first.
func (e *explainer) causes(t Tally) []Cause {
	if !e.related && t.Cached == 0 && t.Tasks > 0 {
		return []Cause{{"the cache has nothing of this experiment yet", t.Tasks}}
	}
	causes := []Cause{}
	for _, reason := range slices.Sorted(maps.Keys(e.tasks)) {
		causes = append(causes, Cause{reason, e.tasks[reason]})
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Tasks, a.Tasks) })
	return causes
}

// changesFrom words how the ingredient differs from the closest of its earlier forms.
func (i *ingredient) changesFrom(earlier []cache.Ingredient) []string {
	if slices.ContainsFunc(earlier, func(e cache.Ingredient) bool { return e.Hash == i.hash }) {
		return nil
	}
	if len(earlier) == 0 {
		if declaration, _, _ := strings.Cut(i.name, "/"); strings.HasPrefix(i.name, "datasets.") || strings.HasPrefix(i.name, "generators.") {
			return []string{declaration + " has new graphs"}
		}
		return []string{strings.TrimSuffix(i.name, extentSuffix) + " is new"}
	}
	var closest []change
	for n, candidate := range earlier {
		if changes := changesBetween(parseSettings(candidate.Text), i.settings); n == 0 || len(changes) < len(closest) {
			closest = changes
		}
	}
	var reasons []string
	for _, c := range closest {
		switch c.key {
		case graphSetting, fileSetting: // a consequence, and a detail that decides nothing
		case contentsSetting:
			reasons = append(reasons, valueOf(i.settings, fileSetting)+" changed")
		default:
			reasons = append(reasons, c.String())
		}
	}
	if len(reasons) == 0 {
		return []string{i.name + " has another graph"}
	}
	return reasons
}

// change is a setting that differs. An empty value is one that is not set.
type change struct {
	key, old, new string
}

func (c change) String() string {
	return fmt.Sprintf("%s: %.80s → %.80s", c.key, cmp.Or(c.old, "not set"), cmp.Or(c.new, "not set"))
}

func changesBetween(old, current []param.Setting) []change {
	return mapChanges(settingsMap(old), settingsMap(current))
}

func mapChanges(old, current map[string]string) []change {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(current))
	slices.Sort(keys)
	var changes []change
	for _, key := range slices.Compact(keys) {
		if old[key] != current[key] {
			changes = append(changes, change{key, old[key], current[key]})
		}
	}
	return changes
}

func settingsMap(settings []param.Setting) map[string]string {
	values := make(map[string]string, len(settings))
	for _, setting := range settings {
		values[setting.Key] = setting.Value
	}
	return values
}

func valueOf(settings []param.Setting, key string) string { return settingsMap(settings)[key] }
