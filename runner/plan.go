package runner

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/runner/cache"
)

// Plan is the DAG of an experiment, with what the cache already holds of it.
type Plan struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Jobs   int    `json:"jobs"`
	Tally
	Nodes  []*Node  `json:"nodes"` // each after those that it needs
	Causes []Cause  `json:"causes"`
	Notes  []string `json:"notes,omitempty"`
}

// Tally counts distinct results. One that several analyses or points share counts for the first.
type Tally struct {
	Tasks      int     `json:"tasks"`
	Cached     int     `json:"cached"`
	CPUSeconds float64 `json:"cpu_seconds"` // an estimate for the rest, on one core
}

// Node is one step of a plan, over all points of the sweep.
type Node struct {
	ID     string   `json:"id"`
	Kind   string   `json:"kind"` // dataset, generator, rewiring, distances, analysis or report
	Detail string   `json:"detail"`
	Needs  []string `json:"needs"`
	Tally  *Tally   `json:"work,omitempty"` // for distances
}

// Missing returns the work that is left.
func (t *Tally) Missing() Work { return Work{t.Tasks - t.Cached, t.CPUSeconds} }

// Plan works out what Run would do, and why. It writes nothing and starts no program.
func (r *Runner) Plan(ctx context.Context) (*Plan, error) {
	store, err := cache.OpenExisting(r.options.Cache)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	r.sources.env.Offline = true
	defer func() { r.sources.env.Offline = false }()
	why := newExplainer(store)
	plan, err := r.survey(ctx, store, why.explain)
	if err != nil {
		return nil, err
	}
	plan.Causes = why.causes(plan.Tally)
	return plan, nil
}

// survey goes through the whole experiment without computing, so that every fault of the input
// shows before the work starts. It calls miss once for each result that the cache lacks.
func (r *Runner) survey(ctx context.Context, store *cache.Cache, miss func(*study, *job, int) error) (*Plan, error) {
	plan := &Plan{Name: r.spec.Name, Points: len(r.spec.Points), Jobs: r.options.Jobs}
	counted := familyCounts{seed: maphash.MakeSeed(), realizations: map[uint64]int32{}}
	for point := range r.points() {
		for _, a := range r.analyses(point) {
			s, err := r.study(ctx, point, a)
			if errors.Is(err, dataset.ErrNotDownloaded) {
				plan.note("analysis " + a.Name + " is not counted: its data is not downloaded yet, which `run` will do")
				continue
			}
			if err != nil {
				return nil, r.atPoint(point, err)
			}
			r.options.Progress.Status("checking the cache")
			tallies := plan.addStudy(s)
			for j, err := range s.lookUp(store, r.options.Shard) {
				if err = errors.Join(err, ctx.Err()); err != nil {
					return nil, err
				}
				for result, missing := range j.missing {
					if !counted.first(j, result) {
						continue
					}
					_, metric := j.split(result)
					for _, tally := range [...]*Tally{tallies[metric], &plan.Tally} {
						tally.count(s, j, result)
					}
					if missing && miss != nil {
						if err := miss(s, j, result); err != nil {
							return nil, err
						}
					}
				}
			}
		}
	}
	plan.addReport()
	return plan, nil
}

func (t *Tally) count(s *study, j *job, result int) {
	if t.Tasks++; j.missing[result] {
		t.CPUSeconds += s.work(j, result).Seconds
	} else {
		t.Cached++
	}
}

// familyCounts tells a result that was met before, in memory that does not grow with the
// realizations: those of one family always come in ascending order.
type familyCounts struct {
	seed         maphash.Seed
	realizations map[uint64]int32
}

func (f familyCounts) first(j *job, result int) bool {
	key := j.key(result)
	family := maphash.Bytes(f.seed, key[:familySize])
	if int32(j.realization) < f.realizations[family] {
		return false
	}
	f.realizations[family] = int32(j.realization) + 1
	return true
}

func (p *Plan) note(text string) {
	if !slices.Contains(p.Notes, text) {
		p.Notes = append(p.Notes, text)
	}
}

// Reach adds the results that the experiment uses to reached, for the cache's garbage collection.
func (r *Runner) Reach(ctx context.Context, reached cache.Reached) error {
	for point := range r.points() {
		for _, a := range r.analyses(point) {
			s, err := r.study(ctx, point, a)
			if err != nil {
				return r.atPoint(point, err)
			}
			for _, m := range s.metrics {
				reached.Ingredients[m.recipe.hash] = true
			}
			for j := range s.design.jobs() {
				for result := range j.results() {
					reached.Results[j.key(result)] = true
				}
				for _, used := range j.ingredients {
					reached.Ingredients[used.hash] = true
				}
			}
		}
	}
	return ctx.Err()
}
