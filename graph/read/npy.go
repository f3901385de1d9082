package read

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

const npyMagic = "\x93NUMPY"

func init() {
	formats["npy"] = arrayFormat(func(src *source) bool { return src.startsWith(npyMagic) },
		func(data []byte) ([]array.Variable, error) {
			value, err := parseNPY(data)
			return []array.Variable{{Load: func() (*array.Value, error) { return value, nil }}}, err
		}, ".npy")
}

// parseNPY reads an array in place. An array of anything but numbers has only its bytes, in Real.
func parseNPY(data []byte) (*array.Value, error) {
	const lengthAt = len(npyMagic) + 2
	if len(data) < lengthAt+4 || string(data[:len(npyMagic)]) != npyMagic {
		return nil, errors.New("byte 0: there is no NumPy header; the file is damaged or cut short")
	}
	length := array.Numbers{Data: data[lengthAt:], Class: 'u', Size: 2}
	if data[len(npyMagic)] > 1 {
		length.Size = 4
	}
	start := lengthAt + length.Size
	end := start + int(length.At(0))
	if end > len(data) {
		return nil, fmt.Errorf("byte %d: the file ends within its header; it is damaged or cut short", len(data))
	}
	v, descr, err := parseNPYHeader(string(data[start:min(end, start+1<<16)]))
	if err != nil {
		return nil, fmt.Errorf("byte %d: %w", start, err)
	}
	v.Real.Data = data[end:]

	class := descr[1]
	size, _ := strconv.Atoi(descr[2:])
	name, known := map[byte]string{'f': "float", 'i': "int", 'u': "uint", 'b': "bool", 'c': "complex"}[class]
	parts := 1
	if class == 'c' {
		class, parts = 'f', 2
	}
	switch each := size / parts; {
	case class == 'O':
		v.Type = "array of pickled Python objects (save each matrix as floats)"
		return v, nil
	case !known || each != 2 && each != 4 && each != 8 && (each != 1 || class == 'f'):
		v.Type = "array of type " + descr + " (save it as float64)"
		return v, nil
	case class == 'b':
		v.Type, class = name, 'u'
	default:
		v.Type = name + strconv.Itoa(8*size)
	}
	if needed := array.Count(v.Dims) * size; needed != len(v.Real.Data) {
		return nil, fmt.Errorf("byte %d: a %v takes %d bytes, but there are %d; the file is damaged, cut short or has arrays appended", len(data), v, needed, len(v.Real.Data))
	}
	v.Kind = array.Dense
	v.Real = array.Numbers{Data: v.Real.Data, Class: class, Size: size / parts, Gap: size - size/parts, BigEndian: descr[0] == '>'}
	if parts == 2 && len(v.Real.Data) > 0 {
		v.Imaginary = v.Real
		v.Imaginary.Data = v.Real.Data[size/2:]
	}
	return v, nil
}

func parseNPYHeader(header string) (v *array.Value, descr string, err error) {
	items := map[string]string{}
	err = parseDict(strings.TrimSpace(header), func(name, value string) { items[name] = value })
	v = &array.Value{RowMajor: items["fortran_order"] == "False"}
	for size := range strings.FieldsFuncSeq(items["shape"], func(r rune) bool { return strings.ContainsRune("(), L", r) }) {
		n, fault := strconv.Atoi(size)
		v.Dims, err = append(v.Dims, n), errors.Join(err, fault)
	}
	descr = strings.Trim(items["descr"], "'")
	if err != nil || len(descr) < 2 || items["shape"] == "" || !v.RowMajor && items["fortran_order"] != "True" {
		return nil, "", errors.New("the NumPy header is damaged")
	}
	if len(v.Dims) > limit.Depth || array.Count(v.Dims) < 0 {
		return nil, "", fmt.Errorf("the header claims the impossible shape %.80s", items["shape"])
	}
	return v, descr, nil
}
