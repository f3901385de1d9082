package spec_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/runexp/runexp/experiments"
	"github.com/runexp/runexp/spec"
)

// validator returns a function that checks YAML against the schema, with another library's reading of it.
func validator(t *testing.T) func(text string) error {
	text, err := spec.Schema()
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:runexp", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("urn:runexp")
	return func(text string) error {
		var root yaml.Node
		var value any
		if err := yaml.Unmarshal([]byte(text), &root); err != nil {
			return err
		}
		keysAsText(&root)
		if err := root.Decode(&value); err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

// keysAsText does what editors do, since JSON has no other keys.
func keysAsText(node *yaml.Node) {
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Tag != "!!merge" {
			child.Tag = "!!str"
		}
		keysAsText(child)
	}
}

func TestShippedSpecsAndDocsPassTheSchemaAndTheLoader(t *testing.T) {
	validate := validator(t)
	examples := map[string]string{}
	for _, name := range experiments.Names() {
		examples[experiments.Text(name)] = name
	}
	pages, _ := filepath.Glob(filepath.Join("..", "docs", "*.md"))
	for _, page := range append(pages, filepath.Join("..", "README.md")) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			examples[completed(block[1])] = page
		}
	}
	for text, origin := range examples {
		if err := validate(text); err != nil {
			t.Errorf("%s: the schema refuses\n%s\n%v", origin, text, err)
		}
		// An example may name a script that only its reader will have.
		if _, err := load(t, text); err != nil && !(strings.Contains(text, "command:") && strings.Contains(err.Error(), "no such file")) {
			t.Errorf("%s: %v", origin, err)
		}
	}
}

// completed adds what an example of one section leaves out.
func completed(example string) string {
	has := func(sections string) bool { return regexp.MustCompile("(?m)^(" + sections + "):").MatchString(example) }
	if !has("datasets|generators") {
		example += graphs
	}
	if !has("analyses") {
		example += analyses
	}
	return example
}

func TestSchemaRefusesMistakes(t *testing.T) {
	validate := validator(t)
	for _, mistake := range [][2]string{
		{"nodes: 10", "nodse: 10"}, {"nodes: 10", "nodes: 2.7"}, {"erdos_renyi", "erdos"},
		{"pairwise", "pairwise, normalize: true"}, {"analyses:", "tests: {t: {correction: sidak}}\nanalyses:"},
		{"analyses:", "metrics: {spectral: {matrix: modularity}}\nanalyses:"}, {"analyses:", "metrics: [euclid]\nanalyses:"},
	} {
		if validate(strings.Replace(minimal, mistake[0], mistake[1], 1)) == nil {
			t.Errorf("the schema accepts %q", mistake[1])
		}
	}
}
