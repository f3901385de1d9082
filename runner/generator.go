package runner

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/generate"
	"github.com/runexp/runexp/internal/parallel"
	"github.com/runexp/runexp/internal/random"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/spec"
)

// generator draws a source's graphs. Each has its own stream, named by the source and its id.
type generator struct {
	declared *spec.Source
	seed     int
	count    int
	identity string
	settings []param.Setting
	jobs     int
	progress Progress

	// A configuration model may take its degrees from one of these.
	parent    *generator
	templates []*subject

	fresh sync.Map // the subjects drawn for contrasts, by id
}

func (store *sourceStore) newGenerator(ctx context.Context, point *spec.Point, declared *spec.Source, settings []param.Setting) (*generator, error) {
	g := &generator{
		declared: declared, seed: point.Seed, count: declared.Generator.Count,
		jobs: store.env.Jobs, progress: store.progress,
	}
	g.settings = append(settings, seedSetting(point))
	g.identity = settingsText(g.settings)
	from := declared.Generator.DegreesFrom
	if from == nil {
		return g, nil
	}
	parent, err := store.open(ctx, point, from.Name)
	if err != nil {
		return nil, err
	}
	g.identity += parent.identity
	available := 0
	if g.parent = parent.generator; g.parent != nil {
		available = g.parent.count
		g.settings = append(g.settings, g.parent.settings...)
	} else {
		g.templates, err = parent.members(ctx, *from)
		available = len(g.templates)
	}
	if g.count == 0 {
		g.count = available
	}
	return g, err
}

// drawAll draws as many graphs as the spec counts.
func (g *generator) drawAll(ctx context.Context) ([]*subject, error) {
	g.progress.Status("generating " + g.declared.Name)
	nodes, links := g.declared.Generator.Model.Size()
	if err := fitsInMemory(float64(g.count) * graphBytes(nodes, links)); err != nil {
		return nil, g.declared.At.Errorf("generator %q %w; lower its `count` or size", g.declared.Name, err)
	}
	subjects := make([]*subject, g.count)
	return subjects, parallel.For(ctx, g.jobs, g.count, func(i int) (err error) {
		subjects[i], err = g.draw(g.id(i), g.id(i), i)
		return err
	})
}

// id names a graph by its place, or after the subject whose degrees it has.
func (g *generator) id(place int) string {
	switch n := len(g.templates); {
	case g.parent != nil:
		return g.parent.id(place)
	case n == 0:
		return strconv.Itoa(place + 1)
	case place < n:
		return g.templates[place].ID
	default:
		return fmt.Sprintf("%s#%d", g.templates[place%n].ID, place/n+1)
	}
}

// drawFresh draws a graph outside the count for pair k of a contrast, and keeps only its description,
// since it is used once. Degrees from a dataset are those of the subject that it faces, if that is
// one of them, and degrees from a generator are those of its graph parentID.
func (g *generator) drawFresh(id, parentID string, k int, facing *subject) (*subject, error) {
	place := k
	if own := slices.Index(g.templates, facing); own >= 0 && own != k%len(g.templates) {
		id, place = id+"-"+facing.ID, own
	}
	if drawn, ok := g.fresh.Load(id); ok {
		return drawn.(*subject), nil
	}
	g.progress.Status("generating " + g.declared.Name)
	drawn, err := g.draw(id, parentID, place)
	if err != nil {
		return nil, err
	}
	drawn.graph, drawn.place = nil, g.count+k
	g.fresh.Store(id, drawn)
	return drawn, nil
}

func (g *generator) draw(id, parentID string, place int) (*subject, error) {
	drawn := &subject{source: g.declared.Name, place: place}
	drawn.ID = id
	if len(g.templates) > 0 {
		drawn.Columns = g.templates[place%len(g.templates)].Columns
	}
	drawn.redraw = func() (*graph.Graph, error) { return g.graph(id, parentID, place) }
	first, err := drawn.redraw()
	if err != nil {
		return nil, err
	}
	drawn.hold(first, g.declared.Key(), nil, g.settings)
	return drawn, nil
}

func (g *generator) graph(id, parentID string, place int) (_ *graph.Graph, err error) {
	model := g.declared.Generator.Model
	var template *graph.Graph
	if g.parent != nil {
		if template, err = g.parent.graph(parentID, parentID, place); err != nil {
			return nil, err
		}
	} else if len(g.templates) > 0 {
		template = g.templates[place%len(g.templates)].graph
	}
	if template != nil {
		degrees := make([]int, template.Nodes())
		for node := range degrees {
			degrees[node] = template.Degree(node)
		}
		model = &generate.Configuration{Degrees: degrees}
	}
	rng := random.Named(g.seed, "generate", g.declared.Name, id).Rand()
	drawn, err := generate.Graph(model, g.declared.Generator.Options, rng)
	if err != nil {
		return nil, g.declared.At.Errorf("generator %q, graph %s: %w", g.declared.Name, id, err)
	}
	if template != nil && template.Labels() != nil {
		return drawn.WithLabels(template.Labels())
	}
	return drawn, nil
}
