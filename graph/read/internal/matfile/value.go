package matfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

// classes names MATLAB's array classes by their numbers.
var classes = [...]string{1: "cell", "struct", "object", "char", "sparse", "double", "single",
	"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "function", "opaque object"}

// encodings describes the element types that hold numbers. MATLAB picks the smallest that fits,
// whatever the array's class.
var encodings = [...]struct {
	class byte
	size  int
}{1: {'i', 1}, {'u', 1}, {'i', 2}, {'u', 2}, {'i', 4}, {'u', 4}, {'f', 4}, 9: {'f', 8}, 12: {'i', 8}, {'u', 8}}

func (e *elements) numbers() (array.Numbers, error) {
	kind, data, err := e.next()
	if err != nil {
		return array.Numbers{}, err
	}
	if int(kind) >= len(encodings) || encodings[kind].size == 0 {
		return array.Numbers{}, fmt.Errorf("an element of type %d stands where numbers should; the file is damaged", kind)
	}
	return array.Numbers{Data: data, Class: encodings[kind].class, Size: encodings[kind].size, BigEndian: e.bigEndian}, nil
}

// A heading is the elements that every matrix starts with.
type heading struct {
	class            string
	complex, logical bool
	dims             []int
	name             string
}

func (e *elements) heading() (h heading, err error) {
	flags, err := e.numbers()
	if err != nil {
		return h, err
	}
	bits := flags.Index(0, 1<<32)
	if class := bits & 0xff; class >= len(classes) || class == 0 {
		return h, fmt.Errorf("%d is no class of array; the file is damaged", class)
	}
	h.class, h.complex, h.logical = classes[bits&0xff], bits&0x800 != 0, bits&0x200 != 0
	if h.class != "opaque object" {
		dims, err := e.numbers()
		if err != nil {
			return h, err
		}
		for i := range min(dims.Len(), limit.Depth+1) {
			h.dims = append(h.dims, dims.Index(i, 1<<31))
		}
		if len(h.dims) < 2 || len(h.dims) > limit.Depth || array.Count(h.dims) < 0 {
			return h, fmt.Errorf("an array claims the impossible size %v; the file is damaged", h.dims)
		}
	}
	_, name, err := e.next()
	h.name = text(name)
	return h, err
}

// text returns a name, which ends at a zero byte.
func text(data []byte) string {
	const longest = 2048
	name, _, _ := bytes.Cut(data[:min(len(data), longest)], []byte{0})
	return string(name)
}

// A parser reads one variable, and counts the cells and fields in it.
type parser struct {
	items int
}

func (p *parser) value(e *elements, depth int) (*array.Value, error) {
	if depth > limit.Depth {
		return nil, limit.ErrDepth
	}
	if len(e.data) == 0 {
		return &array.Value{Type: "double", Dims: []int{0, 0}}, nil
	}
	h, err := e.heading()
	if err != nil {
		return nil, err
	}
	v := &array.Value{Type: h.class, Dims: h.dims}
	switch h.class {
	case "cell":
		v.Kind = array.Cell
		err = p.readItems(v, e, 1, depth)
	case "struct":
		v.Kind = array.Struct
		if v.Fields, err = e.fields(); err == nil {
			err = p.readItems(v, e, len(v.Fields), depth)
		}
	case "sparse":
		err = e.sparse(v, h)
	case "char", "object", "function", "opaque object":
	default:
		err = e.dense(v, h)
	}
	return v, err
}

func (p *parser) readItems(v *array.Value, e *elements, each, depth int) error {
	count := min(array.Count(v.Dims), limit.Items+1)
	if p.items += count * max(each, 1); p.items > limit.Items {
		return fmt.Errorf("there are more than %d cells and fields, which is the limit", limit.Items)
	}
	for range count * each {
		kind, data, err := e.next()
		if err != nil {
			return err
		}
		if kind != matrixElement {
			return fmt.Errorf("an element of type %d stands where an array should; the file is damaged", kind)
		}
		item, err := p.value(e.within(data), depth+1)
		if err != nil {
			return err
		}
		v.Items = append(v.Items, item)
	}
	return nil
}

func (e *elements) fields() ([]string, error) {
	length, err := e.numbers()
	if err != nil {
		return nil, err
	}
	_, names, err := e.next()
	width := length.Index(0, len(names)+1)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	if width < 1 || len(names)/width > limit.Items {
		return nil, errors.New("a struct's field names are damaged")
	}
	var fields []string
	for name := range slices.Chunk(names, width) {
		fields = append(fields, text(name))
	}
	return fields, nil
}

func (e *elements) dense(v *array.Value, h heading) (err error) {
	v.Kind = array.Dense
	if h.logical {
		v.Type = "logical"
	}
	if v.Real, err = e.numbers(); err == nil && h.complex {
		v.Type = "complex " + v.Type
		v.Imaginary, err = e.numbers()
	}
	if err == nil && v.Real.Len() != array.Count(v.Dims) {
		return fmt.Errorf("a %v has %d values; the file is damaged", v, v.Real.Len())
	}
	return err
}

func (e *elements) sparse(v *array.Value, h heading) error {
	if h.complex || len(v.Dims) != 2 {
		v.Type = "complex sparse"
		return nil
	}
	var rows, starts, values array.Numbers
	for _, part := range []*array.Numbers{&rows, &starts, &values} {
		var err error
		if *part, err = e.numbers(); err != nil {
			return err
		}
	}
	// MATLAB tags the bytes of a logical matrix as doubles.
	if h.logical && values.Len() < starts.Index(v.Dims[1], len(values.Data)+1) {
		values.Class, values.Size = 'u', 1
	}
	v.Kind = array.Sparse
	v.Entries = func() (entries []graph.Link, err error) {
		err = array.Compressed(&starts, &rows, v.Dims[0], values.Len(), func(column, row, entry int) {
			entries = append(entries, graph.Link{U: int32(row), V: int32(column), Weight: values.At(entry)})
		})
		return entries, err
	}
	return nil
}
