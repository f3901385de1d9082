//go:build !cgo

package main

// Without cgo the SQLite driver compiles and then fails at run time. This fails the build instead,
// and the compiler's message quotes the cure.
var _ int = "runexp needs a C compiler for SQLite: install gcc or clang (apt install gcc, or xcode-select --install) and build with CGO_ENABLED=1"
