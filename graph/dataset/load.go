package dataset

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/internal/disk"
	"github.com/runexp/runexp/internal/parallel"
)

// Load reads the dataset's graphs and pairs them with its subjects table.
func (d *Dataset) Load(ctx context.Context, env Env) (*Cohort, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	env.Dir = disk.RealFolder(env.Dir)
	l := &loader{env: env, options: d.Options, contents: map[file]*read.Contents{}}
	var tables []string
	if _, err := strconv.Atoi(d.Nodes); err != nil && d.Nodes != "" {
		l.options.Nodes = env.resolve(d.Nodes)
		tables = append(tables, l.options.Nodes)
	}
	var subjects *table
	var err error
	if d.Subjects != nil {
		if subjects, err = openTable(env.resolve(d.Subjects.Table), d.Subjects); err != nil {
			return nil, err
		}
		tables = append(tables, subjects.path)
	}
	if d.URL == "" {
		l.files, err = env.find(d.Files, tables...)
	} else {
		l.files = make([]file, 1)
		l.files[0], err = d.fetch(ctx, env, defaultLimits)
	}
	if err != nil {
		return nil, err
	}

	cohort := &Cohort{}
	if subjects == nil {
		cohort.Members, _, err = l.members(ctx)
	} else {
		cohort.Members, cohort.Groups, err = l.subjects(ctx, subjects)
	}
	if err != nil {
		return nil, err
	}
	cohort.Inputs = l.inputs(subjects)
	return cohort, nil
}

// loader reads a dataset's files, each at most once.
type loader struct {
	env      Env
	options  read.Options
	files    []file
	contents map[file]*read.Contents
}

// read reads, in parallel, the files that have not been read yet.
func (l *loader) read(ctx context.Context, files []file) error {
	contents := make([]*read.Contents, len(files))
	err := parallel.For(ctx, cmp.Or(max(0, l.env.Jobs), runtime.GOMAXPROCS(0)), len(files), func(i int) (err error) {
		if contents[i] = l.contents[files[i]]; contents[i] == nil {
			contents[i], err = read.File(files[i].path, l.options)
		}
		return err
	})
	if err != nil {
		return err
	}
	for i, f := range files {
		l.contents[f] = contents[i]
	}
	return nil
}

// stacking places a dataset's graphs in the stack that its files make, one after another.
type stacking struct {
	places []int // each member's, from 1
	size   int   // graphs that a slice leaves out included
}

// members reads the files and returns their graphs under their ids.
func (l *loader) members(ctx context.Context) ([]Member, stacking, error) {
	if err := l.read(ctx, l.files); err != nil {
		return nil, stacking{}, err
	}
	// A slice that takes one graph from each of several files picks a band or a session, not a subject.
	oneEach := len(l.files) > 1 && !slices.ContainsFunc(l.files, func(f file) bool { return len(l.contents[f].Graphs) > 1 })
	var members []Member
	var stack stacking
	fileOf := map[string]string{}
	for _, f := range l.files {
		c := l.contents[f]
		for i, g := range c.Graphs {
			id, place := f.stem(), stack.size+c.Places[i]
			if c.Stack && !oneEach {
				id = strconv.Itoa(place)
			}
			if other, taken := fileOf[id]; taken {
				return nil, stack, fmt.Errorf("%s and %s both give a subject the id %q; rename one, or read them as two datasets", other, f.shown, id)
			}
			fileOf[id] = f.shown
			members = append(members, Member{ID: id, File: f.shown, Graph: g, Stored: c.Stored[i]})
			stack.places = append(stack.places, place)
		}
		stack.size += c.StackSize
	}
	return members, stack, l.checkNumbering()
}

// checkNumbering refuses edge lists that would match by position although their ids differ.
func (l *loader) checkNumbering() error {
	const cure = "so their nodes would not line up; set nodes to a file of all the node ids, one a line"
	numbered := map[int]file{} // by node count
	var first file
	for _, f := range l.files {
		c := l.contents[f]
		if c.FirstID < 0 {
			continue
		}
		first = cmp.Or(first, f)
		if from := l.contents[first].FirstID; from != c.FirstID {
			return fmt.Errorf("the node ids start at %d in %s but at %d in %s, %s", from, first.shown, c.FirstID, f.shown, cure)
		}
		numbered[c.Graphs[0].Nodes()] = f
	}
	for _, f := range l.files {
		g := l.contents[f].Graphs[0]
		if other, found := numbered[g.Nodes()]; found && g.Labels() != nil && !slices.ContainsFunc(g.Labels(), notInteger) {
			return fmt.Errorf("%s and %s have as many nodes but not the same ids, %s", other.shown, f.shown, cure)
		}
	}
	return nil
}

func notInteger(text string) bool {
	_, err := strconv.Atoi(text)
	return err != nil
}

// subjects pairs graphs with rows, by id or else by their order in a stack, and returns those that the
// table keeps, with the names of their groups.
func (l *loader) subjects(ctx context.Context, t *table) ([]Member, []string, error) {
	kept, rows, mismatch := t.pairFiles(l.files)
	stacked := false
	if mismatch != nil || len(l.files) == 1 {
		// Only its contents show whether a file is a stack, whose rows need not match its name.
		if err := l.read(ctx, l.files[:1]); err != nil {
			return nil, nil, err
		}
		c := l.contents[l.files[0]]
		stacked = len(c.Graphs) > 1 || c.Stack && len(l.files) == 1 && mismatch != nil
	}
	if !stacked {
		if mismatch != nil {
			return nil, nil, mismatch
		}
		l.files = kept
	}
	members, stack, err := l.members(ctx)
	if err != nil {
		return nil, nil, err
	}
	if stacked {
		if rows, err = t.pairStack(stack); err != nil {
			return nil, nil, err
		}
	} else if len(members) > len(rows) {
		f := l.files[slices.IndexFunc(l.files, func(f file) bool { return len(l.contents[f].Graphs) > 1 })]
		return nil, nil, fmt.Errorf("%s pairs with one row of %s but holds %d graphs; set variable to choose one", f.shown, t.path, len(l.contents[f].Graphs))
	}
	return t.annotate(members, rows)
}

// inputs lists the files that were read, once each.
func (l *loader) inputs(subjects *table) []Input {
	var inputs []Input
	seen := map[string]bool{}
	for _, f := range l.files {
		for _, in := range l.contents[f].Inputs {
			shown := f.shown
			if in.Path != f.path {
				shown = l.env.show(in.Path)
			}
			if !seen[shown] {
				seen[shown] = true
				inputs = append(inputs, Input{shown, in.SHA256})
			}
		}
	}
	if subjects != nil {
		inputs = append(inputs, Input{l.env.show(subjects.path), checksum(subjects.path)})
	}
	return inputs
}
