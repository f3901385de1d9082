package read

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

// arrayFormat makes a format of files that hold named arrays.
func arrayFormat(recognize func(*source) bool, list func(data []byte) ([]array.Variable, error), extensions ...string) format {
	variables := func(src *source) ([]array.Variable, error) {
		return src.arrays.get(func() ([]array.Variable, error) { return list(src.data) })
	}
	f := format{recognize: recognize, extensions: extensions}
	f.parse = func(src *source, o *Options) (*reading, error) {
		found, err := variables(src)
		if err != nil {
			return nil, err
		}
		return readArrays(found, strings.TrimSpace(o.Variable), min(limit.Links(len(src.raw)), graph.MaxLinks))
	}
	f.variables = func(src *source) ([]Variable, error) {
		found, err := variables(src)
		if err != nil {
			return nil, err
		}
		return outline(found), nil
	}
	return f
}

func outline(variables []array.Variable) (listed []Variable) {
	for _, variable := range variables {
		value, err := variable.Load()
		if err != nil {
			listed = append(listed, Variable{variable.Name, "unreadable"})
			continue
		}
		array.Outline(variable.Name, value, func(path string, v *array.Value) {
			listed = append(listed, Variable{path, v.String()})
		})
	}
	return listed
}

func readArrays(variables []array.Variable, path string, mostLinks int) (*reading, error) {
	if len(variables) == 1 && variables[0].Name == "" { // a lone array answers to any name
		path = path[strings.IndexByte(path+"(", '('):]
	} else if path == "" {
		var err error
		if path, err = onlyMatrix(variables); err != nil {
			return nil, err
		}
	}
	selection, err := array.Select(variables, path)
	if unclear, ok := errors.AsType[*array.Unclear](err); ok {
		return nil, ask("variable", unclear.Paths, "%s", unclear.Reason)
	} else if err != nil {
		return nil, err
	}
	load := func(i int) (*network, error) {
		matrix := selection.Matrix(i)
		if matrix.At != nil {
			net := denseNetwork(matrix.Size, matrix.At)
			return net, net.checkDenseLinks(mostLinks)
		}
		if err := checkSize(matrix.Size, 0); err != nil {
			return nil, err
		}
		entries, err := matrix.Entries()
		net := sparseNetwork(matrix.Size, asMatrix, entries)
		net.summed = true
		return net, err
	}
	return &reading{how: selection.Summary, variable: path, stackSize: selection.StackSize, places: selection.Places, load: load}, nil
}

// onlyMatrix returns the path of the one matrix or stack in a file.
func onlyMatrix(variables []array.Variable) (string, error) {
	var paths, shapes []string
	for _, variable := range variables {
		value, err := variable.Load()
		if err != nil {
			return "", err
		}
		paths = append(paths, array.Paths(variable.Name, value)...)
		shapes = append(shapes, fmt.Sprintf("%s (%v)", variable.Name, value))
	}
	switch {
	case len(variables) == 0:
		return "", errors.New("the file has no variables")
	case len(paths) == 0:
		return "", fmt.Errorf("no variable holds a square matrix: %.300s", strings.Join(shapes, ", "))
	case len(paths) > 1:
		return "", ask("variable", paths, "the file has %d matrices or stacks", len(paths))
	}
	return paths[0], nil
}
