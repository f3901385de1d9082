package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/results/report/internal/doc"
	"github.com/runexp/runexp/results/report/internal/figure"
)

// ranking is how well an analysis finds each metric to tell its groups apart.
type ranking struct {
	quantity string // as a column or an axis is labelled
	noun     string
	unit     string
	meaning  string
	interval string // what one score's interval is, if it has one
	untested bool
	format   func(float64) string
	anchors  []float64 // such as the score of chance, so that no axis magnifies a trifling gap

	observations []observation
	metrics      names
	standings    []standing
}

// standing is one metric's place in a ranking.
type standing struct {
	metric     string
	scores     []figure.Estimate // one for each point of the sweep and, in a contrast, each group
	p          float64           // of the last score
	rejections int
	seconds    float64
}

func (r *ranking) add(point int, row table.Row, score figure.Estimate, p float64, rejects bool) {
	metric := row.Text("metric")
	r.observations = append(r.observations, observation{point: point, metric: metric, Estimate: score})
	s := slot(&r.standings, r.metrics.number(metric))
	s.metric, s.scores, s.p = metric, append(s.scores, score), p
	if rejects {
		s.rejections++
	}
}

// score returns the metric's only score, or the mean and range of those that are defined.
func (s standing) score() figure.Estimate {
	var values []float64
	for _, score := range s.scores {
		if !math.IsNaN(score.Value) {
			values = append(values, score.Value)
		}
	}
	if len(s.scores) == 1 || values == nil {
		return s.scores[0]
	}
	return figure.Estimate{Value: stat.Mean(values, nil), Low: floats.Min(values), High: floats.Max(values)}
}

// level returns a score as far as the report shows it, so that scores that look equal rank equal.
func (r *ranking) level(s standing) float64 {
	shown, err := strconv.ParseFloat(r.format(s.score().Value), 64)
	if err != nil {
		return math.NaN()
	}
	return shown
}

// pooled reports whether scores are means of several.
func (r *ranking) pooled() bool {
	return slices.ContainsFunc(r.standings, func(s standing) bool { return len(s.scores) > 1 })
}

// order sorts the standings by score and then by time. It takes the times from the runtime analysis
// that covers the most of its metrics, and returns that, or nil if none covers any.
func (r *ranking) order(analyses []*analysis) (timed *analysis) {
	most := 0
	for _, a := range analyses {
		covered := 0
		for _, metric := range r.metrics.list {
			covered += min(1, len(a.seconds[metric]))
		}
		if covered > most {
			timed, most = a, covered
		}
	}
	for i, s := range r.standings {
		r.standings[i].seconds = math.NaN()
		if timed != nil && timed.seconds[s.metric] != nil {
			r.standings[i].seconds = stat.GeometricMean(timed.seconds[s.metric], nil)
		}
	}
	// Descending in both, since cmp.Compare takes NaN for the least and it belongs at the end.
	slices.SortStableFunc(r.standings, func(a, b standing) int {
		return cmp.Or(cmp.Compare(r.level(b), r.level(a)), cmp.Compare(-b.seconds, -a.seconds))
	})
	return timed
}

// rankingBlocks returns an analysis's part of the verdict: a sentence, a figure and a table.
func (a *analysis) rankingBlocks(analyses []*analysis) []doc.Block {
	r := a.ranking
	timed := r.order(analyses)
	blocks := []doc.Block{doc.Heading("Metrics ranked by " + r.noun + " in " + a.Name)}
	if a.Invalid {
		blocks = append(blocks, doc.Warning(invalidCaveat+" This ranking is not evidence that the groups differ."))
	}
	// What holds timings goes in the runtime analysis's folder, so that the others repeat exactly.
	stem := a.file("ranking")
	if timed != nil {
		stem = timed.file("ranking-" + a.Name)
	}
	t := a.rankingTable(timed)
	t.TeX = stem + ".tex"
	chart, caption := a.rankingChart(timed)
	finding := a.finding()
	if len(a.Warnings) > 0 {
		finding += " The analysis has " + count(len(a.Warnings), "warning") + ", given below."
	}
	return append(blocks, doc.Paragraph(finding), t, a.gallery.add(stem, a.figure(chart), caption))
}

// finding says in words what the ranking shows.
func (a *analysis) finding() string {
	r := a.ranking
	var groups, leaders []string
	for _, group := range a.Groups {
		groups = append(groups, group.Name)
	}
	text := fmt.Sprintf("The groups are %s, and %s is %s.", words.Some(groups, 6), r.noun, r.meaning)
	best, separating := r.standings[0].score(), 0
	for _, s := range r.standings {
		separating += min(1, s.rejections)
		if r.level(s) == r.level(r.standings[0]) {
			leaders = append(leaders, s.metric)
		}
	}
	where := ""
	if r.pooled() {
		where = " at some point of the sweep"
	}
	switch {
	case r.untested:
	case separating == 0:
		return text + " The test finds no difference with any metric, so the order below is no evidence for one of them."
	default:
		text += fmt.Sprintf(" The test finds a difference%s with %d of %s.", where, separating, count(len(r.standings), "metric"))
	}
	if len(r.standings) == 1 || leaders == nil {
		return text
	}
	if len(leaders) > 1 {
		return text + fmt.Sprintf(" First place is shared by %s, at %s.", words.Some(leaders, 4), r.format(best.Value)+r.unit)
	}
	text += fmt.Sprintf(" First is %s, at %s", leaders[0], r.format(best.Value)+r.unit)
	if second := r.standings[1]; second.score().High >= best.Low {
		text += ", but its range overlaps that of " + second.metric
	}
	return text + "."
}

func (a *analysis) rankingTable(timed *analysis) *doc.Table {
	r := a.ranking
	t := &doc.Table{Caption: r.quantity, Caveat: a.caveat(), Alarming: a.Invalid, Source: a.tables[0].Source}
	t.Rows = make([][]doc.Cell, len(r.standings))
	add := func(column doc.Column, cell func(standing) string) {
		t.Columns = append(t.Columns, column)
		for i, s := range r.standings {
			t.Rows[i] = append(t.Rows[i], doc.Cell{Text: cell(s)})
		}
	}
	add(numberColumn("Rank"), func(s standing) string {
		if rank := slices.IndexFunc(r.standings, func(other standing) bool { return r.level(other) == r.level(s) }); rank >= 0 {
			return strconv.Itoa(rank + 1)
		}
		return undefined
	})
	add(nameColumn("Metric"), func(s standing) string { return s.metric })
	add(numberColumn(r.quantity), func(s standing) string { return r.format(s.score().Value) })
	interval := func(s standing) string { return span(s.score().Low, s.score().High, r.format) }
	if r.pooled() {
		t.Caption += ", as the " + a.pooling()
		add(numberColumn("Range"), interval)
	} else if r.interval != "" {
		add(numberColumn("5th to 95th pct."), interval)
	}
	switch {
	case r.untested:
	case r.pooled():
		add(numberColumn("Points that reject"), func(s standing) string { return fmt.Sprintf("%d of %d", s.rejections, len(s.scores)) })
	default:
		add(a.pField("p", "").Column, func(s standing) string { return pValue(s.p) })
	}
	if timed != nil {
		t.Caption += ", and the median time for one pair, from " + timed.Name
		add(numberColumn("Time"), func(s standing) string { return duration(s.seconds) })
	}
	return t
}

// pooling says what a pooled score is.
func (a *analysis) pooling() string {
	var over []string
	if a.ranking.untested && len(a.Groups) > 2 {
		over = append(over, "the groups")
	}
	if points := len(a.in.Spec.Points); points > 1 {
		over = append(over, fmt.Sprintf("the sweep's %d points", points))
	}
	return "mean over " + words.List(over)
}

func (a *analysis) rankingChart(timed *analysis) (chart figure.Chart, caption string) {
	r := a.ranking
	bars := ""
	if r.pooled() {
		bars = " Points are the " + a.pooling() + ", and bars span the range."
	} else if r.interval != "" {
		bars = " Bars span the " + r.interval + "."
	}
	title := strings.ToUpper(r.noun[:1]) + r.noun[1:]
	if timed == nil {
		dots := figure.Dots{XLabel: r.quantity, Titles: []string{""}, Values: make([][][]figure.Estimate, 1), Anchors: r.anchors}
		for _, s := range r.standings {
			dots.Rows, dots.Values[0] = append(dots.Rows, s.metric), append(dots.Values[0], []figure.Estimate{s.score()})
		}
		return dots, title + " of each metric." + bars + " With a runtime analysis in the run, this is plotted against cost."
	}
	tradeOff := figure.TradeOff{XLabel: "Median time for one pair (log scale)", YLabel: r.quantity, Anchors: r.anchors}
	if !r.untested {
		tradeOff.Series = []string{"the test finds a difference"}
	}
	for _, s := range r.standings {
		option := figure.Option{Name: s.metric, Seconds: s.seconds, Score: s.score()}
		if !r.untested && s.rejections == 0 {
			option.Series, *slot(&tradeOff.Series, 1) = 1, "it finds none"
		}
		tradeOff.Options = append(tradeOff.Options, option)
	}
	return tradeOff, title + " against cost, for the metrics that were timed: the best are at the top left." + bars
}
