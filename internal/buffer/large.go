package buffer

import "unsafe"

// Large is the size in bytes from which first touching memory costs as much as filling it.
const Large = 4 << 20

// Empty returns an empty slice with room for n values, in huge pages if it is Large.
func Empty[T any](n int) []T {
	values := make([]T, 0, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= Large {
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size))
	}
	return values
}
