package measure

import "github.com/runexp/runexp/graph"

// Assortativity returns the correlation between the degrees at the two ends of a link, whatever the
// weights. It is NaN where those degrees are all equal, or there are no links.
func Assortativity(g *graph.Graph) float64 {
	squares := 0
	for node := range g.Nodes() {
		squares += g.Degree(node) * g.Degree(node)
	}
	mean := float64(squares) / float64(2*g.Links()) // a node is an end as often as its degree
	var covariance, variance float64
	for link := range g.All() {
		x, y := float64(g.Degree(int(link.U)))-mean, float64(g.Degree(int(link.V)))-mean
		covariance += 2 * x * y
		variance += x*x + y*y
	}
	return covariance / variance
}
