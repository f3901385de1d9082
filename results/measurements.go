// Package results reduces measured distances to tables, tests and verdicts on claims.
package results

// Group is one of the groups that an analysis compares.
type Group struct {
	Name      string // a source, a pool, or dataset.label
	Synthetic bool   // it holds generated graphs
	Subjects  []Subject
}

// Subject is what the tables know about one graph.
type Subject struct {
	ID                       string            // unique within its group
	Columns                  map[string]string // its row of the subjects table, if any
	Nodes, Links, Components int
	WeightSum                float64
}

// Profiles holds the distances from each subject to its rewired copies. Here and in the other
// measurements, subjects are numbered through all the groups in order, metrics follow the
// analysis, and NaN marks a pair that the metric refused under on_refusal: skip.
type Profiles struct {
	Groups       []Group
	Levels       []float64 // step counts or fractions, as the spec gave them
	Realizations int
	Compound     bool          // each level adds its steps to those of the level before
	Steps        [][]int       // [subject][level]: the step count that the level came to
	Values       [][][]float64 // [metric][subject][realization*len(Levels)+level]
}

// Distances holds the distances between all pairs of subjects.
type Distances struct {
	Groups []Group
	Values [][]float64 // [metric][j*(j-1)/2+i] for subjects i < j
}

// Contrast holds distances from the first group, the null model, to each group and to itself.
type Contrast struct {
	Groups []Group       // with the subjects that the pairs use
	Pairs  [][][2]string // [group][pair]: the ids of the null model's graph and of the group's
	Values [][][]float64 // [metric][group][pair]
}

// Timings holds how long single comparisons took, in seconds.
type Timings struct {
	Groups   []Group
	Scratch  [][]float64 // [metric][pair], with nothing prepared
	Prepared [][]float64 // [metric][pair], with the original prepared
}
