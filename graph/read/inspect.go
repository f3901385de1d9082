package read

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/runexp/runexp/graph"
)

// Report says what a file holds.
type Report struct {
	Variables []Variable // its arrays or sheets
	Readings  []Reading  // one for each way in which it can be read
}

// Variable is an array or a sheet.
type Variable struct {
	Name  string
	Shape string // such as "90×90×12 double"
}

// Reading sums up the graphs that one way of reading a file gives. Where an option is still needed,
// a missing value counts as no link, a pair of nodes has whichever of its two weights is further
// from zero, a repeated link has their sum, and negative weights stay.
type Reading struct {
	Format   string
	Variable string // the array, sheet or weight attribute
	How      string

	Graphs                 int
	FewestNodes, MostNodes int
	Links                  int
	Weighted               bool
	WeightSum              float64

	Needs []Setting // what File lacks to read it, with a value to consider
	Notes []string  // why, or else why it cannot be read
}

// Inspect describes a file, even one that File would refuse for want of an option.
func Inspect(path string, o Options) (*Report, error) {
	report, err := inspect(path, &o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

func inspect(path string, o *Options) (*Report, error) {
	src, err := load(path)
	if err != nil {
		return nil, err
	}
	report := &Report{}
	if report.Readings, err = readings(src, *o); err != nil {
		return nil, err
	}
	if list := formats[report.Readings[0].Format].variables; list != nil {
		report.Variables, err = list(src)
	}
	return report, err
}

// mostReadings bounds the answers that are tried for one question.
const mostReadings = 1000

// readings tries each answer to each question that a source raises.
func readings(src *source, o Options) ([]Reading, error) {
	found, err := parse(src, &o)
	q, open := errors.AsType[*question](err)
	if err == nil {
		summary, err := summarize(found, &o)
		return []Reading{summary}, err
	} else if !open {
		return nil, err
	}
	var all, failed []Reading
	for _, choice := range q.choices[:min(len(q.choices), mostReadings)] {
		if q.key == "weight" && choice == noWeight {
			continue
		}
		setting, answered := Setting{q.key, choice}, o
		if !answered.set(setting) {
			return nil, err
		}
		some, err := readings(src, answered)
		if err != nil && q.key == "variable" {
			failed = append(failed, Reading{Variable: choice, Notes: []string{"cannot be read: " + err.Error()}})
		}
		if err != nil {
			continue
		}
		for _, r := range some {
			if !slices.ContainsFunc(r.Needs, func(s Setting) bool { return s.Key == q.key }) {
				r.Needs = slices.Insert(r.Needs, 0, setting)
				r.Notes = slices.Insert(r.Notes, 0, fmt.Sprintf("needs %v (%s)", setting, q.reason))
			}
			all = append(all, r)
		}
	}
	if len(all) == 0 {
		o.set(Setting{q.key, q.choices[0]})
		_, err := readings(src, o)
		return nil, err
	}
	return append(all, failed...), nil
}

func summarize(found *reading, o *Options) (Reading, error) {
	r := Reading{Format: found.format, Variable: found.variable, How: found.how, FewestNodes: graph.MaxNodes}
	err := found.each(o, func(c *cleaning) error {
		if err := c.clean(); err != nil {
			return err
		}
		r.Graphs, r.Links, r.WeightSum = r.Graphs+1, r.Links+len(c.links), r.WeightSum+weightSum(c.links)
		r.FewestNodes, r.MostNodes = min(r.FewestNodes, c.nodes), max(r.MostNodes, c.nodes)
		r.Weighted = r.Weighted || slices.ContainsFunc(c.links, func(link graph.Link) bool { return link.Weight != 1 })
		if c.mirrored && r.Graphs == 1 {
			r.How += "; one half is empty, so the other is mirrored"
		}
		for _, q := range c.open {
			if !slices.ContainsFunc(r.Needs, func(s Setting) bool { return s.Key == q.key }) {
				r.Needs = append(r.Needs, Setting{q.key, q.choices[0]})
				r.Notes = append(r.Notes, fmt.Sprintf("needs %s (%s)", q.cure(), q.reason))
			}
		}
		return nil
	})
	return r, err
}

// Nodes gives the graphs' size, or its range where they differ, as in "10-28".
func (r Reading) Nodes() string {
	if r.FewestNodes == r.MostNodes {
		return strconv.Itoa(r.MostNodes)
	}
	return fmt.Sprintf("%d-%d", r.FewestNodes, r.MostNodes)
}
