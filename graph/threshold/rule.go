// Package threshold keeps the strongest links of a weighted graph.
package threshold

import (
	"errors"
	"fmt"
	"math"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/param"
)

// The methods of a Rule.
const (
	MST       = "mst"
	Strongest = "strongest"
	Cutoff    = "cutoff"
)

// Rule says which links to keep. A size is rounded half up, and ties go to the lower (row, column).
type Rule struct {
	Method     string   `key:"method,required" enum:"mst,strongest,cutoff" doc:"mst keeps the maximum spanning tree and then the strongest links; strongest keeps the strongest links; cutoff keeps those of at least value."`
	MeanDegree *float64 `key:"mean_degree" doc:"Size of the result as a mean degree."`
	Density    *float64 `key:"density" doc:"Size of the result as a share of all node pairs."`
	Links      *int     `key:"links" doc:"Size of the result as a number of links."`
	Value      *float64 `key:"value" doc:"The least weight that cutoff keeps."`
}

// Validate checks that the rule has the keys that its method needs, and no others.
func (r *Rule) Validate() error {
	var sizes []string
	var errs []error
	if r.MeanDegree != nil {
		sizes = append(sizes, "mean_degree")
		errs = append(errs, param.Require(*r.MeanDegree > 0 && *r.MeanDegree < graph.MaxNodes,
			"mean_degree", "must be above 0 and below the node count, not %v", *r.MeanDegree))
	}
	if r.Density != nil {
		sizes = append(sizes, "density")
		errs = append(errs, param.Require(*r.Density > 0 && *r.Density <= 1,
			"density", "must be above 0 and at most 1, not %v; write 10%% as 0.1", *r.Density))
	}
	if r.Links != nil {
		sizes = append(sizes, "links")
		errs = append(errs, param.Require(*r.Links > 0, "links", "must be at least 1, not %d", *r.Links))
	}
	switch r.Method {
	case Cutoff:
		if len(sizes) > 0 {
			return param.Errorf(sizes[0], "cutoff takes a value, not a size; to keep a set number of links use method mst or strongest")
		}
		if r.Value == nil {
			return param.Errorf("", "cutoff needs value, the least weight to keep")
		}
		return param.Require(math.Abs(*r.Value) <= math.MaxFloat64, "value", "must be a finite number, not %v", *r.Value)
	case MST, Strongest:
		switch {
		case r.Value != nil:
			errs = append(errs, param.Errorf("value", "belongs to method cutoff; %s takes mean_degree, density or links", r.Method))
		case len(sizes) == 0:
			errs = append(errs, param.Errorf("", "%s needs a size: mean_degree, density or links", r.Method))
		case len(sizes) > 1:
			errs = append(errs, param.Errorf(sizes[1], "%s already sets the size; give only one of mean_degree, density and links", sizes[0]))
		}
	default:
		errs = append(errs, param.Errorf("method", "unknown method %q; %s", r.Method, param.Suggest(r.Method, []string{MST, Strongest, Cutoff})))
	}
	return errors.Join(errs...)
}

// Apply returns the links that the rule keeps, in their order, and leaves its argument as it is.
// The links must have U < V and be sorted by U and then V. Their weights are not zero, and may be
// negative: the strongest link is the one with the greatest signed weight.
func (r *Rule) Apply(nodes int, links []graph.Link) ([]graph.Link, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if r.Method == Cutoff {
		var kept []graph.Link
		for _, link := range links {
			if link.Weight >= *r.Value {
				kept = append(kept, link)
			}
		}
		return kept, nil
	}

	if err := r.Fits(nodes, len(links)); err != nil {
		return nil, err
	}
	required := make([]bool, len(links))
	if r.Method == MST {
		if err := markSpanningTree(nodes, links, required); err != nil {
			return nil, err
		}
	}
	return keepStrongest(links, required, r.Size(nodes)), nil
}

// Fits returns an error unless a valid rule's size suits a graph with so many nodes and links.
func (r *Rule) Fits(nodes, links int) error {
	if r.Method == Cutoff {
		return nil
	}
	size, asked := r.Size(nodes), r.describeSize()
	switch {
	case size > links:
		return fmt.Errorf("a threshold of %s needs %d links, but the %d nodes have only %d with a weight other than 0; lower the threshold's size",
			asked, size, nodes, links)
	case r.Method == MST && size < nodes-1:
		return fmt.Errorf("a threshold of %s keeps %d links, but a spanning tree of %d nodes has %d; raise the size or use method strongest",
			asked, size, nodes, nodes-1)
	case size == 0:
		return fmt.Errorf("a threshold of %s keeps no link among %d nodes; raise the size", asked, nodes)
	}
	return nil
}

// Size returns how many links a valid rule keeps among so many nodes. It is 0 for a cutoff, whose
// size depends on the weights.
func (r *Rule) Size(nodes int) int {
	n := float64(nodes)
	switch {
	case r.MeanDegree != nil:
		return roundHalfUp(*r.MeanDegree * n / 2)
	case r.Density != nil:
		return roundHalfUp(*r.Density * (n * (n - 1) / 2))
	case r.Links != nil:
		return *r.Links
	}
	return 0
}

func (r *Rule) describeSize() string {
	switch {
	case r.MeanDegree != nil:
		return fmt.Sprint("mean_degree ", *r.MeanDegree)
	case r.Density != nil:
		return fmt.Sprint("density ", *r.Density)
	}
	return fmt.Sprint("links ", *r.Links)
}

// roundHalfUp rounds a product as its decimal factors mean it: 0.7 × 45 is 31.5 and gives 32, though
// in binary it falls just short of the half.
func roundHalfUp(x float64) int {
	const slack = 1e-15 // a few units in the last place
	return int(math.Round(x * (1 + slack)))
}
