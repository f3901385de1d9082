package generate

import (
	"math"
	"math/rand/v2"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/graph/threshold"
	"github.com/runexp/runexp/param"
)

func init() {
	Models.Register("connectome", "A synthetic stand-in for a cohort of brain networks: weights fall with distance on a sphere.",
		func() Model { return &Connectome{Noise: 0.25} })
}

// Limits of a Connectome, which weighs every pair of nodes.
const (
	MaxConnectomeNodes = 5000
	MaxConnectomeNoise = 10
)

// The shape of a Connectome's weights.
const (
	decayLength = 0.5 // in radii of the sphere
	hubGain     = 2
)

// Connectome is a synthetic stand-in for a cohort, and no model of any real brain or disease.
//
// Nodes lie evenly on the unit sphere, at the same places in every draw. Two nodes at a straight-line
// distance d have the weight exp(−d/0.5 + Noise·z), with z standard normal, doubled for each of them
// that is a hub. So draws differ by noise alone, and two models that differ in Hubs differ in how
// unevenly the links are spread over the nodes.
type Connectome struct {
	Nodes     int             `key:"nodes,required" doc:"Number of regions."`
	Hubs      int             `key:"hubs" doc:"Number of regions whose weights are doubled; the same ones in every subject."`
	Noise     float64         `key:"noise" doc:"Standard deviation of a weight's logarithm between subjects."`
	Threshold *threshold.Rule `key:"threshold" doc:"Which links to keep, as a binary graph. Without it the graph is complete and weighted."`
}

// Validate implements Model.
func (m *Connectome) Validate() error {
	nodes := param.Require(m.Nodes >= 2 && m.Nodes <= MaxConnectomeNodes, "nodes", "must be from 2 to %d, not %d", MaxConnectomeNodes, m.Nodes)
	var rule error
	if m.Threshold != nil {
		if rule = m.Threshold.Validate(); rule == nil && nodes == nil {
			rule = m.Threshold.Fits(m.Nodes, pairs(m.Nodes))
		}
	}
	return validate(m, nodes,
		param.Require(m.Hubs >= 0 && m.Hubs <= m.Nodes, "hubs", "counts regions, so it must be from 0 to nodes (%d), not %d", m.Nodes, m.Hubs),
		param.Require(m.Noise >= 0 && m.Noise <= MaxConnectomeNoise, "noise", "must be from 0 to %d, not %v", MaxConnectomeNoise, m.Noise),
		param.Under("threshold", rule))
}

// Size implements Model. Under a cutoff the link count is an upper bound.
func (m *Connectome) Size() (nodes, links int) {
	if m.Threshold == nil || m.Threshold.Method == threshold.Cutoff {
		return m.Nodes, pairs(m.Nodes)
	}
	return m.Nodes, m.Threshold.Size(m.Nodes)
}

// Draw implements Model.
func (m *Connectome) Draw(rng *rand.Rand) (*graph.Graph, error) {
	points, gain := fibonacciSphere(m.Nodes), make([]float64, m.Nodes)
	for node := range gain {
		gain[node] = 1
	}
	for hub := range m.Hubs {
		gain[(2*hub+1)*m.Nodes/(2*m.Hubs)] = hubGain
	}
	links := make([]graph.Link, 0, pairs(m.Nodes))
	for u := range m.Nodes {
		for v := u + 1; v < m.Nodes; v++ {
			distance := math.Sqrt(squaredDistance(points[u][:], points[v][:]))
			weight := gain[u] * gain[v] * math.Exp(float64(m.Noise*rng.NormFloat64())-distance/decayLength)
			links = append(links, graph.Link{U: int32(u), V: int32(v), Weight: weight})
		}
	}
	if m.Threshold == nil {
		return graph.New(m.Nodes, links)
	}
	links, err := m.Threshold.Apply(m.Nodes, links)
	if err != nil {
		return nil, err
	}
	for i := range links {
		links[i].Weight = 1
	}
	return graph.New(m.Nodes, links)
}

// fibonacciSphere spreads points evenly over the unit sphere, along a spiral from pole to pole.
func fibonacciSphere(n int) [][3]float64 {
	const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)
	points := make([][3]float64, n)
	for i := range points {
		z := 1 - float64(2*i+1)/float64(n)
		sin, cos := math.Sincos(goldenAngle * float64(i))
		radius := math.Sqrt(1 - z*z)
		points[i] = [3]float64{radius * cos, radius * sin, z}
	}
	return points
}
