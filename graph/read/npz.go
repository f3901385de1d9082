package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
)

func init() {
	formats["npz"] = arrayFormat(func(src *source) bool { return src.zipMentions(".npy") }, npzVariables, ".npz")
}

// zipMentions reports whether a source is a zip archive with a name that holds part, near its start.
func (s *source) zipMentions(part string) bool {
	return s.startsWith("PK\x03\x04") && bytes.Contains(s.data[:min(len(s.data), 128)], []byte(part))
}

// openZip refuses an archive that unpacks to too much. Its members cannot outgrow their stated sizes.
func openZip(data []byte, allowance limit.Allowance) (archive *zip.Reader, unpacked uint64, err error) {
	if archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return nil, 0, fmt.Errorf("byte %d: the zip directory at the end is missing or damaged; the file may be cut short", len(data))
	}
	if len(archive.File) > limit.Variables {
		return nil, 0, limit.ErrVariables
	}
	for _, member := range archive.File {
		unpacked += min(member.UncompressedSize64, limit.Bytes+1)
	}
	return archive, unpacked, allowance.Check(len(data), unpacked)
}

func unzip(member *zip.File) ([]byte, error) {
	stream, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(member.UncompressedSize64, limit.DeflateRatio*member.CompressedSize64)+bytes.MinRead))
	if _, err := io.Copy(data, stream); err != nil {
		return nil, fmt.Errorf("the compressed data is damaged (%w)", err)
	}
	return data.Bytes(), nil
}

func npzVariables(data []byte) ([]array.Variable, error) {
	archive, _, err := openZip(data, limit.Arrays)
	if err != nil {
		return nil, err
	}
	var variables []array.Variable
	members := map[string]array.Variable{}
	for _, member := range archive.File {
		name, isArray := strings.CutSuffix(member.Name, ".npy")
		if !isArray || name == "" {
			continue
		}
		members[name] = array.Variable{Name: name, Load: sync.OnceValues(func() (value *array.Value, err error) {
			data, err := unzip(member)
			if err == nil {
				value, err = parseNPY(data)
			}
			if err != nil {
				return nil, fmt.Errorf("array %s: %w", name, err)
			}
			return value, nil
		})}
		variables = append(variables, members[name])
	}
	if members["format"].Load != nil && members["shape"].Load != nil && members["data"].Load != nil {
		return []array.Variable{{Load: sync.OnceValues(func() (*array.Value, error) { return scipySparse(members) })}}, nil
	}
	return variables, nil
}

// scipySparse puts together the arrays that scipy.sparse.save_npz writes.
func scipySparse(members map[string]array.Variable) (*array.Value, error) {
	parts := map[string]*array.Value{}
	for _, name := range []string{"format", "shape", "data", "indptr", "indices", "row", "col", "coords", "offsets"} {
		parts[name] = &array.Value{}
		if load := members[name].Load; load != nil {
			var err error
			if parts[name], err = load(); err != nil {
				return nil, err
			}
		}
	}
	layout := strings.ReplaceAll(string(parts["format"].Real.Data), "\x00", "")
	shape, data := &parts["shape"].Real, parts["data"]
	v := &array.Value{Type: "sparse " + data.Type, Dims: []int{shape.Index(0, 1<<62), shape.Index(1, 1<<62)}}
	if shape.Len() != 2 || min(v.Dims[0], v.Dims[1]) < 0 || data.Kind != array.Dense || data.Imaginary.Size > 0 {
		return v, nil
	}
	v.Kind = array.Sparse
	v.Entries = func() ([]graph.Link, error) { return scipyEntries(layout, v.Dims[0], parts) }
	return v, nil
}

func scipyEntries(layout string, size int, parts map[string]*array.Value) (entries []graph.Link, err error) {
	data, dims := &parts["data"].Real, parts["data"].Dims
	add := func(row, column, entry int) {
		entries = append(entries, graph.Link{U: int32(row), V: int32(column), Weight: data.At(entry)})
	}
	starts, indices := &parts["indptr"].Real, &parts["indices"].Real
	switch {
	case layout == "csr":
		err = array.Compressed(starts, indices, size, data.Len(), add)
	case layout == "csc":
		err = array.Compressed(starts, indices, size, data.Len(), func(column, row, entry int) { add(row, column, entry) })
	case layout == "coo":
		rows, columns, skip := &parts["row"].Real, &parts["col"].Real, 0
		if coords := parts["coords"]; coords.RowMajor {
			rows, columns, skip = &coords.Real, &coords.Real, data.Len()
		}
		for entry := range data.Len() {
			row, column := rows.Index(entry, size), columns.Index(skip+entry, size)
			if row < 0 || column < 0 {
				return nil, fmt.Errorf("the sparse matrix is damaged: its entry %d lies outside it", entry+1)
			}
			add(row, column, entry)
		}
	case layout == "dia" && len(dims) == 2 && parts["offsets"].Real.Len() == dims[0] && parts["data"].RowMajor:
		for entry := range data.Len() {
			column := entry % dims[1]
			if row := float64(column) - parts["offsets"].Real.At(entry/dims[1]); row >= 0 && row < float64(size) && column < size {
				add(int(row), column, entry)
			}
		}
	default:
		return nil, errors.New("this layout of sparse matrix is not read; save matrix.tocsr()")
	}
	return entries, err
}
