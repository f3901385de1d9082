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

	// Compressed data may unpack to FreeExpansion bytes however well it packs, and beyond that
	// to Ratio times its packed size.
	FreeExpansion = 256 << 20
	Ratio         = 200
)

// ErrDepth is the error for nesting beyond Depth.
var ErrDepth = errors.New("the contents are nested more than 64 deep, which is the limit")

// ErrVariables is the error for more than Variables.
var ErrVariables = errors.New("the file has more than 10000 variables, which is the limit")

// Unpacked returns the most that so many compressed bytes may unpack to.
func Unpacked(packed int) int { return min(max(FreeExpansion, Ratio*packed), Bytes) }

// Expansion refuses compressed data that unpacks to too much.
func Expansion(packed int, unpacked uint64) error {
	if most := Unpacked(packed); unpacked > uint64(most) {
		return fmt.Errorf("%d compressed bytes unpack to more than the limit of %d MiB; if the data is real, save it uncompressed or sparse", packed, most>>20)
	}
	return nil
}
