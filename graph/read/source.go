package read

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runexp/runexp/graph/read/internal/array"
	"github.com/runexp/runexp/graph/read/internal/limit"
	"github.com/runexp/runexp/internal/buffer"
)

// A source is a file in memory. Its bytes never change, so concurrent calls may share it.
type source struct {
	path   string
	folder bool
	raw    []byte // before gzip is undone
	data   []byte
	sum    func() string

	arrays once[[]array.Variable]
	sheets once[[]worksheet]
}

// once keeps the result of the first call, for all that follow.
type once[T any] struct {
	sync.Once
	value T
	err   error
}

func (o *once[T]) get(compute func() (T, error)) (T, error) {
	o.Do(func() { o.value, o.err = compute() })
	return o.value, o.err
}

func load(path string) (*source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return &source{path: path, folder: true}, nil
	case info.Mode()&fs.ModeDevice != 0:
		return nil, errors.New("this is a device, not a file")
	case info.Size() > limit.Bytes:
		return nil, fmt.Errorf("the file is larger than the limit of %d GiB", limit.Bytes>>30)
	}
	raw := bytes.NewBuffer(buffer.Empty[byte](int(info.Size()) + bytes.MinRead))
	if _, err := raw.ReadFrom(io.LimitReader(file, limit.Bytes)); err != nil {
		return nil, withoutPath(err)
	}
	return newSource(path, raw.Bytes())
}

func newSource(path string, raw []byte) (*source, error) {
	src := &source{path: path, raw: raw, data: raw}
	src.sum = sync.OnceValue(func() string {
		sum := sha256.Sum256(raw)
		return hex.EncodeToString(sum[:])
	})
	if src.startsWith("\x1f\x8b") {
		var err error
		if src.data, err = gunzip(raw); err != nil {
			return nil, err
		}
	}
	if len(src.data) == 0 {
		return nil, errors.New("the file is empty")
	}
	if src.startsWith("version https://git-lfs") {
		return nil, errors.New("this is a Git LFS pointer, not the data; run git lfs pull")
	}
	return src, nil
}

// withoutPath keeps an error's cause alone, since every message starts with the path already.
func withoutPath(err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.Err
	}
	return err
}

// gunzip measures what it has not room for before it stores it, so that a bomb costs no memory.
func gunzip(packed []byte) ([]byte, error) {
	room := 0
	if len(packed) >= 4 { // the trailer states the size, which is taken on trust if it is modest
		if stated := int(binary.LittleEndian.Uint32(packed[len(packed)-4:])); stated <= min(16*len(packed), 1<<30) {
			room = stated
		}
	}
	for {
		in := bytes.NewReader(packed)
		unpacked := bytes.NewBuffer(buffer.Empty[byte](room + bytes.MinRead))
		var rest int64
		stream, err := gzip.NewReader(in)
		if err == nil {
			_, err = unpacked.ReadFrom(io.LimitReader(stream, int64(room)))
		}
		if err == nil {
			rest, err = io.Copy(io.Discard, io.LimitReader(stream, int64(limit.Text.Most(len(packed))-room+1)))
		}
		if err != nil {
			return nil, fmt.Errorf("near byte %d: the gzip data is damaged or cut short (%w)", len(packed)-in.Len(), err)
		}
		if rest == 0 {
			return unpacked.Bytes(), nil
		}
		room += int(rest)
		if err := limit.Text.Check(len(packed), uint64(room)); err != nil {
			return nil, err
		}
	}
}

// name returns the file's name in lower case, without .gz.
func (s *source) name() string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(s.path)), ".gz")
}

func (s *source) inputs() []Input {
	if s.folder {
		return nil
	}
	return []Input{{Path: s.path, SHA256: s.sum()}}
}

// text returns the source with every line ending in \n or \r\n, but perhaps the last.
func (s *source) text() (string, error) {
	if s.folder {
		return "", errFolder
	}
	data := s.data
	if data[0] >= utf8.RuneSelf { // a large file is spared the copy where no byte-order mark can start
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return "", err
		}
	}
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if returns := strings.Count(text, "\r"); returns > 0 && returns > strings.Count(text, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", atLine(1+strings.Count(text[:at], "\n"),
			"a zero byte shows that this is not text, or is damaged; if it is text, save it as UTF-8")
	}
	return text, nil
}
