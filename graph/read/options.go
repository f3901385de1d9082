// Package read turns the files that researchers save into graphs.
package read

import "github.com/runexp/runexp/graph/threshold"

// Options settle what a file leaves open, and say how to clean its weights.
// They apply in the order of their fields. The zero value reads a clean file as it is.
type Options struct {
	Format     string          `key:"format" doc:"The file format, where the name and contents leave it open."`
	Variable   string          `key:"variable" doc:"Which array to read: a path with 1-based slices, such as Problem.A, subj{3} or coh(:,:,4,1:23)."`
	Weight     string          `key:"weight" doc:"The column or attribute that holds the links' weights."`
	Nodes      string          `key:"nodes" doc:"A node count or a file of labels, for edge lists that omit isolated nodes."`
	Missing    string          `key:"missing" enum:"error,zero" doc:"What a missing value off the diagonal means. Default: error."`
	Symmetrize string          `key:"symmetrize" enum:"mean,max,min" doc:"How to combine the two directions of an asymmetric matrix."`
	Negative   string          `key:"negative" enum:"abs,drop" doc:"What to do with negative weights."`
	Threshold  *threshold.Rule `key:"threshold" doc:"Which links to keep."`
	Binary     *bool           `key:"binary" doc:"Drop the weights. Default: true with a threshold, otherwise false."`
	Transform  string          `key:"transform" enum:"log1p,max,sum,rank" doc:"How to rescale the weights that are kept."`
}
