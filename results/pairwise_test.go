package results

import (
	"slices"
	"testing"

	"github.com/runexp/runexp/spec"
)

func TestOneGroupHasDistancesAndAnEmbedding(t *testing.T) {
	out := write(t, specOf(1, analysisOf(spec.Pairwise, "m")), 2, onALine(groupsOf(3), 0, 1, 5))
	out.expect(t, "x/distances", "metric,group_a,a,group_b,b,distance", "m,a,a1,a,a2,1", "m,a,a1,a,a3,5", "m,a,a2,a,a3,4")
	out.expect(t, "x/embedding", "metric,group,subject,mds_1,mds_2", "m,a,a1,2,0", "m,a,a2,1,0", "m,a,a3,-3,0")
	if want := []string{"distances", "embedding"}; !slices.Equal(out.Analyses[0].Tables, want) {
		t.Errorf("tables %v", out.Analyses[0].Tables)
	}
}

// On a line, the pseudo-F is the F of an analysis of variance.
func TestSeparationAndPosthoc(t *testing.T) {
	a := analysisOf(spec.Pairwise, "m")
	a.Posthoc = true
	m := onALine(groupsOf(3, 3, 3), 1, 2, 3, 11, 12, 13, 21, 22, 23)
	out := write(t, specOf(1, a), 2, m)
	out.expect(t, "x/separation", "metric,pseudo_f,p,p_dispersion,auc,aupr,balanced_accuracy", "m,300,0.003571428571,1,1,1,1")
	out.expect(t, "x/posthoc", "metric,group_a,group_b,pseudo_f,p,p_adjusted,p_dispersion,auc,aupr,balanced_accuracy",
		"m,a,b,150,0.1,0.3,1,1,1,1", "m,a,c,600,0.1,0.3,1,1,1,1", "m,b,c,150,0.1,0.3,1,1,1,1")
	out.expectWords(t, "PERMANOVA", "All 1680 distinct", "Holm's method across the pairs of groups")

	a.Test.Across = []string{"sweep"}
	write(t, specOf(2, a), 1, m, m).expectColumn(t, "x/posthoc", "p_adjusted", slices.Repeat([]float64{0.6}, 6)...)
}

func TestPairingRestrictsPermanova(t *testing.T) {
	a := analysisOf(spec.Pairwise, "m")
	a.Test.Paired = "family"
	out := write(t, specOf(1, a), 1, onALine(groupsOf(4, 4), 0, 10, 20, 30, 1, 11, 21, 31))
	out.expectColumn(t, "x/separation", "p", 2.0/16)
	out.expectColumn(t, "x/separation", "balanced_accuracy", 0)
	out.expectWords(t, "could never reject")
}

func TestRefusedPairsLeaveOutTheirSubject(t *testing.T) {
	a := analysisOf(spec.Pairwise, "m")
	a.Skip = true
	out := write(t, specOf(1, a), 1, onALine(groupsOf(4, 3), 1, nan, 2, 3, 11, 12, 13))
	out.expect(t, "x/separation", "metric,pseudo_f,p,p_dispersion,auc,aupr,balanced_accuracy,skipped", "m,150,0.1,1,1,1,1,6")
	out.expectColumn(t, "x/embedding", "mds_1", 6, nan, 5, 4, -4, -5, -6)
	out.expectColumn(t, "x/embedding", "skipped", 1, 6, 1, 1, 1, 1, 1)
	out.expectWords(t, "use 6 of the 7 subjects")
}

func TestDegenerateDistances(t *testing.T) {
	for want, m := range map[string]*Distances{
		"m,0,1,1,0.5,0.4,0.4,0": onALine(groupsOf(3, 3), 5, 5, 5, 5, 5, 5),
		"m,,0.1,1,1,1,1,0":      onALine(groupsOf(3, 3), 5, 5, 5, 7, 7, 7),
		"m,,,,,,,0":             onALine(groupsOf(1, 1), 1, 2),
		"m,,,,,,,6":             onALine(groupsOf(2, 2), nan, nan, nan, nan),
	} {
		a := analysisOf(spec.Pairwise, "m")
		a.Skip, a.Posthoc, a.Test.Paired = true, true, map[bool]string{true: "family"}[len(m.Values[0]) == 6]
		write(t, specOf(1, a), 1, m).expect(t, "x/separation", "metric,pseudo_f,p,p_dispersion,auc,aupr,balanced_accuracy,skipped", want)
	}
}
