package read

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A format is a kind of file. Each registers itself from its own source file.
type format struct {
	extensions []string
	recognize  func(src *source) bool // optional: whether the contents prove a file to be of this kind
	parse      func(src *source, o *Options) (*reading, error)
	parseGrid  func(g *grid, o *Options) (*reading, error) // for a format that a worksheet may hold too
	variables  func(src *source) ([]Variable, error)       // for a format with parts that the variable option chooses from
	attributes bool                                        // its links have values that the weight option chooses from
}

// textFormat makes a format's parser from one for decoded text.
func textFormat(parse func(text string, o *Options) (*reading, error)) func(*source, *Options) (*reading, error) {
	return func(src *source, o *Options) (*reading, error) {
		text, err := src.text()
		if err != nil {
			return nil, err
		}
		return parse(text, o)
	}
}

var formats = map[string]format{}

// Formats lists the values that the format option takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// parse reads a source in the format that the options, or else its contents or name, give.
func parse(src *source, o *Options) (*reading, error) {
	name := o.Format
	if name == "" {
		var err error
		if name, err = detect(src); err != nil {
			return nil, err
		}
	}
	f, known := formats[name]
	switch {
	case name == "":
		f = gridFormat(matrixOrEdges)
	case !known:
		return nil, o.Validate()
	case f.parseGrid != nil && isWorkbook(src):
		f = formats["xlsx"]
	}
	if src.folder && (f.recognize == nil || !f.recognize(src)) {
		return nil, errFolder
	}
	if o.Variable != "" && f.variables == nil {
		return nil, fmt.Errorf("variable is set to %q, but this kind of file has no variables; a column or attribute is chosen by weight", o.Variable)
	}
	if o.Weight != "" && !f.attributes {
		return nil, fmt.Errorf("weight is set to %q, but a %s file has only one value for each link; binary drops it", o.Weight, name)
	}
	found, err := f.parse(src, o)
	if err != nil {
		return nil, err
	}
	if found.format == "" {
		found.format = name
	}
	return found, nil
}

var errFolder = errors.New("this is a folder; name the files in it, such as by adding /*.csv")

// foreign holds the first bytes of files that users may well bring and that are not read.
var foreign = [][2]string{
	{"\x89HDF", "this is an HDF5 file, which is not read; save the array as .npy, or from MATLAB with -v7"},
	{"\xd0\xcf\x11\xe0", "this is an old .xls or a password-protected workbook; save it as a plain .xlsx or as CSV"},
	{"\x80\x03", picklesAreCode}, {"\x80\x04", picklesAreCode}, {"\x80\x05", picklesAreCode},
	{"PK\x03\x04", "this zip archive is neither a workbook nor a NumPy .npz file; unpack it"},
	{"BZh9", "this file is compressed with bzip2; unpack it, or compress it with gzip"},
}

// foreignText holds the extensions of text formats that are not read, and would pass for edge lists.
var foreignText = map[string]string{
	".adjlist": "adjacency lists are not read; save the graph with write_edgelist or write_graphml",
	".sif":     "Cytoscape's SIF is not read; export the network as GraphML",
	".gexf":    "GEXF is not read; save the graph as GraphML",
	".json":    "JSON is not read; save the graph as GraphML or an edge list",
	".s6":      "sparse6 is not read; save the graphs as graph6",
	".dot":     "DOT is not read; save the graph as GraphML or an edge list",
}

const picklesAreCode = "this is a Python pickle, which only Python can load; save the matrix with numpy.save"

// detect names a source's format. It returns "" for text that may be a matrix or an edge list.
func detect(src *source) (string, error) {
	names := Formats()
	for _, name := range names {
		if recognize := formats[name].recognize; recognize != nil && recognize(src) {
			return name, nil
		}
	}
	extension := filepath.Ext(src.name())
	for _, name := range names {
		if slices.Contains(formats[name].extensions, extension) {
			return name, nil
		}
	}
	return "", refuseForeign(src)
}

func refuseForeign(src *source) error {
	for _, kind := range foreign {
		if src.startsWith(kind[0]) {
			return errors.New(kind[1])
		}
	}
	if cure, found := foreignText[filepath.Ext(src.name())]; found {
		return errors.New(cure)
	}
	return nil
}

func (s *source) startsWith(magic string) bool { return bytes.HasPrefix(s.data, []byte(magic)) }

// opening returns the first few hundred bytes in lower case, without leading space.
func (s *source) opening() string {
	return strings.ToLower(strings.TrimLeft(string(s.data[:min(len(s.data), 256)]), "\ufeff \t\r\n"))
}
