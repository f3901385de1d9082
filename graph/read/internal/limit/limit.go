// Package limit holds the bounds past which a file is refused rather than read.
package limit

import "fmt"

const (
	Bytes   = 4 << 30   // of a file, packed or unpacked
	Depth   = 64        // of nested structs, cells, elements or lists
	Columns = 100_000   // of one line of text
	Graphs  = 1_000_000 // in one file

	// Compressed data may unpack to FreeExpansion bytes however well it packs, and beyond that
	// to Ratio times its packed size.
	FreeExpansion = 256 << 20
	Ratio         = 200
)

// ErrDepth is the error for nesting beyond Depth.
var ErrDepth = fmt.Errorf("the contents are nested more than %d deep, which is the limit", Depth)

// Unpacked returns the most that so many compressed bytes may unpack to.
func Unpacked(packed int) int { return min(max(FreeExpansion, Ratio*packed), Bytes) }

// Expansion refuses compressed data that unpacks to too much.
func Expansion(packed int, unpacked uint64) error {
	if most := Unpacked(packed); unpacked > uint64(most) {
		return fmt.Errorf("%d compressed bytes unpack to more than the limit of %d MiB; if the data is real, save it uncompressed or sparse", packed, most>>20)
	}
	return nil
}
