package dataset

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph/read"
	"github.com/runexp/runexp/param"
)

const (
	path3  = "0 1 0\n1 0 1\n0 1 0\n"
	broken = "0 1 0\n2 0 1\n0 1 0\n"
	stack4 = "B?\nB_\nBo\nBw\n" // graph6: three nodes with 0, 1, 2 and 3 links
)

type tree map[string]string

// write puts the files in a new folder whose own name would upset a glob or a URL.
func (files tree) write(t testing.TB) Env {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my [study] #1?")
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return Env{Dir: dir}
}

// outcome sums a load up as "id:group id:group", or as its error without the folder.
func outcome(d *Dataset, env Env) string {
	cohort, err := d.Load(context.Background(), env)
	if err != nil {
		return "error: " + strings.ReplaceAll(err.Error(), env.Dir+"/", "")
	}
	var members []string
	for _, m := range cohort.Members {
		members = append(members, strings.TrimSuffix(m.ID+":"+m.Group, ":"))
	}
	return strings.Join(members, " ")
}

// expect compares outcomes exactly, but an error only has to contain what is wanted.
func expect(t *testing.T, what, got, want string) {
	t.Helper()
	part, isError := strings.CutPrefix(want, "error: ")
	if got != want && !(isError && strings.HasPrefix(got, "error: ") && strings.Contains(got, part)) {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func TestFiles(t *testing.T) {
	env := tree{
		"data/b.txt": path3, "data/a.txt": path3, "data/c.v2.txt.gz": gzipped(path3), "data/.DS_Store": "\x00", "data/._a.txt": "\x00",
		"data/old/d.txt": path3, "data/old/er/e.txt": path3, "other/a.txt": path3, "run[1]/f.txt": path3,
		"stacks/x.g6": stack4, "stacks/y.g6": stack4, "singles/p.g6": "Bw\n", "singles/q.g6": "Bo\n",
	}.write(t)
	t.Setenv("HOME", filepath.Join(env.Dir, "data"))
	for patterns, want := range map[string]string{
		"data/*":                  "a b c.v2",
		"data/b.txt;data/[ab].*":  "a b",
		"data/[!a].txt":           "b",
		"data/**/*.txt":           "a b d e",
		"other/../data/old/?.txt": "d",
		"run[1]/*.txt":            "f",
		"~/old/*.txt":             "d",
		env.Dir + "/other/*.txt":  "a",
		"stacks/x.g6":             "1 2 3 4",
		"stacks/*":                "1 2 3 4 5 6 7 8",
		"singles/*":               "p q",
		"*/a.txt":                 `error: data/a.txt and other/a.txt both give a subject the id "a"`,
		"dat/*.txt":               `error: did you mean "data"?`,
		"data/a.txt;data/*.csv":   "error: which holds a.txt, b.txt, c.v2.txt.gz and old;",
		`data\*.txt`:              "error: separate folders with /",
		"data/[a":                 "error: syntax error in pattern",
	} {
		expect(t, patterns, outcome(&Dataset{Files: strings.Split(patterns, ";")}, env), want)
	}
}

func TestMissingTableNamesThePartThatIsWrong(t *testing.T) {
	env := tree{"data/a.txt": path3, "data/participants.tsv": "id\tgroup\na\tx\n"}.write(t)
	for table, want := range map[string]string{
		"data/participants.csv": `error: did you mean "participants.tsv"?`,
		"dta/participants.tsv":  `error: did you mean "data"?`,
	} {
		expect(t, table, outcome(&Dataset{Files: []string{"data/*.txt"}, Subjects: &Subjects{Table: table, ID: "id"}}, env), want)
	}
}

func TestFirstErrorIsTheSameForAnyJobs(t *testing.T) {
	files := tree{}
	for i := range 40 {
		files[fmt.Sprintf("%02d.txt", i)] = []string{path3, broken}[min(1, i/17)]
	}
	env := files.write(t)
	for env.Jobs = range 9 {
		expect(t, fmt.Sprint(env.Jobs, " jobs"), outcome(&Dataset{Files: []string{"*.txt"}}, env), "error: 17.txt: ")
	}
}

func TestCancelledLoad(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := (&Dataset{Files: []string{"a.txt"}}).Load(ctx, tree{"a.txt": path3}.write(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEdgeListsMustLineUp(t *testing.T) {
	env := tree{
		"from0.edges": "0 1\n1 2\n2 3\n", "from1.edges": "1 2\n2 3\n1 3\n", "gap.edges": "0 1\n1 2\n2 4\n", "ids.txt": "0\n1\n2\n3\n4\n",
	}.write(t)
	expect(t, "first ids", outcome(&Dataset{Files: []string{"from*"}}, env), "error: start at 0 in from0.edges but at 1 in from1.edges, so their nodes would not line up; set nodes")
	expect(t, "a gap", outcome(&Dataset{Files: []string{"from0*", "gap*"}}, env), "error: as many nodes but not the same ids")

	cohort, err := (&Dataset{Files: []string{"*"}, Options: read.Options{Nodes: "ids.txt"}}).Load(context.Background(), env)
	if err != nil {
		t.Fatal(err)
	}
	if g := cohort.Members[1].Graph; g.Nodes() != 5 || g.Degree(0) != 0 || g.Degree(3) != 2 {
		t.Errorf("from1.edges has the links %v among %d nodes", slices.Collect(g.All()), g.Nodes())
	}
}

func TestInputs(t *testing.T) {
	files := tree{"data/a.txt": path3, "data/b.txt": broken, "data/labels.txt": "left\nmiddle\nright\n", "data/table.txt": "id,age\na,30\nb,n/a\n"}
	env := files.write(t)
	env.Dir = filepath.Join(env.Dir, "specs")
	d := Dataset{Files: []string{"../data/*.txt"}, Options: read.Options{Nodes: "../data/labels.txt"}, Subjects: &Subjects{Table: "../data/table.txt", Where: "age > 18"}}
	cohort, err := d.Load(context.Background(), env)
	if err != nil {
		t.Fatal(err)
	}
	var want []Input
	for _, name := range []string{"data/a.txt", "data/labels.txt", "data/table.txt"} {
		want = append(want, Input{"../" + name, fmt.Sprintf("%x", sha256.Sum256([]byte(files[name])))})
	}
	if m := cohort.Members[0]; !slices.Equal(cohort.Inputs, want) || m.File != want[0].Path || m.Columns["age"] != "30" || cohort.Groups != nil {
		t.Errorf("got %+v, want the inputs %v", cohort, want)
	}
}

func TestValidate(t *testing.T) {
	sum, files := strings.Repeat("aB", 32), []string{"a"}
	for _, c := range []struct {
		d   Dataset
		key string
	}{
		{Dataset{}, ""},
		{Dataset{Files: files, URL: "https://example.org/a", SHA256: sum}, "url"},
		{Dataset{Files: files, SHA256: sum}, "sha256"},
		{Dataset{Files: []string{"https://example.org/a"}}, "files"},
		{Dataset{URL: "file:///a", SHA256: sum}, "url"},
		{Dataset{URL: "https://example.org/a"}, "url"},
		{Dataset{URL: "https://example.org/a", SHA256: sum[2:]}, "sha256"},
		{Dataset{Files: files, Options: read.Options{Missing: "skip"}}, "missing"},
		{Dataset{Files: files, Subjects: &Subjects{Table: "t", Labels: map[string]string{"1": "a"}}}, "subjects.labels"},
		{Dataset{Files: files, Subjects: &Subjects{Table: "t", Where: "age >"}}, "subjects.where"},
	} {
		if fault, ok := errors.AsType[*param.Error](c.d.Validate()); !ok || fault.Key != c.key {
			t.Errorf("%+v: got %v, want a fault in %q", c.d, fault, c.key)
		}
	}
}

func TestRealCohorts(t *testing.T) {
	env := Env{Dir: os.Getenv("RUNEXP_TEST_DATA")}
	if env.Dir == "" {
		t.Skip("RUNEXP_TEST_DATA is not set")
	}
	ms := outcome(&Dataset{Files: []string{"ms-barcelona-rs/RS/*.csv"},
		Subjects: &Subjects{Table: "ms-barcelona-rs/demographics.csv", Group: "mstype", Labels: map[string]string{"-1": "control", "0": "patient"}}}, env)
	if !strings.HasPrefix(ms, "0000:patient ") || strings.Count(ms, ":control") != 18 || strings.Count(ms, ":patient") != 125 {
		t.Errorf("got %s", ms)
	}
	mice := &Dataset{Files: []string{"mice-duke/edgelists/*"},
		Subjects: &Subjects{Table: "mice-duke/participants.csv", Group: "genotype", Where: `participant_id in ["sub-54776", "sub-54777"]`}}
	expect(t, "mice", outcome(mice, env), "sub-54776_ses-1_dti:DBA2 sub-54777_ses-1_dti:DBA2")
}

func BenchmarkLoad(b *testing.B) {
	files, table := tree{}, []string{"participant_id,group,age"}
	for i := range 2000 {
		files[fmt.Sprintf("sub-%04d_ses-1_dti.txt", i)] = path3
		table = append(table, fmt.Sprintf("sub-%04d,g%d,%d", i, i%2, i%90))
	}
	files["participants.csv"] = strings.Join(table, "\n")
	env := files.write(b)
	d := Dataset{Files: []string{"*.txt"}, Subjects: &Subjects{Table: "participants.csv", Group: "group", Where: "age >= 18"}}
	for b.Loop() {
		if _, err := d.Load(context.Background(), env); err != nil {
			b.Fatal(err)
		}
	}
}
