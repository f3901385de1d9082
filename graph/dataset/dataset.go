// Package dataset loads a cohort: the graphs in a set of files, each paired with its row of a
// subjects table.
package dataset

import (
	"encoding/hex"
	"errors"
	"maps"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/param"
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
	ID     string            `key:"id" doc:"The column that matches each file's stem, or a whole token of it. Default: the one column that does."`
	Group  string            `key:"group" doc:"The column whose values split the dataset into groups."`
	Labels map[string]string `key:"labels" doc:"Names for the values of the group column."`
	Where  string            `key:"where" doc:"An expression over the columns; subjects for which it is false are left out."`
}

// Validate checks the keys without opening any file.
func (d *Dataset) Validate() error {
	faults := []error{d.checkSource(), d.Options.Validate()}
	if d.Subjects != nil {
		faults = append(faults, param.Under("subjects", d.Subjects.validate()))
	}
	return errors.Join(faults...)
}

func (d *Dataset) checkSource() error {
	switch {
	case d.URL == "" && len(d.Files) == 0:
		return param.Errorf("", "a dataset needs files, or url with sha256")
	case d.URL != "" && len(d.Files) > 0:
		return param.Errorf("url", "give files or url, not both")
	case d.URL == "" && d.SHA256 != "":
		return param.Errorf("sha256", "checks a download, so it needs url")
	case slices.Contains(d.Files, ""):
		return param.Errorf("files", "a path is empty")
	case slices.ContainsFunc(d.Files, isURL):
		return param.Errorf("files", "takes paths; to download a file use url with sha256")
	case d.URL == "":
		return nil
	case !isURL(d.URL):
		return param.Errorf("url", "must be an address that starts with https:// or http://; for a local file use files")
	case d.SHA256 == "":
		return param.Errorf("url", "needs sha256, the checksum that sha256sum prints for the file")
	}
	sum, err := hex.DecodeString(d.SHA256)
	return param.Require(err == nil && len(sum) == 32, "sha256", "must be 64 hexadecimal digits, as sha256sum prints them")
}

func (s *Subjects) validate() error {
	var where error
	if s.Where != "" {
		_, where = compileFilter(s.Where)
	}
	faults := []error{
		param.Require(s.Table != "", "table", "must name a file"),
		param.Require(s.Group != "" || len(s.Labels) == 0, "labels", "names the values of the group column, so it needs group"),
		where,
	}
	for _, value := range slices.Sorted(maps.Keys(s.Labels)) {
		faults = append(faults, param.Require(s.Labels[value] != "", "labels", "the name for %q is empty", value))
	}
	return errors.Join(faults...)
}

// Env is what loading needs from its surroundings.
type Env struct {
	Dir       string // the folder that paths are relative to
	Downloads string // the folder that keeps downloaded files
	Jobs      int    // how many files to read at once; 0 for one a core
	Offline   bool   // fail with ErrNotDownloaded rather than download

	// Progress, if set, follows a download in bytes. The total is -1 while it is unknown, and equals
	// done in the last call of a download that succeeds.
	Progress func(name string, done, total int64)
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
	Path   string // with forward slashes, relative to the dataset's folder; or the URL without credentials or query
	SHA256 string
}
