package array

import (
	"fmt"
	"slices"
)

// holdsMatrices reports whether a value is numeric and has two axes of one length above 1.
func (v *Value) holdsMatrices() bool {
	if v.Kind != Dense && v.Kind != Sparse || slices.Contains(v.Dims, 0) {
		return false
	}
	sizes := longAxes(v.Dims)
	slices.Sort(sizes)
	return len(slices.Compact(slices.Clone(sizes))) < len(sizes)
}

// Paths lists the paths that lead to square matrices in a value. Cells or struct elements that
// all have a matrix in the same place share one path, which reads them as a stack.
func Paths(name string, v *Value) []string {
	var items [][]string // each item's paths, after its subscript
	brackets := "%s{%s}%s"
	switch {
	case v.holdsMatrices():
		return []string{name}
	case v.Kind == Cell:
		for _, item := range v.Items {
			items = append(items, Paths("", item))
		}
	case v.Kind == Struct && len(v.Fields) > 0:
		brackets = "%s(%s)%s"
		for element := range slices.Chunk(v.Items, len(v.Fields)) {
			var paths []string
			for i, item := range element {
				paths = append(paths, Paths("."+v.Fields[i], item)...)
			}
			items = append(items, paths)
		}
		if len(items) == 1 {
			brackets = "%s%.0s%s"
		}
	}
	holders := map[string]int{}
	for _, paths := range items {
		for _, path := range paths {
			holders[path]++
		}
	}
	var found []string
	for i, paths := range items {
		for _, path := range paths {
			if len(items) == 1 || holders[path] < len(items) || slices.Contains([]byte(path), ':') {
				found = append(found, fmt.Sprintf(brackets, name, fmt.Sprint(i+1), path))
			} else if i == 0 {
				found = append(found, fmt.Sprintf(brackets, name, ":", path))
			}
		}
	}
	return found
}

// Outline calls visit for a value, and for the fields within it that lead to matrices without a subscript.
func Outline(name string, v *Value, visit func(path string, v *Value)) {
	visit(name, v)
	if v.Kind == Struct && len(v.Items) == len(v.Fields) {
		for i, item := range v.Items {
			if Paths("", item) != nil {
				Outline(name+"."+v.Fields[i], item, visit)
			}
		}
	}
}
