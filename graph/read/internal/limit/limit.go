// Package limit holds the bounds past which a file is refused rather than read.
package limit

import (
	"errors"
	"fmt"
)

const (
	Bytes     = 4 << 30    // of a file, packed or unpacked
	Depth     = 64         // of nested structs, cells, elements or lists
	Columns   = 100_000    // of one line of text
	Graphs    = 1_000_000  // in one file
	Variables = 10_000     // of a MAT file, or members of a zip archive
	Items     = 250_000    // cells and fields of one MAT variable, or graphs of one GraphML or GML file
	Cells     = 25_000_000 // that a worksheet spans

	DeflateRatio = 1032 // the most that deflate can expand anything

)

// ErrDepth is the error for nesting beyond Depth.
var ErrDepth = errors.New("the contents are nested more than 64 deep, which is the limit")

// ErrVariables is the error for more than Variables.
var ErrVariables = errors.New("the file has more than 10000 variables, which is the limit")

// An Allowance is how many bytes compressed data may unpack to however well it packs. Beyond that
// it may unpack to Ratio times its packed size.
type Allowance int

const (
	Arrays Allowance = 256 << 20 // they are read in place
	Text   Allowance = 64 << 20  // it takes several times its size to parse
	Markup Allowance = 2 << 20   // XML is slow to parse, and never packs so well unless it is made to
	Ratio            = 200
)

// Most returns what so many compressed bytes may unpack to.
func (a Allowance) Most(packed int) int { return min(max(int(a), Ratio*packed), Bytes) }

// Links returns how many links a dense matrix may have in a file of so many bytes.
func Links(packed int) int { return max(8<<20, 64*packed) }

// Check refuses compressed data that unpacks to too much.
func (a Allowance) Check(packed int, unpacked uint64) error {
	if most := a.Most(packed); unpacked > uint64(most) {
		return fmt.Errorf("%d compressed bytes unpack to more than the limit of %d MiB; if the data is real, save it uncompressed or sparse", packed, most>>20)
	}
	return nil
}
