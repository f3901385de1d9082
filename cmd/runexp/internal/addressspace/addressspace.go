// Package addressspace, once imported, fits the program to a limit on its address space, as
// ulimit -v and Grid Engine set. It is a package of its own so that it starts before those that
// allocate much.
package addressspace
