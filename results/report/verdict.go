package report

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report/internal/doc"
)

// verdict is the report's first section: the claims, then the rankings, those from valid tests first.
func verdict(claims []results.Verdict, analyses []*analysis) doc.Section {
	section := doc.Section{Title: "Verdict"}
	if len(claims) > 0 {
		section.Blocks = append(section.Blocks, claimsTable(claims, analyses))
	}
	for _, invalid := range []bool{false, true} {
		for _, a := range analyses {
			if a.Invalid == invalid && a.ranking != nil && a.ranking.standings != nil {
				section.Blocks = append(section.Blocks, a.rankingBlocks(analyses)...)
			}
		}
	}
	return section
}

func claimsTable(claims []results.Verdict, analyses []*analysis) *doc.Table {
	t := &doc.Table{TeX: "claims.tex", Columns: []doc.Column{
		nameColumn("Status"), {Title: "Claim", Style: doc.Prose}, nameColumn("Found"), {Title: "Check", Style: doc.Code},
	}}
	tones := map[results.Status]doc.Tone{results.Holds: doc.Good, results.Fails: doc.Bad, results.NotChecked: doc.Muted}
	tally := map[results.Status]int{}
	for _, claim := range claims {
		tally[claim.Status]++
		status := doc.Cell{Text: strings.ReplaceAll(string(claim.Status), "_", " "), Tone: tones[claim.Status]}
		var found []string
		for _, finding := range claim.Found {
			if x, err := strconv.ParseFloat(finding.Value, 64); err == nil && x != math.Trunc(x) {
				finding.Value = formatted("%.4g", x)
			}
			found = append(found, finding.Value)
		}
		t.Rows = append(t.Rows, append([]doc.Cell{status},
			plain(strings.TrimSpace(claim.Text)+claimCaveats(claim, analyses), strings.Join(found, ", "), claim.Check)...))
	}
	t.Caption = fmt.Sprintf("Claims: %d held, %d failed, %d not checked", tally[results.Holds], tally[results.Fails], tally[results.NotChecked])
	return t
}

// claimCaveats returns, in brackets, what weakens the analyses that a claim's check names.
func claimCaveats(claim results.Verdict, analyses []*analysis) string {
	read := slices.DeleteFunc(slices.Clone(analyses), func(a *analysis) bool {
		return !regexp.MustCompile(`(^|[^\pL\pN_.])` + regexp.QuoteMeta(a.Name) + `($|[^\pL\pN_])`).MatchString(claim.Check)
	})
	caveats := []string{claim.Reason}
	if slices.ContainsFunc(read, func(a *analysis) bool { return a.Invalid }) {
		caveats = append(caveats, "the test is not valid")
	}
	if slices.ContainsFunc(read, (*analysis).synthetic) {
		caveats = append(caveats, "synthetic data")
	}
	if claim.Timed {
		caveats = append(caveats, "timings vary from run to run")
	}
	return bracketed(caveats...)
}
