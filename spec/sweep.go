package spec

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/internal/table"
)

// maxPoints is the largest sweep.
const maxPoints = 10_000

// sweep is the swept params and their values at each point.
type sweep struct {
	names []string
	rows  []map[string]*yaml.Node
}

// sweptNames returns the keys that name the sweep's params.
func sweptNames(node *yaml.Node) []*yaml.Node {
	var keys []*yaml.Node
	if rows := items(node); len(rows) > 0 {
		for key := range pairs(rows[0]) {
			keys = append(keys, key)
		}
	}
	return keys
}

// sweep reads a product of lists and ranges, or a list of rows. A --set value replaces a param's values.
func (s *scope) sweep(node *yaml.Node, overrides map[string]*yaml.Node) sweep {
	result := sweep{rows: []map[string]*yaml.Node{{}}}
	for _, key := range sweptNames(node) {
		result.names = append(result.names, key.Value)
	}
	switch {
	case isNull(node):
	case node.Kind == yaml.SequenceNode:
		result.rows = s.listedRows(node, result.names, overrides)
	default:
		result.rows = s.product(node, overrides)
	}
	seen := map[string]bool{}
	result.rows = slices.DeleteFunc(result.rows, func(row map[string]*yaml.Node) bool {
		cells := strings.Join(result.cells(row), "\x00")
		repeated := seen[cells]
		seen[cells] = true
		return repeated
	})
	return result
}

func (s *scope) listedRows(node *yaml.Node, names []string, overrides map[string]*yaml.Node) []map[string]*yaml.Node {
	if len(node.Content) == 0 || len(node.Content) > maxPoints {
		s.errorf(node, "a sweep takes 1 to %d rows, not %d", maxPoints, len(node.Content))
		return nil
	}
	var rows []map[string]*yaml.Node
	for _, item := range node.Content {
		row := s.params(s.substitute(item), "a row of `sweep`")
		if !slices.Equal(slices.Sorted(maps.Keys(row)), slices.Sorted(slices.Values(names))) {
			s.errorf(item, "every row of `sweep` must set the same params as the first: %s", strings.Join(names, ", "))
			continue
		}
		for _, name := range names {
			if value := overrides[name]; value != nil {
				row[name] = value
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *scope) product(node *yaml.Node, overrides map[string]*yaml.Node) []map[string]*yaml.Node {
	s.params(node, "`sweep`")
	rows := []map[string]*yaml.Node{{}}
	for key, value := range pairs(node) {
		if override := overrides[key.Value]; override != nil {
			value = override
		}
		values := s.sweptValues(s.substitute(value), key)
		if len(rows)*len(values) > maxPoints {
			s.errorf(key, "the sweep has more than %d points; sweep fewer values, or split the experiment", maxPoints)
			return nil
		}
		var longer []map[string]*yaml.Node
		for _, row := range rows {
			for _, value := range values {
				extended := maps.Clone(row)
				extended[key.Value] = value
				longer = append(longer, extended)
			}
		}
		rows = longer
	}
	return rows
}

func (s *scope) sweptValues(node, key *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.MappingNode {
		if len(items(node)) == 0 {
			s.errorf(key, "%q is swept over no values; give it a list or a range", key.Value)
		}
		return items(node)
	}
	var values []*yaml.Node
	for _, x := range s.numberRange(node, maxPoints) {
		values = append(values, plainScalar(string(table.AppendNumber(nil, x))))
	}
	return values
}

func (s sweep) cells(row map[string]*yaml.Node) []string {
	var cells []string
	for _, name := range s.names {
		cells = append(cells, flowText(row[name]))
	}
	return cells
}

// columns makes a param a number column if all its values are numbers.
func (s sweep) columns() []table.Column {
	var columns []table.Column
	for _, name := range s.names {
		column := table.Column{Name: name, Kind: table.Number}
		for _, row := range s.rows {
			if _, ok := number(row[name]); !ok {
				column.Kind = table.Text
			}
		}
		columns = append(columns, column)
	}
	return columns
}

// checkSweptNames refuses a param whose column would clash with one of the experiment's tables.
func (l *loader) checkSweptNames(names []*yaml.Node, analyses []*Analysis) {
	schemas := []table.Schema{table.Graphs}
	for _, a := range analyses {
		for _, schema := range table.ByAnalysis[a.Type] {
			schemas = append(schemas, schema.In(nil, a.Skip))
		}
	}
	for _, name := range names {
		if i := slices.IndexFunc(schemas, func(schema table.Schema) bool {
			return slices.ContainsFunc(schema.Columns, func(c table.Column) bool { return c.Name == name.Value })
		}); i >= 0 {
			l.errorf(name, "a swept param becomes a column of every table, and %s.csv has a column %q already; rename the param", schemas[i].Name, name.Value)
		}
	}
}
