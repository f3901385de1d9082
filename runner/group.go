package runner

import (
	"context"
	"slices"

	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/spec"
)

// group is one of the groups that an analysis compares.
type group struct {
	name       string
	synthetic  bool
	mixed      bool // it pools several sources, so an id needs its source's name
	subjects   []*subject
	generators []*generator // set, in place of subjects, where a contrast draws its own graphs
}

// groups resolves an analysis's groups to subjects.
func (store *sourceStore) groups(ctx context.Context, point *spec.Point, a *spec.Analysis) ([]*group, error) {
	var groups []*group
	for _, ref := range a.Groups {
		if pool := point.Pool(ref.Name); pool != nil {
			pooled, err := store.pool(ctx, point, pool, a.Type == spec.Contrast)
			if err != nil {
				return nil, err
			}
			groups = append(groups, pooled)
			continue
		}
		source, err := store.open(ctx, point, ref.Name)
		if err != nil {
			return nil, err
		}
		for _, part := range source.refs(ref) {
			g := &group{name: part.String(), synthetic: source.generator != nil}
			if slices.ContainsFunc(groups, func(other *group) bool { return other.name == g.name }) {
				return nil, ref.At.Errorf("`groups` has %q twice, since %q stands for all its groups; remove one", g.name, ref.Name)
			}
			if a.Type == spec.Pairwise && source.generator != nil { // before the drawing, which can take long
				count := float64(source.generator.count)
				distanceBytes := 8 * count * count / 2
				if err := fitsInMemory(distanceBytes); err != nil {
					return nil, a.At.Errorf("comparing all pairs of %.0f graphs %w; lower the `count` of %q", count, err, ref.Name)
				}
			}
			if a.Type == spec.Contrast && source.generator != nil {
				g.generators = []*generator{source.generator}
			} else if g.subjects, err = source.members(ctx, part); err != nil {
				return nil, err
			}
			groups = append(groups, g)
		}
	}
	if a.Type == spec.Profile || a.Type == spec.Runtime {
		return groups, nil
	}
	return groups, checkDisjoint(a, groups)
}

// pool joins the subjects of a pool's members or, if it may draw and has only generators, those.
func (store *sourceStore) pool(ctx context.Context, point *spec.Point, pool *spec.Pool, draws bool) (*group, error) {
	draws = draws && !slices.ContainsFunc(pool.Members, func(ref spec.GroupRef) bool { return point.Source(ref.Name).Generator == nil })
	pooled := &group{name: pool.Name}
	seen := map[*subject]bool{}
	for _, ref := range pool.Members {
		source, err := store.open(ctx, point, ref.Name)
		if err != nil {
			return nil, err
		}
		pooled.synthetic = pooled.synthetic || source.generator != nil
		pooled.mixed = pooled.mixed || ref.Name != pool.Members[0].Name
		if draws {
			pooled.generators = append(pooled.generators, source.generator)
			continue
		}
		members, err := source.members(ctx, ref)
		if err != nil {
			return nil, err
		}
		for _, member := range members {
			if !seen[member] {
				seen[member] = true
				pooled.subjects = append(pooled.subjects, member)
			}
		}
	}
	return pooled, nil
}

func checkDisjoint(a *spec.Analysis, groups []*group) error {
	owner := map[*subject]*group{}
	for _, g := range groups {
		for _, member := range g.subjects {
			if other := owner[member]; other != nil {
				return a.At.Errorf("analysis %q compares groups that overlap: %v is in both %q and %q; choose groups with no subject in common", a.Name, member, other.name, g.name)
			}
			owner[member] = g
		}
	}
	return nil
}

// draws reports whether the group draws a graph for each use, rather than having a fixed set.
func (g *group) draws() bool { return g.generators != nil }

// id returns the name under which the group's tables show a subject.
func (g *group) id(member *subject) string {
	if g.mixed {
		return member.source + "/" + member.ID
	}
	return member.ID
}

func subjectsOf(groups []*group) []*subject {
	var all []*subject
	for _, g := range groups {
		all = append(all, g.subjects...)
	}
	return all
}

// described returns the groups as package results sees them.
func described(groups []*group) []results.Group {
	list := make([]results.Group, len(groups))
	for i, g := range groups {
		list[i] = results.Group{Name: g.name, Synthetic: g.synthetic, Subjects: make([]results.Subject, len(g.subjects))}
		for j, member := range g.subjects {
			list[i].Subjects[j] = member.Subject
			list[i].Subjects[j].ID = g.id(member)
		}
	}
	return list
}
