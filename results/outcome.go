package results

import "github.com/runexp/runexp/internal/claim"

// Outcome describes the tables of a finished run, for the report and the command line.
type Outcome struct {
	Analyses []AnalysisOutcome // those that ran, in the spec's order
	Claims   []Verdict         // in the spec's order
}

// AnalysisOutcome is what a reader of one analysis's tables should know beside them.
type AnalysisOutcome struct {
	Name     string
	Tables   []string    // the schemas written, each to <Name>/<table>.csv
	Groups   []GroupSize // at the first point of the sweep
	Test     string      // the test as it ran, as sentences for a methods section; empty without one
	Invalid  bool        // the test's p-values are not valid
	Warnings []string
}

// GroupSize summarises a group.
type GroupSize struct {
	Name               string
	Synthetic          bool
	Subjects           int
	MinNodes, MaxNodes int
	MinLinks, MaxLinks int
}

// Status is the verdict on a claim.
type Status string

// The verdicts.
const (
	Holds      Status = "holds"
	Fails      Status = "fails"
	NotChecked Status = "not_checked"
)

// Verdict is a claim and what became of it.
type Verdict struct {
	Text   string
	Check  string
	Status Status
	Timed  bool      // it reads timings, and so can change from one run to the next
	Found  []Finding // the values that the check compared, outside its conditions on rows
	Reason string    // why it was not checked
}

// Finding is a part of a check, and the value that it came to.
type Finding = claim.Finding
