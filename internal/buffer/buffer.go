// Package buffer resizes slices that hot paths reuse from one call to the next.
package buffer

// Sized returns a slice of length n with arbitrary contents, in the storage of s if that is enough.
func Sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Zeroed is Sized with every element zero.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
