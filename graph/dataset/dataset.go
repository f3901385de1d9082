// Package dataset loads a cohort: the graphs in a set of files, each paired with its row of a
// subjects table.
package dataset

import (
	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read"
)

// Dataset says where a cohort is and how to read it.
type Dataset struct {
	Files  []string `key:"files" doc:"A path or glob, or a list of them, relative to the spec. Files are sorted by name."`
	URL    string   `key:"url" doc:"A file to download once, in place of files."`
	SHA256 string   `key:"sha256" doc:"The checksum that the download must have."`
	read.Options
	Subjects *Subjects `key:"subjects" doc:"A table with one row for each graph."`
}

// Subjects says how a table's rows pair with graphs, and which groups they form.
type Subjects struct {
	Table  string            `key:"table,required" doc:"A CSV, TSV or xlsx file, relative to the spec."`
	ID     string            `key:"id" doc:"The column that matches each file's stem, or a whole token of it."`
	Group  string            `key:"group" doc:"The column whose values split the dataset into groups."`
	Labels map[string]string `key:"labels" doc:"Names for the values of the group column."`
	Where  string            `key:"where" doc:"An expression over the columns; subjects for which it is false are left out."`
}

// Cohort is a loaded dataset.
type Cohort struct {
	Members []Member // by file name, then by place in the file
	Groups  []string // the distinct values of Member.Group, sorted; nil without a group column
	Inputs  []Input  // every file that was read
}

// Member is one subject of a cohort.
type Member struct {
	ID      string
	Group   string
	Columns map[string]string // its row of the subjects table; a missing cell is ""
	File    string            // as in Input.Path
	Graph   *graph.Graph
	Stored  [32]byte // a hash of its values as the file holds them, before any cleaning
}

// Input is a file that a cohort depends on.
type Input struct {
	Path   string // with forward slashes, relative to the dataset's folder; or the URL
	SHA256 string
}
