package runner

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/runexp/runexp/graph/rewire"
	"github.com/runexp/runexp/internal/random"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/spec"
)

const extentSuffix = "/extent"

// profiles compares each subject with its rewired copies.
type profiles struct {
	*study
	schedule *spec.Rewiring
	subjects []*subject
	ladders  []*ladder   // for each subject
	process  *ingredient // how graphs are rewired
	extent   *ingredient // how far and how often; not in any key, but a reason for new results
	values   [][][]float64
}

func newProfiles(s *study) (*profiles, error) {
	schedule := s.analysis.Rewiring
	p := &profiles{study: s, schedule: schedule, subjects: subjectsOf(s.groups)}
	p.process = newIngredient(schedule.Key(), []param.Setting{
		{Key: "method", Value: schedule.Method},
		{Key: "mode", Value: schedule.Mode},
		{Key: "connected", Value: strconv.FormatBool(schedule.Connected)},
		{Key: "version", Value: strconv.Itoa(rewire.Version)},
	})
	seed := seedSetting(s.point)
	p.process.hash, p.process.settings = hashOf(p.process.hash[:], []byte(seed.Value)), append(p.process.settings, seed)
	p.extent = newIngredient(schedule.Key(), param.Settings(schedule))
	p.extent.name += extentSuffix

	bySize := map[metrics.Size]*ladder{}
	for _, member := range p.subjects {
		if err := p.checkSchedule(member); err != nil {
			return nil, err
		}
		if err := s.admit(member, member); err != nil {
			return nil, err
		}
		if bySize[member.size()] == nil {
			bySize[member.size()] = newLadder(schedule, member.size())
		}
		p.ladders = append(p.ladders, bySize[member.size()])
	}
	return p, nil
}

func (p *profiles) checkSchedule(member *subject) error {
	first, at := p.subjects[0], p.schedule.At
	switch {
	case p.schedule.Steps == nil || !p.schedule.Steps.All:
		return nil
	case member.Links != first.Links:
		return at.Errorf("`steps: all` needs the same number of links in every graph, but %v has %d and %v has %d; use `fractions`, list the steps, or threshold to one size",
			first, first.Links, member, member.Links)
	case member.Links == 0 || member.Links > spec.MaxLevels:
		return at.Errorf("`steps: all` takes graphs of 1 to %d links, and %v has %d; give `steps` as a list or a range", spec.MaxLevels, member, member.Links)
	}
	return nil
}

// outline describes the profiles, without their values.
func (p *profiles) outline() *results.Profiles {
	outline := &results.Profiles{Groups: described(p.groups), Levels: p.ladders[0].levels, Realizations: p.schedule.Realizations}
	outline.Compound = p.schedule.Mode == spec.Compound
	for _, l := range p.ladders {
		outline.Steps = append(outline.Steps, l.steps)
	}
	return outline
}

func (p *profiles) curveLength() int { return len(p.ladders[0].levels) }

func (p *profiles) footprint() footprint {
	return footprint{values: float64(len(p.subjects)) * float64(p.curveLength()) * float64(p.schedule.Realizations), reuse: metrics.ReuseFirst}
}

// jobs takes turns among as many subjects as there are workers, so that no worker waits while
// another prepares the original that both need.
func (p *profiles) jobs() iter.Seq[*job] {
	return func(yield func(*job) bool) {
		for first := 0; first < len(p.subjects); first += p.workers {
			var turns []*origin
			most := 0
			for index := first; index < min(first+p.workers, len(p.subjects)); index++ {
				turns = append(turns, p.origin(index))
				most = max(most, turns[len(turns)-1].jobCount())
			}
			for n := range most {
				for _, o := range turns {
					if n < o.jobCount() && !yield(o.job(n)) {
						return
					}
				}
			}
		}
	}
}

// origin is what the jobs of one subject share.
type origin struct {
	*profiles
	index       int
	subject     *subject
	ladder      *ladder
	original    *metrics.Prepared
	stream      random.Stream
	series      []digest
	ingredients []*ingredient
	offset      uint64
}

func (p *profiles) origin(index int) *origin {
	member := p.subjects[index]
	o := &origin{
		profiles: p, index: index, subject: member, ladder: p.ladders[index],
		original:    metrics.Prepare(member.graph),
		stream:      random.Named(p.point.Seed, "rewire", member.source, member.ID, p.schedule.Method, p.schedule.Mode, strconv.FormatBool(p.schedule.Connected)),
		ingredients: []*ingredient{member.recipe, p.process, p.extent},
		offset:      member.shardOffset(),
	}
	for _, m := range p.metrics {
		o.series = append(o.series, hashOf([]byte("profile"), []byte(member.source), []byte(member.ID), member.recipe.hash[:], p.process.hash[:], m.recipe.hash[:]))
	}
	return o
}

// blocksPerJob keeps a trajectory in one job, since its later levels would replay the earlier ones.
func (o *origin) blocksPerJob() int {
	if o.schedule.Mode == spec.Independent {
		return 1
	}
	return len(o.ladder.blocks)
}

func (o *origin) jobCount() int {
	return o.schedule.Realizations * len(o.ladder.blocks) / o.blocksPerJob()
}

func (o *origin) job(n int) *job {
	blocks := o.ladder.blocks
	realization, first := n*o.blocksPerJob()/len(blocks), n*o.blocksPerJob()%len(blocks)
	j := &job{
		ordinal: o.offset + uint64(n), series: o.series, blocks: blocks[first:][:o.blocksPerJob()],
		realization: realization, ingredients: o.ingredients,
		size: o.subject.size(), reuse: metrics.ReuseFirst, prepares: 1 / float64(o.schedule.Realizations*len(o.ladder.rungs)),
		pairs: o.walk(realization),
	}
	j.makeSeconds = o.rewiringSeconds(j.blocks)
	if o.values != nil {
		j.store = func(metric, firstRung int, values []float64) {
			o.ladder.spread(o.values[metric][o.index][realization*o.curveLength():], firstRung, values)
		}
	}
	return j
}

// rewiringSeconds estimates the time to make one pair of the given blocks.
func (o *origin) rewiringSeconds(blocks []block) float64 {
	const perStep, perElement = 100e-9, 8e-9
	first, last := blocks[0], blocks[len(blocks)-1]
	low, high := o.ladder.stepsAt(first.first), o.ladder.stepsAt(last.first+last.count-1)
	steps := float64(low+high) / 2
	if o.schedule.Mode == spec.Nested {
		steps = float64(high) / float64(last.first+last.count)
	}
	return perStep*steps + perElement*float64(o.subject.Nodes+o.subject.Links)
}

func (p *profiles) collect() func(context.Context, *results.Writer) error {
	measured := p.outline()
	perSubject := p.schedule.Realizations * p.curveLength()
	for _, values := range p.newValues(len(p.subjects) * perSubject) {
		p.values = append(p.values, slices.Collect(slices.Chunk(values, perSubject)))
	}
	measured.Values = p.values
	return func(ctx context.Context, w *results.Writer) error {
		return w.Profiles(ctx, p.point, p.analysis, measured)
	}
}
