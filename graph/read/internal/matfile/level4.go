package matfile

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

// level4Variables reads version 4, which DSI Studio writes. Each variable is five integers (type,
// rows, columns, whether it is complex, and the length of its name), the name and the numbers.
func level4Variables(data []byte) ([]array.Variable, error) {
	var variables []array.Variable
	for rest := data; len(rest) > 0; {
		name, value, size, err := level4Variable(rest)
		if err == nil && len(variables) == limit.Variables {
			err = limit.ErrVariables
		}
		if err != nil {
			return nil, fmt.Errorf("byte %d: %w", len(data)-len(rest), err)
		}
		variables = append(variables, array.Variable{Name: name, Load: func() (*array.Value, error) { return value, nil }})
		rest = rest[size:]
	}
	return variables, nil
}

var level4Numbers = [...]struct {
	name  string
	class byte
	size  int
}{{"double", 'f', 8}, {"single", 'f', 4}, {"int32", 'i', 4}, {"int16", 'i', 2}, {"uint16", 'u', 2}, {"uint8", 'u', 1}}

func level4Variable(data []byte) (name string, value *array.Value, size int, err error) {
	const headSize = 20
	if len(data) < headSize {
		return "", nil, 0, errShort
	}
	e := &elements{bigEndian: data[3] != 0}
	word := func(i int) int { return int(e.word(data[4*i:])) }
	// The type's decimal digits are the byte order, a zero, the kind of number and the kind of matrix.
	order, precision, kind := word(0)/100, word(0)/10%10, word(0)%10
	if order != 0 && order != 10 || precision >= len(level4Numbers) || kind > 2 || word(3) > 1 || word(4) < 2 {
		return "", nil, 0, errors.New("there is no MAT header; the file is damaged or cut short")
	}
	number, dims := level4Numbers[precision], []int{word(1), word(2)}
	start, part := headSize+word(4), array.Count(dims)*number.size
	if size = start + part*(1+word(3)); part < 0 || size > len(data) {
		return "", nil, 0, errShort
	}
	value = &array.Value{Kind: array.Dense, Type: number.name, Dims: dims}
	value.Real = array.Numbers{Data: data[start:][:part], Class: number.class, Size: number.size, BigEndian: e.bigEndian}
	if word(3) == 1 {
		value.Imaginary = value.Real
		value.Imaginary.Data = data[start+part : size]
	}
	if kind != 0 {
		value = &array.Value{Kind: array.Other, Type: [...]string{1: "char", "sparse in version 4 (save it with -v7)"}[kind], Dims: dims}
	}
	return string(bytes.TrimRight(data[headSize:start], "\x00")), value, size, nil
}
