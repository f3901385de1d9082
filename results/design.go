package results

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/runexp/runexp/internal/random"
	"github.com/runexp/runexp/internal/stats"
	"github.com/runexp/runexp/internal/words"
	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/spec"
)

// member is a subject together with its group.
type member struct {
	*Subject
	index     int // in the measurements
	group     int
	groupName string
}

// cohort is the subjects that a test compares, group by group.
type cohort []member

func members(groups []Group) cohort {
	var all cohort
	for g, group := range groups {
		for i := range group.Subjects {
			all = append(all, member{&group.Subjects[i], len(all), g, group.Name})
		}
	}
	return all
}

// sizes lists the sizes of the groups that have any members.
func (c cohort) sizes() []int {
	var sizes []int
	for i, who := range c {
		if i == 0 || who.group != c[i-1].group {
			sizes = append(sizes, 0)
		}
		sizes[len(sizes)-1]++
	}
	return sizes
}

// without returns the cohort less some subjects and, under a paired test, their partners.
func (c cohort) without(test *spec.Test, dropped func(member) bool) cohort {
	broken := map[string]bool{}
	if test != nil && test.Paired != "" {
		for _, who := range c {
			broken[who.cell(test.Paired)] = broken[who.cell(test.Paired)] || dropped(who)
		}
	}
	return slices.DeleteFunc(slices.Clone(c), func(who member) bool {
		return dropped(who) || len(broken) > 0 && broken[who.cell(test.Paired)]
	})
}

func (who member) cell(column string) string { return strings.TrimSpace(who.Columns[column]) }

// permutations names the one stream that every test draws from.
func permutations(seed int) random.Stream { return random.Named(seed, "permutations") }

func settings(test *spec.Test) stats.Test {
	return stats.Test{
		Type: test.Type, Statistic: test.Statistic, Alternative: test.Alternative, Correction: test.Correction,
		Permutations: test.Permutations, Alpha: test.Alpha, Raw: test.PValue == "raw",
	}
}

func (c cohort) tester(test *spec.Test, seed int) (*stats.Tester, error) {
	design, err := c.design(test)
	if err != nil {
		return nil, err
	}
	return stats.NewTester(settings(test), design, permutations(seed))
}

func (c cohort) distanceTester(test *spec.Test, seed int) (*stats.DistanceTester, error) {
	design, err := c.design(test)
	if err != nil {
		return nil, err
	}
	return stats.NewDistanceTester(settings(test), design, permutations(seed))
}

// design reads a test's columns of the subjects table.
func (c cohort) design(test *spec.Test) (design stats.Design, err error) {
	design = stats.Design{Sizes: c.sizes(), Paired: test.Paired != ""}
	switch {
	case len(design.Sizes) < 2:
		return design, fmt.Errorf("fewer than two groups are left to compare; %w", stats.ErrTooFewSubjects)
	case test.Paired != "" && test.Strata != "":
		return design, errors.New("a paired test already permutes within pairs; leave strata out")
	case test.Paired != "":
		design.Blocks, err = c.pairs(test.Paired)
	case test.Strata != "":
		design.Blocks, err = c.strata(test.Strata)
	}
	for _, name := range test.Covariates {
		columns, _, fault := c.covariate(name)
		design.Covariates, err = append(design.Covariates, columns...), errors.Join(err, fault)
	}
	return design, err
}

// column returns every subject's cell, none of which may be missing.
func (c cohort) column(key, name string) ([]string, error) {
	var cells, missing []string
	for _, who := range c {
		if len(who.Columns) == 0 {
			return nil, fmt.Errorf("%s names the column %q, but group %s has no subjects table", key, name, who.groupName)
		}
		if _, ok := who.Columns[name]; !ok {
			return nil, fmt.Errorf("%s: the subjects table of %s has no column %q; %s",
				key, who.groupName, name, param.Suggest(name, slices.Sorted(maps.Keys(who.Columns))))
		}
		cell := who.cell(name)
		if slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "null"}, strings.ToLower(cell)) {
			missing = append(missing, who.ID)
		}
		cells = append(cells, cell)
	}
	if missing != nil {
		return nil, fmt.Errorf("%s: column %q has no value for %s; fill it in, or leave those subjects out with subjects.where", key, name, words.Some(missing, 8))
	}
	return cells, nil
}

// partition lists the subjects that share each value, in the order in which the values appear.
func partition(cells []string) (blocks [][]int) {
	index := map[string]int{}
	for i, cell := range cells {
		if _, seen := index[cell]; !seen {
			index[cell], blocks = len(blocks), append(blocks, nil)
		}
		blocks[index[cell]] = append(blocks[index[cell]], i)
	}
	return blocks
}

func (c cohort) pairs(name string) ([][]int, error) {
	cells, err := c.column("paired", name)
	if err != nil {
		return nil, err
	}
	blocks, groups := partition(cells), len(c.sizes())
	var unmatched []string
	for _, block := range blocks {
		distinct := slices.CompactFunc(slices.Clone(block), func(i, j int) bool { return c[i].group == c[j].group })
		if len(block) != groups || len(distinct) != groups {
			unmatched = append(unmatched, strconv.Quote(cells[block[0]]))
		}
	}
	if unmatched != nil {
		return nil, fmt.Errorf("paired: each value of column %q must occur once in every group, unlike %s; leave such subjects out with subjects.where, or use strata", name, words.Some(unmatched, 8))
	}
	return blocks, nil
}

func (c cohort) strata(name string) ([][]int, error) {
	cells, err := c.column("strata", name)
	if err != nil {
		return nil, err
	}
	blocks := partition(cells)
	if !slices.ContainsFunc(blocks, func(block []int) bool { return c[block[0]].group != c[block[len(block)-1]].group }) {
		return nil, fmt.Errorf("strata: no value of column %q occurs in two groups, so there is nothing to permute; choose another column", name)
	}
	return blocks, nil
}

// covariate returns a column of numbers as it is, and any other as an indicator for each category.
func (c cohort) covariate(name string) (columns [][]float64, categorical bool, err error) {
	cells, err := c.column("covariates", name)
	if err != nil {
		return nil, false, err
	}
	numbers := make([]float64, len(cells))
	var others []string
	for i, cell := range cells {
		if numbers[i], err = strconv.ParseFloat(cell, 64); err != nil || math.IsInf(numbers[i], 0) {
			others = append(others, fmt.Sprintf("%q for %s", cell, c[i].ID))
		}
	}
	categories := partition(cells)
	switch {
	case others == nil:
		return [][]float64{numbers}, false, nil
	case 2*len(others) < len(cells):
		return nil, false, fmt.Errorf("covariates: column %q holds numbers, but also %s; correct that or, for categories, use words throughout", name, words.Some(others, 8))
	case 2*len(categories) > len(cells)+2:
		return nil, false, fmt.Errorf("covariates: column %q is not numeric (%s), and its %d values are too many to be categories; write numbers with a decimal point and no unit",
			name, others[0], len(categories))
	}
	for _, category := range categories {
		indicator := make([]float64, len(cells))
		for _, i := range category {
			indicator[i] = 1
		}
		columns = append(columns, indicator)
	}
	return columns, true, nil
}
