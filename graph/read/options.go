package read

import (
	"errors"
	"reflect"
	"slices"
	"strconv"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/param"
)

// Options settle what a file leaves open, and say how to clean its weights.
// They apply in the order of their fields. The zero value reads a clean file as it is.
type Options struct {
	Format     string          `key:"format" doc:"The file format, where the name and contents leave it open."`
	Variable   string          `key:"variable" doc:"Which array to read: a path with 1-based slices, such as Problem.A, subj{3} or coh(:,:,4,1:23)."`
	Weight     string          `key:"weight" doc:"The column or attribute that holds the links' weights, or none."`
	Header     *bool           `key:"header" doc:"Whether a text file's first row names its columns, where that is unclear."`
	Decimal    string          `key:"decimal" enum:"point,comma" doc:"The decimal mark, where numbers such as 1,234 leave it open. The other mark then groups thousands."`
	Nodes      string          `key:"nodes" doc:"A node count or a file of labels, for edge lists that omit isolated nodes."`
	Parallel   string          `key:"parallel" enum:"sum,max" doc:"How to combine a link that is listed more than once."`
	Missing    string          `key:"missing" enum:"error,zero" doc:"What a missing value off the diagonal means. Default: error."`
	Symmetrize string          `key:"symmetrize" enum:"mean,max,min" doc:"How to combine the two directions of an asymmetric matrix."`
	Negative   string          `key:"negative" enum:"abs,drop" doc:"What to do with negative weights."`
	Threshold  *threshold.Rule `key:"threshold" doc:"Which links to keep."`
	Binary     *bool           `key:"binary" doc:"Drop the weights. Default: true with a threshold, otherwise false."`
	Transform  string          `key:"transform" enum:"log1p,max,sum,rank" doc:"How to rescale the weights that are kept."`
}

// Validate checks the options, the threshold's included, without opening any file.
func (o *Options) Validate() error {
	var faults []error
	for _, field := range param.Fields(reflect.TypeOf(o)) {
		if value := o.field(field.Key).String(); field.Enum != nil && value != "" && !slices.Contains(field.Enum, value) {
			faults = append(faults, param.Errorf(field.Key, "unknown value %q; %s", value, param.Suggest(value, field.Enum)))
		}
	}
	if _, known := formats[o.Format]; o.Format != "" && !known {
		faults = append(faults, param.Errorf("format", "unknown format %q; %s", o.Format, param.Suggest(o.Format, Formats())))
	}
	if count, ok := o.nodeCount(); ok && (count < 1 || count > graph.MaxNodes) {
		faults = append(faults, param.Errorf("nodes", "must be from 1 to %d, or name a file of labels", graph.MaxNodes))
	}
	faults = append(faults, param.Require(o.Transform == "" || !o.binary(), "transform",
		"there are no weights left to rescale; set binary: false to keep them"))
	if o.Threshold != nil {
		faults = append(faults, within("threshold", o.Threshold.Validate()))
	}
	return errors.Join(faults...)
}

// within puts the faults of a nested parameter under its key.
func within(key string, err error) error {
	switch err := err.(type) {
	case interface{ Unwrap() []error }:
		var faults []error
		for _, fault := range err.Unwrap() {
			faults = append(faults, within(key, fault))
		}
		return errors.Join(faults...)
	case *param.Error:
		if err.Key != "" {
			key += "." + err.Key
		}
		return &param.Error{Key: key, Message: err.Message}
	}
	return err
}

func (o *Options) field(key string) reflect.Value {
	fields := param.Fields(reflect.TypeOf(o))
	at := slices.IndexFunc(fields, func(f param.Field) bool { return f.Key == key })
	return reflect.ValueOf(o).Elem().FieldByIndex(fields[at].Index)
}

func (o *Options) binary() bool {
	if o.Binary != nil {
		return *o.Binary
	}
	return o.Threshold != nil
}

// ignoresWeights reports whether the result depends only on which links there are.
func (o *Options) ignoresWeights() bool { return o.binary() && o.Threshold == nil }

// nodeCount returns Nodes where it is a number rather than a file.
func (o *Options) nodeCount() (int, bool) {
	count, err := strconv.Atoi(o.Nodes)
	return count, err == nil
}
