package spec

// The types of analysis.
const (
	Profile          = "profile"
	Discriminability = "discriminability"
	Runtime          = "runtime"
	Pairwise         = "pairwise"
	Contrast         = "contrast"
)

// Analysis is one set of tables and figures.
type Analysis struct {
	Name      string
	Type      string
	Groups    []GroupRef
	Metrics   []Metric
	Rewiring  *Rewiring // for profile, discriminability and runtime
	Test      *Test     // for discriminability and pairwise
	Normalize bool      // profile: divide each curve by its maximum
	Posthoc   bool      // pairwise: also test each pair of groups
	Pairs     int       // contrast and runtime: how many pairs to measure
	Skip      bool      // count refused pairs instead of stopping at the first
	At        Place
}
