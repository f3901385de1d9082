// Package read turns the files that researchers save into graphs.
//
// [File] recognises a file's format, reads it and cleans its weights as [Options] say. It does not
// guess: where a file can be read in several ways, the error names the option that settles it.
// [Inspect] describes such a file instead, and [Table] reads a table of subjects.
package read

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/internal/buffer"
)

// Contents is what a file holds.
type Contents struct {
	Graphs []*graph.Graph
	Stored [][32]byte // a hash of each graph's values as the file holds them, before cleaning
	Inputs []Input    // every file that was read

	Stack     bool  // the graphs come from a collection, even if a range selects only one
	StackSize int   // how many graphs the whole stack has, selected or not
	Places    []int // each graph's 1-based place in the whole stack

	// FirstID is 0 or 1 for an edge list whose ids run from that number without gaps, and
	// otherwise -1. Such a graph has no labels: its nodes match others by position.
	FirstID int
}

// Input is a file that was read.
type Input struct {
	Path   string
	SHA256 string
}

// File reads the graphs in a file, or in a TUDataset folder. It is safe for concurrent use.
func File(path string, o Options) (*Contents, error) {
	contents, err := readFile(path, &o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return contents, nil
}

func readFile(path string, o *Options) (*Contents, error) {
	src, err := open(path, o)
	if err != nil {
		return nil, err
	}
	if len(src.raw) > buffer.Large {
		go src.sum() // beside the parsing
	}
	found, err := parse(src, o)
	if err != nil {
		return nil, err
	}
	contents := &Contents{Stack: found.stackSize > 0, StackSize: max(1, found.stackSize), Places: found.places, FirstID: -1}
	err = found.each(o, func(c *cleaning) error {
		stored := c.digest(c.pairs)
		if err := c.clean(); err != nil {
			return err
		}
		if len(c.open) > 0 {
			var open []error
			for _, q := range c.open {
				open = append(open, q)
			}
			return errors.Join(open...)
		}
		g, err := c.graph()
		contents.Graphs = append(contents.Graphs, g)
		contents.Stored = append(contents.Stored, stored)
		if found.linksOnly {
			contents.FirstID = c.firstID
		}
		return err
	})
	contents.Inputs = append(src.inputs(), found.inputs...)
	return contents, err
}

// A reading is one way to take graphs from a file. They are loaded one at a time, so that a stack
// is never held twice.
type reading struct {
	format    string
	how       string // for the user, such as "a 90×90 matrix with column labels"
	variable  string // the array or weight attribute that was read
	stackSize int    // 0 unless the file is a collection of graphs
	places    []int
	linksOnly bool // nodes are known only by their links
	load      func(i int) (*network, error)
	inputs    []Input // files that were read beside the source
}

func single(net *network, how string) *reading {
	return &reading{how: how, places: []int{1}, load: func(int) (*network, error) { return net, nil }}
}

func stack(size int, how string, load func(i int) (*network, error)) *reading {
	return &reading{how: how, stackSize: size, places: countFrom(1, size), load: load}
}

func countFrom(first, count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

// each hands every graph to use, with all its nodes and ready to be cleaned.
func (r *reading) each(o *Options, use func(*cleaning) error) error {
	nodes, err := loadNodes(o)
	if err != nil {
		return err
	}
	r.inputs = append(r.inputs, nodes.inputs...)
	one := func(i int) error {
		net, err := r.load(i)
		if err != nil {
			return err
		}
		if err := nodes.complete(net); err != nil {
			return err
		}
		c, err := newCleaning(net, o)
		if err != nil {
			return err
		}
		return use(c)
	}
	for i, place := range r.places {
		if err := one(i); err != nil && r.stackSize > 0 {
			return fmt.Errorf("graph %d: %w", place, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// A question is something that a file leaves open and an option settles.
type question struct {
	reason  string
	key     string
	choices []string
}

func ask(key string, choices []string, format string, args ...any) *question {
	return &question{reason: fmt.Sprintf(format, args...), key: key, choices: choices}
}

func (q *question) Error() string { return q.reason + "; set " + q.cure() }

func (q *question) cure() string {
	const longestList = 12
	var shown []string
	for _, choice := range q.choices[:min(len(q.choices), longestList)] {
		shown = append(shown, Setting{q.key, choice}.Quoted())
	}
	if rest := len(q.choices) - len(shown); rest > 0 {
		shown = append(shown, fmt.Sprintf("one of the %d others that runexp inspect lists", rest))
	}
	last := len(shown) - 1
	if last == 0 {
		return q.key + ": " + shown[0]
	}
	return q.key + ": " + strings.Join(shown[:last], ", ") + " or " + shown[last]
}

// atLine words a fault in a text file.
func atLine(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}
