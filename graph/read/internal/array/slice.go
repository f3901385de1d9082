package array

import (
	"fmt"
	"slices"
	"strings"
)

// matrices ends a walk: what is left of the path may slice the numeric arrays that it has reached.
func (w *walk) matrices(step string) (*Selection, error) {
	if step != "" && (step[0] != '(' || strings.IndexByte(step, ')') != len(step)-1) {
		return nil, fmt.Errorf("%s is a %v, so it can be followed only by (subscripts), not by %s", named(w.done), w.values[0], step)
	}
	var slicers []func(i int) Matrix
	for i, v := range w.values {
		name := named(w.done)
		if len(w.values) > 1 {
			name = fmt.Sprintf("item %d of %s", w.places[i], w.done)
		}
		slicer, err := w.slice(name, v, step)
		if err != nil {
			return nil, err
		}
		slicers = append(slicers, slicer)
	}
	selection := &Selection{Matrix: slicers[0], Places: w.places, StackSize: w.stackSize, Summary: "a " + w.values[0].String() + " array"}
	if len(slicers) > 1 {
		selection.Matrix = func(i int) Matrix { return slicers[i](0) }
		selection.Summary = fmt.Sprintf("%d arrays, the first %v", len(slicers), w.values[0])
	} else if len(w.places) > 1 {
		selection.Summary += fmt.Sprintf(", giving %d matrices", len(w.places))
	}
	return selection, nil
}

// slice returns a function that gives each matrix that step selects from v.
func (w *walk) slice(name string, v *Value, step string) (func(i int) Matrix, error) {
	switch {
	case v.Kind == Struct:
		return nil, fmt.Errorf("%s is a struct; add one of its fields: %s", name, strings.Join(v.Fields, ", "))
	case v.Kind != Dense && v.Kind != Sparse:
		return nil, fmt.Errorf("%s is a %v, not an array of real numbers", name, v)
	case v.Kind == Sparse && step != "" && step != "(:,:)":
		return nil, fmt.Errorf("%s is sparse, and can only be read whole", name)
	case v.Kind == Sparse && v.holdsMatrices():
		return func(int) Matrix { return Matrix{Size: v.Dims[0], Entries: v.Entries} }, nil
	case step == "" && !v.holdsMatrices() || v.Kind == Sparse:
		return nil, fmt.Errorf("%s is a %v, which is not a square matrix or a stack of them", name, v)
	case step == "":
		step = "(" + colons(len(v.Dims)) + ")"
	}
	for i := range v.Imaginary.Len() {
		if v.Imaginary.At(i) != 0 {
			return nil, fmt.Errorf("%s is complex; save its magnitude, or its real or imaginary part", name)
		}
	}
	subscripts, err := parseSubscripts(step[1:len(step)-1], v.Dims)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", w.done, step, err)
	}
	axes := varyingAxes(subscripts)
	pairs := nodeAxes(subscripts, axes)
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s is a %v, of which %s leaves no square matrix", name, v, step)
	}
	rowAxis, columnAxis := pairs[0][0], pairs[0][1]
	others := slices.DeleteFunc(slices.Clone(axes), func(axis int) bool { return axis == rowAxis || axis == columnAxis })
	if len(others) > 1 {
		return nil, unclearAxes(w.done, v, step, others)
	}
	if len(pairs) > 1 {
		return nil, unclearCube(w.done, v, subscripts, axes)
	}
	apart := strides(v.Dims, v.RowMajor, len(subscripts))
	offsets, err := w.spread(subscripts, apart, others)
	along := func(axis int) []int {
		steps := slices.Clone(subscripts[axis].places)
		for i, place := range steps {
			steps[i] = (place - subscripts[axis].places[0]) * apart[axis]
		}
		return steps
	}
	rows, columns := along(rowAxis), along(columnAxis)
	return func(i int) Matrix {
		offset := offsets[i]
		return Matrix{Size: len(rows), At: func(row, column int) float64 { return v.Real.At(offset + rows[row] + columns[column]) }}
	}, err
}

// nodeAxes lists the pairs of axes that could be a matrix's rows and columns, the longest first.
// A pair of bare colons rules out pairs that have a range.
func nodeAxes(subscripts []subscript, axes []int) [][2]int {
	var pairs, bare [][2]int
	for i, a := range axes {
		for _, b := range axes[i+1:] {
			if len(subscripts[a].places) != len(subscripts[b].places) || len(subscripts[a].places) < 2 {
				continue
			}
			if pairs = append(pairs, [2]int{a, b}); subscripts[a].all && subscripts[b].all {
				bare = append(bare, [2]int{a, b})
			}
		}
	}
	if bare != nil {
		pairs = bare
	}
	slices.SortStableFunc(pairs, func(p, q [2]int) int { return len(subscripts[q[0]].places) - len(subscripts[p[0]].places) })
	return pairs
}

// unclearCube offers to mark the last or the first of three equal axes as the subjects'.
func unclearCube(done string, v *Value, subscripts []subscript, axes []int) *Unclear {
	u := &Unclear{Reason: fmt.Sprintf("%s is a %v, so it is unclear which axis holds the subjects", named(done), v)}
	for _, marked := range []int{axes[2], axes[0]} {
		parts := make([]string, len(subscripts))
		for axis, s := range subscripts {
			switch {
			case axis == marked:
				parts[axis] = fmt.Sprintf("1:%d", s.size)
			case s.varies():
				parts[axis] = ":"
			default:
				parts[axis] = fmt.Sprint(s.places[0] + 1)
			}
		}
		u.Paths = append(u.Paths, done+"("+strings.Join(parts, ",")+")")
	}
	return u
}
