package spec

// Test is a statistical test between groups, with every default filled in.
type Test struct {
	Name         string
	Type         string   `key:"type" enum:"permutation,welch,mann_whitney" doc:"The kind of test."`
	Statistic    string   `key:"statistic" enum:"welch,t,mean_difference,median_difference" doc:"What a permutation test permutes."`
	Permutations int      `key:"permutations" doc:"How many permutations to draw. Where there are no more than that, all are used."`
	Correction   string   `key:"correction" enum:"max,holm,bonferroni,fdr,none" doc:"The correction for multiple tests. Default: max for permutations, otherwise holm."`
	Across       []string `key:"across" enum:"levels,metrics,sweep" doc:"The family that the correction covers."`
	Alternative  string   `key:"alternative" enum:"two_sided,less,greater" doc:"The direction tested, for the first group against the second."`
	Alpha        float64  `key:"alpha" doc:"Reject where the adjusted p is at most this."`
	Paired       string   `key:"paired" doc:"The column of the subjects table that pairs subjects across groups."`
	Strata       string   `key:"strata" doc:"The column of the subjects table within whose values labels are permuted."`
	Covariates   []string `key:"covariates" doc:"Columns of the subjects table to adjust for, by the Freedman-Lane method."`
	PValue       string   `key:"p_value" enum:"valid,raw" doc:"raw counts b/m of a sample of permutations, to rerun a paper as written; the result is not valid."`
	At           Place
}
