// Package matfile reads MATLAB's level 5 container, which its versions 5 to 7 write, and version 4.
//
// After a 128-byte header come elements: a tag of type and length, then the data, padded to eight
// bytes. Each variable is one matrix element, itself made of elements, and may be wrapped in zlib.
package matfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

const (
	headerSize = 128
	tagSize    = 8

	matrixElement     = 14
	compressedElement = 15
)

var errShort = errors.New("the data ends early; the file is damaged or cut short")

// Is reports whether data starts with the header of a MAT file, of version 7.3 too.
func Is(data []byte) bool {
	if len(data) < headerSize {
		return false
	}
	mark := string(data[headerSize-4 : headerSize])
	return mark == "\x00\x01IM" || mark == "\x01\x00MI" || mark == "\x00\x02IM"
}

// Variables lists a file's variables without unpacking them. They keep referring to data.
func Variables(data []byte) ([]array.Variable, error) {
	if !Is(data) {
		return level4Variables(data)
	}
	if data[headerSize-3] == 2 {
		return nil, errors.New("this is a MAT v7.3 (HDF5) file, which is not read; convert it in MATLAB with: " +
			"s = load('old.mat'); save('new.mat', '-struct', 's', '-v7')")
	}
	file := &elements{data: data[headerSize:], bigEndian: data[headerSize-1] == 'I'}
	var variables []array.Variable
	var unpacked uint64
	for len(bytes.TrimLeft(file.data, "\x00")) > 0 {
		offset := len(data) - len(file.data)
		name, size, body, err := file.variable()
		if unpacked += uint64(size); err == nil {
			err = limit.Arrays.Check(len(data), unpacked)
		}
		if err == nil && len(variables) == limit.Variables {
			err = limit.ErrVariables
		}
		if err != nil {
			return nil, fmt.Errorf("byte %d: %w", offset, err)
		}
		if name == "" { // MATLAB's own store for objects
			continue
		}
		variables = append(variables, array.Variable{Name: name, Load: sync.OnceValues(func() (*array.Value, error) {
			var value *array.Value
			data, err := body()
			if err == nil {
				value, err = new(parser).value(file.within(data), 0)
			}
			if err != nil {
				return nil, fmt.Errorf("variable %s, from byte %d: %w", name, offset, err)
			}
			return value, nil
		})})
	}
	return variables, nil
}

// elements is a run of tagged elements.
type elements struct {
	data      []byte
	bigEndian bool
}

func (e *elements) within(data []byte) *elements { return &elements{data, e.bigEndian} }

func (e *elements) word(data []byte) uint32 {
	if e.bigEndian {
		return binary.BigEndian.Uint32(data)
	}
	return binary.LittleEndian.Uint32(data)
}

func (e *elements) next() (kind uint32, body []byte, err error) {
	if len(e.data) < tagSize {
		return 0, nil, errShort
	}
	kind, size, start := e.word(e.data), int(e.word(e.data[4:])), tagSize
	if kind>>16 != 0 { // up to four bytes are stored inside their tag
		kind, size, start = kind&0xffff, int(kind>>16), 4
	}
	end := start + size
	if end > len(e.data) {
		return 0, nil, errShort
	}
	body = e.data[start:end]
	if kind != compressedElement {
		end = min(len(e.data), (end+7)&^7)
	}
	e.data = e.data[end:]
	return kind, body, nil
}

// variable reads the next variable as far as its name and unpacked size.
func (e *elements) variable() (name string, size int, body func() ([]byte, error), err error) {
	const longestHead = 512
	kind, data, err := e.next()
	if err != nil {
		return "", 0, nil, err
	}
	head, size := data, len(data)
	body = func() ([]byte, error) { return data, nil }
	if kind == compressedElement {
		if head, err = inflate(data, longestHead, false); err != nil {
			return "", 0, nil, err
		}
		kind, size, head = e.word(head), int(e.word(head[4:])), head[tagSize:]
		if size > limit.DeflateRatio*len(data) {
			return "", 0, nil, fmt.Errorf("%d compressed bytes claim to hold %d; the file is damaged", len(data), size)
		}
		body = func() ([]byte, error) {
			whole, err := inflate(data, tagSize+size, true)
			if err != nil {
				return nil, err
			}
			return whole[tagSize:], nil
		}
	}
	if kind != matrixElement {
		return "", 0, nil, fmt.Errorf("an element of type %d stands where a variable should; the file is damaged", kind)
	}
	h, err := e.within(head).heading()
	return h.name, size, body, err
}

// inflate unpacks up to size bytes, and at least a tag. If they are the whole, it checks their sum.
func inflate(packed []byte, size int, whole bool) ([]byte, error) {
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	data, got := make([]byte, size), 0
	if err == nil {
		got, err = io.ReadFull(stream, data)
	}
	if err == nil && whole {
		_, err = io.Copy(io.Discard, io.LimitReader(stream, tagSize))
	}
	if err != nil && (whole || got < tagSize) {
		return nil, fmt.Errorf("the compressed data is damaged (%w)", err)
	}
	return data[:got], nil
}
