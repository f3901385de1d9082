// Package array models the variables of MATLAB and NumPy files, and finds the matrices in them.
package array

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/runexp/runexp/graph"
)

// Variable is a named value, which is unpacked only when it is needed.
type Variable struct {
	Name string
	Load func() (*Value, error)
}

// Kind says which of a Value's fields are in use.
type Kind int

const (
	Other Kind = iota // text, objects and all else that cannot hold a graph
	Dense
	Sparse
	Cell
	Struct
)

// Value is an array of any number of dimensions.
type Value struct {
	Kind Kind
	Type string // as its program calls it, such as double or float32
	Dims []int

	Real, Imaginary Numbers // Dense
	RowMajor        bool

	Entries func() ([]graph.Link, error) // Sparse: from row U to column V

	Fields []string // Struct
	Items  []*Value // a Cell's contents, or a Struct's element by element; in column-major order
}

// String gives the shape and type, as in "90×90×12 double".
func (v *Value) String() string {
	return strings.TrimSpace(shape(v.Dims) + " " + v.Type)
}

func shape(dims []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(dims), "[]"), " ", "×")
}

// Count returns the number of elements in an array, or -1 if it is negative or absurd.
func Count(dims []int) int {
	const most = 1 << 48
	count := 1
	for _, size := range dims {
		if size < 0 || size > 0 && count > most/size {
			return -1
		}
		count *= size
	}
	return count
}

// Numbers is a view of numbers in a file's bytes.
type Numbers struct {
	Data      []byte
	Class     byte // 'f' for floats of 2, 4 or 8 bytes, 'i' or 'u' for integers
	Size      int
	Gap       int // bytes between one number and the next
	BigEndian bool
}

// Len returns how many numbers there are.
func (n *Numbers) Len() int {
	if n.Size == 0 {
		return 0
	}
	return (len(n.Data) + n.Gap) / (n.Size + n.Gap)
}

// At returns number i.
func (n *Numbers) At(i int) float64 {
	data := n.Data[i*(n.Size+n.Gap):][:n.Size]
	var bits uint64
	switch {
	case n.Size == 8 && !n.BigEndian:
		bits = binary.LittleEndian.Uint64(data)
	case n.BigEndian:
		for _, b := range data {
			bits = bits<<8 | uint64(b)
		}
	default:
		for k, b := range data {
			bits |= uint64(b) << (8 * k)
		}
	}
	switch {
	case n.Class == 'f' && n.Size == 8:
		return math.Float64frombits(bits)
	case n.Class == 'f' && n.Size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case n.Class == 'f':
		return halfFloat(bits)
	case n.Class == 'i':
		unused := 64 - 8*n.Size
		return float64(int64(bits<<unused) >> unused)
	}
	return float64(bits)
}

// Index returns number i as an index below limit, or -1 if it is not one.
func (n *Numbers) Index(i, limit int) int {
	if i < n.Len() {
		if x := n.At(i); x >= 0 && x < float64(limit) {
			return int(x)
		}
	}
	return -1
}

func halfFloat(bits uint64) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	x := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		x = math.Inf(1)
	case exponent == 31:
		x = math.NaN()
	}
	if bits>>15 == 1 {
		return -x
	}
	return x
}

// Compressed walks a sparse matrix stored as runs: entries starts[i] up to starts[i+1] lie in row or
// column i, at the places in indices. Both i and the places must be below size.
func Compressed(starts, indices *Numbers, size, values int, visit func(i, place, entry int)) error {
	end := 0
	for i := range size {
		start := end
		if end = starts.Index(i+1, values+1); end < start {
			return fmt.Errorf("the sparse matrix is damaged: its line %d has no valid extent", i+1)
		}
		for entry := start; entry < end; entry++ {
			place := indices.Index(entry, size)
			if place < 0 {
				return fmt.Errorf("the sparse matrix is damaged: its entry %d lies outside it", entry+1)
			}
			visit(i, place, entry)
		}
	}
	return nil
}
