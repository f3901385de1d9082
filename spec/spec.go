// Package spec turns an experiment's YAML into a checked, resolved [Spec].
package spec

import (
	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/metrics"
)

// Spec is an experiment with its params filled in and every name resolved.
type Spec struct {
	Path        string // the file, as the caller named it
	Name        string
	Description string
	Set         []string       // the key=value overrides that were applied
	Sweep       []table.Column // the swept params, which lead every table; empty without a sweep
	Points      []*Point       // at least one; all have the same analyses, of the same types
	Claims      []Claim
	Report      Report
}

// Point is the experiment at one point of the sweep. Its lists keep the spec's order, and points
// share the values that no swept param touches.
type Point struct {
	Sweep    []string // one cell for each of Spec.Sweep
	Seed     int
	Sources  []*Source
	Pools    []Pool
	Metrics  []Metric // those declared; an analysis may name built-ins beside them
	Analyses []*Analysis
}

// Source is a dataset or a generator: exactly one of the two is set.
type Source struct {
	Name      string
	Dataset   *dataset.Dataset
	Generator *Generator
	At        Place
}

// Generator is a number of graphs drawn from a model.
type Generator struct {
	ModelName string `key:"model,required" doc:"The random model."`
	Count     int    `key:"count" doc:"How many graphs to draw. Default: 1, or one for each graph of degrees_from."`
	generate.Options
	Model       generate.Model
	DegreesFrom *GroupRef // for a configuration model, whose Count may then be 0 for "as many as there are"
}

// Pool is a group made of other groups.
type Pool struct {
	Name    string
	Members []GroupRef
}

// GroupRef names a source, one group of a dataset, or a pool.
type GroupRef struct {
	Name  string // the source or pool
	Label string // the group within a dataset; empty for all of them
	At    Place
}

// Metric is a metric under the name that tables show.
type Metric struct {
	Name string
	metrics.Metric
	At Place
}

// Claim is a statement about the results.
type Claim struct {
	Text  string `key:"text,required" doc:"The claim in words."`
	Check string `key:"check" doc:"An expression over the tables that is true if the claim holds. Without one the claim is not checked."`
	At    Place
}

// Report says what to write beside report.html, report.md and the SVG figures.
type Report struct {
	Formats []string `key:"formats" enum:"tex,pdf,png" doc:"Further formats: tex for booktabs tables, pdf and png for figures."`
}
