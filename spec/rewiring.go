package spec

// The modes of rewiring.
const (
	Independent = "independent"
	Nested      = "nested"
	Compound    = "compound"
)

// Rewiring is a schedule of perturbations.
type Rewiring struct {
	Name         string
	Method       string  `key:"method,required" enum:"move,endpoint,swap,add,remove" doc:"What one step does."`
	Steps        *Levels `key:"steps" doc:"The levels as step counts: all, a list or a range."`
	Fractions    *Levels `key:"fractions" doc:"The levels as fractions of the link count: a list or a range."`
	Mode         string  `key:"mode" enum:"independent,nested,compound" doc:"Whether each level starts from the original, continues one trajectory, or applies its full steps to the previous level's graph."`
	Connected    bool    `key:"connected" doc:"Allow no step that raises the number of components."`
	Realizations int     `key:"realizations" doc:"How many times to repeat the schedule for each subject."`
	At           Place
}

// Levels is an ascending list of amounts of rewiring.
type Levels struct {
	All    bool // every step count from 1 to the number of links
	Values []float64
}
