// Package threshold keeps the strongest links of a weighted graph.
package threshold

// Rule says which links to keep. A size is rounded half up, and ties go to the lower (row, column).
type Rule struct {
	Method     string   `key:"method,required" enum:"mst,strongest,cutoff" doc:"mst keeps the maximum spanning tree and then the strongest links; strongest keeps the strongest links; cutoff keeps those of at least value."`
	MeanDegree *float64 `key:"mean_degree" doc:"Size of the result as a mean degree."`
	Density    *float64 `key:"density" doc:"Size of the result as a share of all node pairs."`
	Links      *int     `key:"links" doc:"Size of the result as a number of links."`
	Value      *float64 `key:"value" doc:"The least weight that cutoff keeps."`
}
