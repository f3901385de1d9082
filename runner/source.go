package runner

import (
	"context"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/runexp/runexp/graph/dataset"
	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/spec"
)

// source is a dataset that has been read, or a generator that is ready to draw.
type source struct {
	declared  *spec.Source
	identity  string     // all that decides its graphs, for sharing them between points of a sweep
	subjects  []*subject // a generator's are drawn on first use
	labels    []string   // a dataset's groups
	generator *generator
}

// sourceStore opens each source when an analysis first needs it, and keeps it while successive
// points of the sweep go on using it.
type sourceStore struct {
	env               dataset.Env
	progress          Progress
	current, previous map[string]*source
	inputs            map[string]string // the hash of every file read, by path
}

func newSourceStore(dir string, options Options) sourceStore {
	download := func(name string, done, total int64) {
		text := fmt.Sprintf("downloading %s: %s", name, humanize.Bytes(uint64(done)))
		if total > 0 {
			text += " of " + humanize.Bytes(uint64(total))
		}
		options.Progress.Status(text)
	}
	return sourceStore{
		env:      dataset.Env{Dir: dir, Downloads: filepath.Join(filepath.Dir(options.Cache), "downloads"), Jobs: options.Jobs, Progress: download},
		progress: options.Progress, current: map[string]*source{}, inputs: map[string]string{},
	}
}

func (store *sourceStore) nextPoint() {
	store.previous, store.current = store.current, map[string]*source{}
}

func (store *sourceStore) open(ctx context.Context, point *spec.Point, name string) (*source, error) {
	declared := point.Source(name)
	s := &source{declared: declared}
	settings := param.Prefixed(declared.Key(), declared.Settings())
	s.identity = settingsText(settings)
	if declared.Generator != nil {
		var err error
		if s.generator, err = store.newGenerator(ctx, point, declared, settings); err != nil {
			return nil, err
		}
		s.identity = s.generator.identity
	}
	for _, kept := range []map[string]*source{store.current, store.previous} {
		if same := kept[s.identity]; same != nil {
			store.current[s.identity] = same
			return same, nil
		}
	}
	if declared.Dataset != nil {
		if err := store.read(ctx, s); err != nil {
			return nil, declared.At.Errorf("dataset %q: %w", name, err)
		}
	}
	store.current[s.identity] = s
	return s, nil
}

func (store *sourceStore) read(ctx context.Context, s *source) error {
	store.progress.Status("reading " + s.declared.Name)
	cohort, err := s.declared.Dataset.Load(ctx, store.env)
	if err != nil {
		return err
	}
	for _, input := range cohort.Inputs {
		if earlier, seen := store.inputs[input.Path]; seen && earlier != input.SHA256 {
			return fmt.Errorf("%s changed during the run; run again", input.Path)
		}
		store.inputs[input.Path] = input.SHA256
	}
	cleaning := param.Prefixed(s.declared.Key(), param.Settings(&s.declared.Dataset.Options))
	s.labels, s.subjects = cohort.Groups, make([]*subject, len(cohort.Members))
	return parallel.For(ctx, store.env.Jobs, len(s.subjects), func(i int) error {
		member := cohort.Members[i]
		read := &subject{source: s.declared.Name, label: member.Group, place: i}
		read.ID, read.Columns = member.ID, member.Columns
		read.hold(member.Graph, s.declared.Key(), member.Stored[:], append(slices.Clip(cleaning),
			param.Setting{Key: fileSetting, Value: member.File},
			param.Setting{Key: contentsSetting, Value: hex.EncodeToString(member.Stored[:8])}))
		s.subjects[i] = read
		return nil
	})
}

// members returns the source's subjects, or those with ref's label.
func (s *source) members(ctx context.Context, ref spec.GroupRef) ([]*subject, error) {
	if s.generator != nil && s.subjects == nil {
		var err error
		if s.subjects, err = s.generator.drawAll(ctx); err != nil {
			return nil, err
		}
	}
	if ref.Label == "" {
		return s.subjects, nil
	}
	if !slices.Contains(s.labels, ref.Label) {
		return nil, ref.At.Errorf("dataset %q has no group %q; %s", ref.Name, ref.Label, param.Suggest(ref.Label, s.labels))
	}
	return slices.DeleteFunc(slices.Clone(s.subjects), func(member *subject) bool { return member.label != ref.Label }), nil
}

// refs splits a reference to a whole dataset into one for each of its groups.
func (s *source) refs(ref spec.GroupRef) []spec.GroupRef {
	if ref.Label != "" || len(s.labels) == 0 {
		return []spec.GroupRef{ref}
	}
	var refs []spec.GroupRef
	for _, label := range s.labels {
		refs = append(refs, spec.GroupRef{Name: ref.Name, Label: label, At: ref.At})
	}
	return refs
}
