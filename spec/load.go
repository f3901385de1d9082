package spec

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/internal/claim"
	"github.com/runexp/runexp/internal/table"
	"github.com/runexp/runexp/param"
)

// document is the top level of a spec.
type document struct {
	Version     int        `key:"version" doc:"The version of the spec language: 1."`
	Name        string     `key:"name" doc:"Names the output folder. Default: the file's stem."`
	Description string     `key:"description" doc:"The question that the experiment asks."`
	Seed        int        `key:"seed" doc:"The seed of every random stream."`
	Params      *yaml.Node `key:"params" doc:"Named values: $name is the value, and ${name} splices it into text. --set overrides them."`
	Sweep       *yaml.Node `key:"sweep" doc:"Params to vary: a product of lists and ranges, or a list of rows."`
	Datasets    *yaml.Node `key:"datasets" doc:"Graphs read from files, by name."`
	Generators  *yaml.Node `key:"generators" doc:"Graphs drawn from random models, by name."`
	Groups      *yaml.Node `key:"groups" doc:"Groups that pool datasets and generators, by name."`
	Metrics     *yaml.Node `key:"metrics" doc:"The distances: a list of built-ins, or definitions by name."`
	Rewiring    *yaml.Node `key:"rewiring" doc:"Schedules of perturbation, by name."`
	Tests       *yaml.Node `key:"tests" doc:"Statistical tests, by name."`
	Analyses    *yaml.Node `key:"analyses" doc:"The tables and figures to make, by name."`
	Claims      *yaml.Node `key:"claims" doc:"Statements to check against the tables."`
	Report      Report     `key:"report" doc:"Further output formats."`
}

func (d *document) Validate() error {
	return param.Require(d.Version == 1, "version", "this release reads version 1; for a later one, upgrade runexp")
}

// Load reads the spec at path. Each of set is a name=value that overrides a param.
// The error for a faulty spec is [Diagnostics]. No data file is opened.
func Load(path string, set ...string) (*Spec, error) {
	s, err := load(path, set)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Name returns the name of the spec at path, even if the spec is not complete without its --set values.
func Name(path string) (string, error) {
	s, err := load(path, nil)
	if s == nil || s.Name == "" {
		return "", err
	}
	return s.Name, nil
}

// load returns as much of a faulty spec as it could resolve.
func load(path string, set []string) (*Spec, error) {
	text, err := readText(path)
	if err != nil {
		return nil, Diagnostics{Place{File: path}.Errorf("cannot read the spec: %w", err)}
	}
	l := newLoader(path, text)
	var s *Spec
	if root := l.parse(text); root != nil && l.expectMapping(root, "a spec") {
		s = l.spec(root, set)
	}
	return s, l.err()
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", errors.New("this is a folder; name the YAML file")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%w%s", errors.Unwrap(err), missingSpecCure(path, err))
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if len(text) > maxBytes {
		return "", fmt.Errorf("it is larger than %d MiB; keep data in files of its own", maxBytes>>20)
	}
	return string(text), err
}

func missingSpecCure(path string, err error) string {
	if !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	var specs []string
	for _, entry := range entries {
		if ext := filepath.Ext(entry.Name()); ext == ".yaml" || ext == ".yml" {
			specs = append(specs, entry.Name())
		}
	}
	if len(specs) == 0 {
		return "; `runexp init` writes one"
	}
	return "; " + param.Suggest(filepath.Base(path), specs)
}

// Dir returns the folder to which the spec's paths are relative.
func (s *Spec) Dir() string { return filepath.Dir(s.Path) }

func (l *loader) spec(root *yaml.Node, set []string) *Spec {
	params := l.params(lookup(root, "params"), "`params`")
	known := slices.Sorted(maps.Keys(params))
	for _, key := range sweptNames(lookup(root, "sweep")) {
		if !slices.Contains(known, key.Value) {
			known = append(known, key.Value)
		}
	}
	overrides := l.overrides(set, known)
	swept := l.newScope(params, overrides).sweep(lookup(root, "sweep"), overrides)
	s := &Spec{Path: l.path, Set: set, Sweep: swept.columns()}

	// Params and the sweep are read; what remains is resolved once for each point.
	body := new(*root)
	body.Content = slices.Clone(root.Content)
	for i := 0; i < len(body.Content); i += 2 {
		if key := body.Content[i].Value; key == "params" || key == "sweep" {
			body.Content[i+1] = &yaml.Node{Tag: "!!null"}
		}
	}
	for i, row := range swept.rows {
		filled := l.newScope(params, overrides, row).substitute(body)
		doc := document{Version: 1, Name: strings.TrimSuffix(filepath.Base(l.path), filepath.Ext(l.path))}
		l.decode(filled, "the spec", &doc)
		point := l.point(filled, &doc)
		point.Sweep = swept.cells(row)
		s.Points = append(s.Points, point)
		if i == 0 {
			s.Name, s.Description, s.Report = doc.Name, doc.Description, doc.Report
			s.Claims = l.claims(doc.Claims, s)
			l.checkSweptNames(sweptNames(lookup(root, "sweep")), point.Analyses)
			l.checkFolderName(lookup(filled, "name"), "the experiment")
		}
		l.checkSameOutputs(s.Points[0], point)
		l.settle()
	}
	return s
}

func (l *loader) point(root *yaml.Node, doc *document) *Point {
	p := &Point{Seed: doc.Seed}
	p.Sources = append(section(l, doc.Datasets, "datasets", l.dataset), section(l, doc.Generators, "generators", l.generator)...)
	l.resolveSources(p, doc.Groups)
	p.Metrics = l.declaredMetrics(doc.Metrics)
	declared := declarations{section(l, doc.Rewiring, "rewiring", l.rewiring), section(l, doc.Tests, "tests", l.test)}

	if l.expectMapping(doc.Analyses, "`analyses`") && (doc.Analyses == nil || len(doc.Analyses.Content) == 0) && len(l.faults) == 0 {
		l.errorf(root, "the spec has nothing to run; add `analyses`, such as `analyses: {compare: {type: pairwise}}`")
	}
	for key, value := range pairs(doc.Analyses) {
		if slices.ContainsFunc(p.Analyses, func(a *Analysis) bool { return strings.EqualFold(a.Name, key.Value) }) {
			l.errorf(key, "%q differs from another analysis only in letter case, and some systems would give them one folder; rename it", key.Value)
		}
		p.Analyses = append(p.Analyses, l.analysis(p, declared, key, value))
	}
	return p
}

// checkSameOutputs refuses a sweep that would change which tables there are, or their columns.
func (l *loader) checkSameOutputs(first, p *Point) {
	same := slices.EqualFunc(first.Analyses, p.Analyses, func(a, b *Analysis) bool {
		return a.Name == b.Name && a.Type == b.Type && a.Skip == b.Skip && a.Posthoc == b.Posthoc
	})
	if !same && len(l.faults) == 0 {
		l.report(p.Analyses[0].At, "a sweep cannot vary the analyses' names, `type`, `on_refusal` or `posthoc`; declare one analysis for each")
	}
}

func (l *loader) claims(node *yaml.Node, s *Spec) []Claim {
	tables, typed := map[string][]table.Schema{}, true
	for _, a := range s.Points[0].Analyses {
		typed = typed && a.Type != ""
		for _, schema := range table.ByAnalysis[a.Type] {
			tables[a.Name] = append(tables[a.Name], schema.In(s.Sweep, a.Skip))
		}
	}
	var claims []Claim
	for _, item := range items(node) {
		c := Claim{At: l.place(item)}
		if l.decode(item, "a claim", &c) && c.Check != "" && typed {
			_, err := claim.Compile(c.Check, tables)
			l.reportParams(item, err, nil)
		}
		claims = append(claims, c)
	}
	return claims
}

// checkFolderName refuses a name that would not stay one folder inside the output on every system.
func (l *loader) checkFolderName(node *yaml.Node, what string) {
	if isNull(node) || node.Kind != yaml.ScalarNode {
		return
	}
	name := node.Value
	reserved := []string{"graphs.csv", "claims.csv", "manifest.json", "report.html", "report.md"}
	if name == "" || len(name) > 200 || name[0] == '.' || slices.Contains(reserved, strings.ToLower(name)) ||
		strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '/' || r == '\\' }) {
		l.errorf(node, "%q cannot name %s, since it becomes a folder; use a short name with no slash or leading dot", name, what)
	}
}
