package results

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/spec"
)

func TestGraphsKeepTextAsText(t *testing.T) {
	groups := groupsOf(1)
	groups[0].Name, groups[0].Subjects[0].ID = "=1+1", "a,b"
	write(t, specOf(2), 1, groups, groups).expect(t, "graphs",
		"k,group,subject,nodes,links,components,weight_sum", `1,'=1+1,"a,b",10,20,1,20`, `2,'=1+1,"a,b",10,20,1,20`)
}

func TestProfileTables(t *testing.T) {
	curves := [][]float64{{1, 2}, {3, 4}, {0, 0}, {nan, 8}} // two for each subject
	m := profilesOf(groupsOf(2), 1, 2, 2, func(_, i, l, r int) float64 { return curves[2*i+r][l] })
	a := analysisOf(spec.Profile, "m")
	a.Skip = true
	out := write(t, specOf(1, a), 2, m)
	out.expect(t, "x/profiles", "group,subject,metric,level,steps,mean,sd,skipped",
		"a,a1,m,1,1,2,1.414213562,0", "a,a1,m,2,2,3,1.414213562,0", "a,a2,m,1,1,0,,1", "a,a2,m,2,2,4,5.656854249,0")
	out.expect(t, "x/summary", "group,metric,level,mean,p05,p95,skipped", "a,m,1,1.333333333,0.1,2.8,1", "a,m,2,3.5,0.3,7.4,0")
	out.expectWords(t, "m refused 1 of 8 pairs")

	a.Normalize = true
	write(t, specOf(1, a), 1, m).expectColumn(t, "x/profiles", "mean", 0.625, 1, 0, 0.5)
	if m.Values[0][0][0] != 1 {
		t.Error("normalizing changed the measurements")
	}
}

func TestContrastTables(t *testing.T) {
	groups, a := groupsOf(2, 1), analysisOf(spec.Contrast, "m", "flat")
	a.Skip, groups[1].Subjects[0].Links = true, 25
	pairs := [][2]string{{"1", "2"}, {"3", "4"}, {"5", "6"}}
	out := write(t, specOf(1, a), 1, &Contrast{groups, [][][2]string{pairs, pairs},
		[][][]float64{{{1, 3, 5}, {8, nan, 10}}, {{.1, .1, .1}, {1, 1, 1}}}})
	out.expect(t, "x/contrast", "metric,group,pairs,mean,sd,z,skipped",
		"m,a,3,3,2,0,0", "m,b,2,9,1.414213562,3,1", "flat,a,3,0.1,0,,0", "flat,b,3,1,0,,0")
	out.expectColumn(t, "x/pairs", "pair", 1, 2, 3, 1, 3, 1, 2, 3, 1, 2, 3)
	out.expectWords(t, "differ in link count (on average 20 in a, 25 in b)", "flat does not vary")
}

func TestNegativeValuesAreWarnedOf(t *testing.T) {
	out := write(t, specOf(1, analysisOf(spec.Pairwise, "signed")), 1, &Distances{groupsOf(3), [][]float64{{1, -2, 3}}})
	out.expectWords(t, "signed is negative for 1 of 3 pairs")
}

func TestOnlyARealGapInLinksIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		links  [2][2]int
		warned bool
	}{
		{[2][2]int{{20, 20}, {20, 20}}, false},
		{[2][2]int{{20, 20}, {20, 21}}, true},
		{[2][2]int{{770, 830}, {801, 801}}, false},
		{[2][2]int{{770, 830}, {771, 830}}, false},
		{[2][2]int{{770, 830}, {790, 850}}, true},
	} {
		groups := groupsOf(2, 2)
		for g, pair := range c.links {
			groups[g].Subjects[0].Links, groups[g].Subjects[1].Links = pair[0], pair[1]
		}
		if got := differing(groups, func(s Subject) int { return s.Links }); (got != "") != c.warned {
			t.Errorf("links %v gave %q", c.links, got)
		}
	}
}

func TestClaims(t *testing.T) {
	absent := analysisOf(spec.Contrast, "m")
	absent.Name = "absent"
	s := specOf(1, analysisOf(spec.Profile, "m"), absent)
	s.Claims = []spec.Claim{
		{Text: "holds", Check: `find(x.summary, .level == 2).mean > 0.5`},
		{Text: "fails", Check: `all(x.summary, .mean > 0.5)`},
		{Text: "no check"},
		{Text: "did not run", Check: `all(absent.contrast, .z > 0)`},
		{Text: "empty cell", Check: `all(x.profiles, .sd < 1)`},
	}
	out := write(t, s, 1, profilesOf(groupsOf(1), 1, 2, 1, func(_, _, l, _ int) float64 { return float64(l) }))
	out.expect(t, "claims", "claim,status", "holds,holds", "fails,fails", "no check,not_checked", "did not run,not_checked", "empty cell,not_checked")
	if fault, ok := errors.AsType[*spec.Diagnostic](out.err); !ok || !strings.HasPrefix(fault.Error(), `claim "empty cell": `) {
		t.Errorf("got error %v", out.err)
	}
	if want := []Finding{{Expression: "find(x.summary, .level == 2).mean", Value: "1"}}; !slices.Equal(out.Claims[0].Found, want) {
		t.Errorf("found %v", out.Claims[0].Found)
	}
}

func TestTimingsKeepTheirClaims(t *testing.T) {
	s := specOf(1, analysisOf(spec.Runtime, "m"))
	s.Claims = []spec.Claim{{Text: "quick", Check: `find(x.runtime, .prepared).mean_s < 2`}}
	out := write(t, s, 1, &Timings{groupsOf(1), [][]float64{{9, 1, 2}}, [][]float64{{1, 1, 1}}})
	out.expect(t, "x/runtime", "metric,prepared,pairs,mean_s,median_s,p05_s,p95_s", "m,false,3,4,2,1.1,8.3", "m,true,3,1,1,1,1")
	out.expectColumn(t, "x/samples", "seconds", 9, 1, 2, 1, 1, 1)
	out.expect(t, "claims", "claim,status")
	out.expect(t, "x/claims", "claim,status", "quick,holds")
	if !out.Claims[0].Timed {
		t.Error("the claim is not marked as timed")
	}
}

func TestFailuresAreReported(t *testing.T) {
	a := analysisOf(spec.Discriminability, "m")
	a.Test.Across = []string{"sweep"}
	s, m := specOf(2, a), noisy(1, groupsOf(5, 5), 1, 3, 2, 0)
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	w := NewWriter(file, s, 2)
	if w.Profiles(t.Context(), s.Points[0], a, m) == nil || w.Close() == nil {
		t.Error("writing below a file succeeded")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	w = NewWriter(t.TempDir(), s, 2)
	defer w.Close()
	if err := w.Profiles(ctx, s.Points[0], a, m); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}
