// Package table defines the result tables' columns, and writes and reads them as CSV.
package table

import (
	"slices"
	"strings"
)

// Kind is the type of a column's cells.
type Kind int

// The kinds of column.
const (
	Text Kind = iota
	Number
	Bool
)

// Column is one column of a table.
type Column struct {
	Name string
	Kind Kind
}

// Schema is a table's name and columns. A sweep puts its own columns in front of these.
type Schema struct {
	Name    string // the file's stem, and the table's name in a claim
	Columns []Column
}

// The tables. Their names and columns are a contract with users: add columns at the end only.
var (
	Graphs           = define("graphs", "group subject nodes# links# components# weight_sum#")
	Claims           = define("claims", "claim status")
	Profiles         = define("profiles", "group subject metric level# steps# mean# sd#")
	Summary          = define("summary", "group metric level# mean# p05# p95#")
	Tests            = define("tests", "metric level# statistic# effect# p# p_adjusted# significant?")
	Discriminability = define("discriminability", "metric levels# significant# percent# percent_low# percent_high# p_global#")
	Runtime          = define("runtime", "metric prepared? pairs# mean_s# median_s# p05_s# p95_s#")
	Samples          = define("samples", "metric prepared? seconds#")
	Distances        = define("distances", "metric group_a a group_b b distance#")
	Separation       = define("separation", "metric pseudo_f# p# p_dispersion# auc# aupr# balanced_accuracy#")
	Posthoc          = define("posthoc", "metric group_a group_b pseudo_f# p# p_adjusted# p_dispersion# auc# aupr# balanced_accuracy#")
	Embedding        = define("embedding", "metric group subject mds_1# mds_2#")
	Contrast         = define("contrast", "metric group pairs# mean# sd# z#")
	Pairs            = define("pairs", "metric group pair# a b distance#")
)

// ByAnalysis lists the tables that each type of analysis can write.
var ByAnalysis = map[string][]Schema{
	"profile":          {Profiles, Summary},
	"discriminability": {Profiles, Summary, Tests, Discriminability},
	"runtime":          {Runtime, Samples},
	"pairwise":         {Distances, Separation, Posthoc, Embedding},
	"contrast":         {Contrast, Pairs},
}

// Skipped ends the tables that count refused pairs, in an analysis with on_refusal: skip.
var Skipped = Column{"skipped", Number}

// In returns the table as a run writes it: after the sweep's columns and, under on_refusal: skip,
// with a count of refused pairs, unless each of its rows is a single pair.
func (s Schema) In(sweep []Column, skip bool) Schema {
	s.Columns = slices.Concat(sweep, s.Columns)
	if skip && !slices.Contains([]string{Distances.Name, Pairs.Name, Samples.Name}, s.Name) {
		s.Columns = append(s.Columns, Skipped)
	}
	return s
}

// define reads column names, where a final # marks a number and a final ? a truth value.
func define(name, columns string) Schema {
	schema := Schema{Name: name}
	for column := range strings.FieldsSeq(columns) {
		kind := map[byte]Kind{'#': Number, '?': Bool}[column[len(column)-1]]
		schema.Columns = append(schema.Columns, Column{strings.TrimRight(column, "#?"), kind})
	}
	return schema
}
