package read

import "unsafe"

// largeBuffer is the size in bytes from which first touching memory costs as much as filling it.
const largeBuffer = 4 << 20

// allocate returns an empty slice with room for n values.
func allocate[T any](n int) []T {
	values := make([]T, 0, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= largeBuffer {
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size))
	}
	return values
}
