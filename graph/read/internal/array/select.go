package array

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

// Matrix is a square matrix, which has either At or Entries.
type Matrix struct {
	Size    int
	At      func(row, column int) float64
	Entries func() ([]graph.Link, error)
}

// Selection is the matrices that a path leads to.
type Selection struct {
	Matrix    func(i int) Matrix
	Places    []int // of each along the axis of subjects, from 1
	StackSize int   // the length of that axis, or 0 if there is none
	Summary   string
}

// Unclear is the error for a path that leaves open which axis holds the subjects.
type Unclear struct {
	Reason string
	Paths  []string // each settles it
}

func (u *Unclear) Error() string { return u.Reason }

// A walk follows a path through cells and structs, side by side where it selects several.
type walk struct {
	done      string // the path so far
	values    []*Value
	places    []int
	stackSize int
}

// Select follows a path such as Problem.A, subj{3}, subj(:).fc or coh(:,:,4,1:23).
func Select(variables []Variable, path string) (*Selection, error) {
	variable, err := lookUp(variables, path)
	if err != nil {
		return nil, err
	}
	root, err := variable.Load()
	if err != nil {
		return nil, err
	}
	w := &walk{done: variable.Name, values: []*Value{root}, places: []int{1}}
	for rest := path[len(variable.Name):]; ; rest = path[len(w.done):] {
		kind := w.values[0].Kind
		switch {
		case kind == Cell && rest == "":
			err, path = w.index("{:}"), path+"{:}"
		case kind != Cell && kind != Struct || rest == "":
			return w.matrices(rest)
		case rest[0] == '.':
			err = w.field(rest[1 : 1+strings.IndexAny(rest[1:]+".", ".({")])
		default:
			err = w.index(rest[:1+strings.IndexAny(rest, ")}")])
		}
		if unclear, ok := errors.AsType[*Unclear](err); ok {
			for i := range unclear.Paths {
				unclear.Paths[i] += rest[1+strings.IndexAny(rest, ")}"):]
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

// lookUp finds the variable that a path starts with. NumPy's names may hold any character.
func lookUp(variables []Variable, path string) (found Variable, err error) {
	var names []string
	for _, v := range variables {
		rest, ok := strings.CutPrefix(path, v.Name)
		if ok && (rest == "" || strings.ContainsAny(rest[:1], ".({")) && len(v.Name) >= len(found.Name) {
			found = v
		}
		names = append(names, v.Name)
	}
	if found.Load == nil {
		name := path[:strings.IndexAny(path+".", ".({")]
		return found, fmt.Errorf("there is no variable %q; %s", name, param.Suggest(name, names))
	}
	return found, nil
}

func (w *walk) field(name string) error {
	if first := w.values[0]; first.Kind == Struct && Count(first.Dims) > 1 {
		done := w.done
		if err := w.index("(:)"); err != nil {
			return err
		}
		w.done = done
	}
	for i, v := range w.values {
		at := slices.Index(v.Fields, name)
		if at < 0 || len(v.Items) != len(v.Fields) {
			return fmt.Errorf("%s, a %v, has no field %q; %s", w.done, v, name, param.Suggest(name, v.Fields))
		}
		w.values[i] = v.Items[at]
	}
	w.done += "." + name
	return nil
}

// index steps into cells, or into the elements of struct arrays.
func (w *walk) index(step string) error {
	if len(step) < 2 || !slices.Contains([]string{"()", "{}"}, step[:1]+step[len(step)-1:]) {
		return fmt.Errorf("%s must be followed by .field, {subscripts} or (subscripts)", w.done)
	}
	text := step[1 : len(step)-1]
	var items []*Value
	for _, v := range w.values {
		dims := v.Dims
		if len(subscriptPattern().FindAllString(text, 2)) == 1 && (text != ":" || len(longAxes(dims)) < 2) {
			dims = []int{Count(dims)}
		} else if text == ":" {
			text = colons(len(dims))
		}
		if v.Kind != Cell && v.Kind != Struct {
			return fmt.Errorf("%s holds a %v, which has no %s", w.done, v, step)
		}
		subscripts, err := parseSubscripts(text, dims)
		if err != nil {
			return fmt.Errorf("%s%s: %w", w.done, step, err)
		}
		axes := varyingAxes(subscripts)
		if len(axes) > 1 {
			return unclearAxes(w.done, v, step[:1]+text+step[len(step)-1:], axes)
		}
		offsets, err := w.spread(subscripts, strides(dims, false, len(subscripts)), axes)
		if err != nil {
			return err
		}
		for _, at := range offsets {
			if v.Kind == Cell {
				items = append(items, v.Items[at])
			} else {
				element := v.Items[at*len(v.Fields):][:len(v.Fields)]
				items = append(items, &Value{Kind: Struct, Type: v.Type, Dims: []int{1, 1}, Fields: v.Fields, Items: element})
			}
		}
	}
	w.values, w.done = items, w.done+step
	return nil
}

// spread returns the offset of each selected subject, along the one axis in axes or else just one,
// with every other axis at its first selected place.
func (w *walk) spread(subscripts []subscript, apart, axes []int) ([]int, error) {
	base := 0
	for axis, s := range subscripts {
		base += s.places[0] * apart[axis]
	}
	if len(axes) == 0 {
		return []int{base}, nil
	}
	if w.stackSize > 0 {
		return nil, fmt.Errorf("%s selects several items, and then several of each; give all but one axis a single number", w.done)
	}
	s := subscripts[axes[0]]
	var offsets []int
	w.places, w.stackSize = nil, s.size
	for _, place := range s.places {
		offsets = append(offsets, base+(place-s.places[0])*apart[axes[0]])
		w.places = append(w.places, place+1)
	}
	return offsets, nil
}

func varyingAxes(subscripts []subscript) (axes []int) {
	for axis, s := range subscripts {
		if s.varies() {
			axes = append(axes, axis)
		}
	}
	return axes
}

func longAxes(dims []int) []int {
	return slices.DeleteFunc(slices.Clone(dims), func(size int) bool { return size == 1 })
}

// unclearAxes offers, for each of several axes, the step that keeps it and fixes the others at 1.
func unclearAxes(done string, v *Value, step string, axes []int) *Unclear {
	u := &Unclear{Reason: fmt.Sprintf("%s is a %v, so it is unclear which axis holds the subjects and where to fix the others", named(done), v)}
	for _, kept := range slices.Backward(axes) {
		parts := subscriptPattern().FindAllString(step[1:len(step)-1], -1)
		for _, axis := range axes {
			if axis != kept {
				parts[axis] = "1"
			}
		}
		u.Paths = append(u.Paths, done+step[:1]+strings.Join(parts, ",")+step[len(step)-1:])
	}
	return u
}

func named(path string) string {
	if path == "" {
		return "the array"
	}
	return path
}
