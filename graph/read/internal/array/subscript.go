package array

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/runexp/runexp/graph/read/internal/limit"
)

// A subscript picks places along one axis.
type subscript struct {
	places []int // from 0
	size   int   // of the axis
	all    bool  // a bare colon
	scalar bool  // a single number, which removes the axis
}

// varies reports whether the axis is still there in what the subscript selects.
func (s subscript) varies() bool { return !s.scalar && s.size > 1 }

// subscriptPattern matches one subscript, in which a bracketed list may have commas.
var subscriptPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*\[[^\]]*\]\s*|[^,]+`) })

// parseSubscripts reads a list such as ":,:,4,1:23" for an array of the given dimensions.
func parseSubscripts(text string, dims []int) ([]subscript, error) {
	parts := subscriptPattern().FindAllString(text, -1)
	if len(parts) < len(dims) || strings.Join(parts, ",") != text {
		return nil, fmt.Errorf("(%s) does not give one subscript for each axis of %s", text, shape(dims))
	}
	subscripts := make([]subscript, len(parts))
	for axis, part := range parts {
		size := 1 // MATLAB leaves out trailing axes of this size
		if axis < len(dims) {
			size = dims[axis]
		}
		var err error
		if subscripts[axis], err = parseSubscript(strings.TrimSpace(part), size); err != nil {
			return nil, fmt.Errorf("axis %d of %s: %w", axis+1, shape(dims), err)
		}
	}
	return subscripts, nil
}

func parseSubscript(text string, size int) (subscript, error) {
	s := subscript{size: size, all: text == ":", scalar: !strings.ContainsAny(text, ":[")}
	if size > limit.Graphs {
		return s, fmt.Errorf("it is longer than the limit of %d", limit.Graphs)
	}
	ranges := []string{text}
	if s.all {
		ranges = []string{"1:end"}
	} else if strings.HasPrefix(text, "[") {
		ranges = strings.Fields(strings.ReplaceAll(strings.Trim(text, "[]"), ",", " "))
	}
	taken := make([]bool, size)
	for _, span := range ranges {
		var bounds []int
		for bound := range strings.SplitSeq(span, ":") {
			bound = strings.TrimSpace(bound)
			n, err := strconv.Atoi(bound)
			if bound == "end" {
				n, err = size, nil
			}
			if err != nil || len(bounds) == 3 {
				return s, fmt.Errorf("%q is not a subscript; write a number, :, 1:23, 1:2:end or [1 4 7]", text)
			}
			if n < 1 || n > size {
				return s, fmt.Errorf("%d is outside 1 to %d", n, size)
			}
			bounds = append(bounds, n)
		}
		step := 1
		if len(bounds) == 3 {
			step = bounds[1]
		}
		for place := bounds[0] - 1; place < bounds[len(bounds)-1]; place += step {
			if taken[place] {
				return s, fmt.Errorf("%s has %d twice", text, place+1)
			}
			taken[place], s.places = true, append(s.places, place)
		}
	}
	if len(s.places) == 0 {
		return s, fmt.Errorf("%s selects nothing", text)
	}
	return s, nil
}

// colons returns the subscripts that select all of so many axes.
func colons(axes int) string { return strings.TrimSuffix(strings.Repeat(":,", axes), ",") }

// strides returns how many elements apart neighbours are along each of so many axes.
func strides(dims []int, rowMajor bool, axes int) []int {
	apart, step := make([]int, axes), 1
	for k := range dims {
		if rowMajor {
			k = len(dims) - 1 - k
		}
		apart[k] = step
		step *= dims[k]
	}
	return apart
}
