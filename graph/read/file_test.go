package read

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// The graph of testdata/write.py.
const (
	fixture       = "6: 0-1=3 0-2=0.5 1-2=1.25 1-4=7 2-3=2 3-5=12.75 4-5"
	binaryFixture = "6: 0-1 0-2 1-2 1-4 2-3 3-5 4-5"
	fixtureSum    = 27.5
)

func fixtures(t *testing.T, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	if len(paths) == 0 {
		t.Fatal("no fixtures match", pattern)
	}
	return paths
}

func TestOneGraphInEveryFormat(t *testing.T) {
	named, err := File("testdata/same/german.csv", Options{})
	if err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]string{"same/*": fixture, "binary/*": binaryFixture} {
		for _, path := range fixtures(t, pattern) {
			contents, err := File(path, Options{})
			if err != nil {
				t.Error(err)
				continue
			}
			g, err := contents.Graphs[0].AlignTo(named.Graphs[0])
			if err != nil {
				t.Fatal(path, err)
			}
			if _, links, _ := strings.Cut(show(g), ":"); fmt.Sprint(g.Nodes(), ":", links) != want {
				t.Errorf("%s gives %s", path, show(g))
			}
		}
	}
}

// Only formats that state their size or close their brackets can know that they were cut short.
func TestTruncatedFilesAreRefused(t *testing.T) {
	for _, extension := range []string{"npy", "npz", "xlsx", "gz", "graphml", "gml", "mtx", "g6", "mat"} {
		for _, path := range fixtures(t, "*/*."+extension) {
			data, _ := os.ReadFile(path)
			for _, size := range []int{len(data) / 3, len(data) / 2, len(data) - 9} {
				cut := write(t, "cut."+extension, string(data[:size]))
				_, err := File(cut, Options{})
				if err == nil || !strings.HasPrefix(err.Error(), cut) || !strings.Contains(err.Error(), "line ") && !strings.Contains(err.Error(), "byte ") && extension != "g6" {
					t.Errorf("%s, cut to %d bytes: %v", path, size, err)
				}
			}
		}
	}
}

// multiples gives each graph as its place in the stack and the multiple of the fixture that it is.
func multiples(contents *Contents) string {
	var parts []string
	for i, g := range contents.Graphs {
		part := fmt.Sprintf("×%.4g", g.WeightSum()/fixtureSum)
		if contents.Stack {
			part = fmt.Sprint(contents.Places[i], "/", contents.StackSize, part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestVariables(t *testing.T) {
	const all = "1/3×1 2/3×2 3/3×3"
	for _, c := range []struct{ file, variable, want string }{
		{"stacks.mat", "", `!set variable: last, coh, "subj{:}", "people(:).fc", cube, z or arcs`},
		{"stacks.mat", "last", all},
		{"stacks.mat", "last(:,:,2)", "×2"},
		{"stacks.mat", "last(:, :, 2:end)", "2/3×2 3/3×3"},
		{"stacks.mat", "last(:,:,3:3)", "3/3×3"},
		{"stacks.mat", "last([1 2],1:2,1)", "×0.1091"},
		{"stacks.mat", "last(:,:,4)", "!axis 3 of 6×6×3: 4 is outside 1 to 3"},
		{"stacks.mat", "last(:,:,0)", "!0 is outside 1 to 3"},
		{"stacks.mat", "last(:,:)", "!one subscript for each axis"},
		{"stacks.mat", "lasts", `!did you mean "last"`},
		{"stacks.mat", "coh", `!set variable: "coh(:,:,1,:)" or "coh(:,:,:,1)"`},
		{"stacks.mat", "coh(:,:,2,:)", "1/3×21 2/3×22 3/3×23"},
		{"stacks.mat", "coh(:,:,1,[3,1])", "3/3×13 1/3×11"},
		{"stacks.mat", "coh(:,:,:,3)", "1/2×13 2/2×23"},
		{"stacks.mat", "cube", `!set variable: "cube(:,:,1:6)" or "cube(1:6,:,:)"`},
		{"stacks.mat", "cube(:,:,1:2:6)", "1/6×1 3/6×3 5/6×5"},
		{"stacks.mat", "subj", all},
		{"stacks.mat", "subj{3}", "×3"},
		{"stacks.mat", "subj{1,2:3}", "2/3×2 3/3×3"},
		{"stacks.mat", "people.fc", all},
		{"stacks.mat", "people(2).fc", "×2"},
		{"stacks.mat", "people(2)", "!add one of its fields: fc, age"},
		{"stacks.mat", "people(2).age", "!not a square matrix"},
		{"stacks.mat", "z", "!is complex"},
		{"stacks.mat", "arcs", "!row 4, column 6 has 12.75, but row 6, column 4 has -12.75"},
		{"first.npy", "", all},
		{"first.npy", "(2,:,:)", "×2"},
		{"fortran.npy", "", all},
		{"negative.npy", "", "!row 1, column 2 has -300, but row 2, column 1 has 2"},
		{"two.npz", "", "!set variable: band.1 or band.2"},
		{"two.npz", "band.2", "×2"},
		{"two-sheets.xlsx", "", "!set variable: rest or task"},
		{"two-sheets.xlsx", "task", "×2"},
	} {
		t.Run(c.file+" "+c.variable, func(t *testing.T) {
			var got string
			contents, err := File(filepath.Join("testdata", c.file), Options{Variable: c.variable})
			if err == nil {
				got = multiples(contents)
			}
			expect(t, got, err, c.want)
		})
	}
}

func TestSlicesSeeAnEditThatKeepsSizeAndTime(t *testing.T) {
	data, _ := os.ReadFile("testdata/first.npy")
	path := write(t, "a.npy", string(data))
	info, _ := os.Stat(path)
	const matrixBytes = 6 * 6 * 8
	for _, want := range []string{"×3", "×2"} {
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() {
				if contents, err := File(path, Options{Variable: "(3,:,:)"}); err != nil || multiples(contents) != want {
					t.Errorf("got %v, %v; want %s", contents, err, want)
				}
			})
		}
		calls.Wait()
		copy(data[len(data)-matrixBytes:], data[len(data)-2*matrixBytes:])
		os.WriteFile(path, data, 0o644)
		os.Chtimes(path, info.ModTime(), info.ModTime())
	}
}

func TestStoredFollowsValuesAlone(t *testing.T) {
	stored := func(path string, o Options) [32]byte {
		contents, err := File(path, o)
		if err != nil {
			t.Fatal(err)
		}
		return contents.Stored[0]
	}
	plain := stored("testdata/same/savetxt.txt", Options{})
	if plain != stored("testdata/same/sparse.mat", Options{Transform: "rank"}) {
		t.Error("the format or the cleaning changes the hash")
	}
	if plain == stored("testdata/binary/bool.npy", Options{}) {
		t.Error("the weights do not change the hash")
	}
}

func TestZoo(t *testing.T) {
	root := os.Getenv("RUNEXP_TEST_DATA")
	if root == "" {
		t.Skip("RUNEXP_TEST_DATA is not set")
	}
	expected, err := Table(filepath.Join(root, "zoo", "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, cells := range expected.Rows {
		want := func(column string) string { return cells[slices.Index(expected.Header, column)] }
		t.Run(want("file")+" "+want("variable"), func(t *testing.T) {
			report, err := Inspect(filepath.Join(root, "zoo", want("file")), Options{})
			if strings.Contains(want("file"), "v73") {
				expect(t, "", err, "!'-v7')")
				return
			} else if err != nil {
				t.Fatal(err)
			}
			at := slices.IndexFunc(report.Readings, func(r Reading) bool { return r.Variable == want("variable") })
			if at < 0 {
				t.Fatalf("it is not among %v", report.Readings)
			}
			r := report.Readings[at]
			needs := func(key string) bool {
				return slices.ContainsFunc(r.Needs, func(s Setting) bool { return s.Key == key })
			}
			expect(t, fmt.Sprint(r.Graphs, " ", r.Nodes(), " ", r.Links, r.Weighted, needs("symmetrize"), needs("negative")), nil,
				fmt.Sprint(want("graphs"), " ", want("nodes"), " ", want("edges"), " ", want("weighted") == "yes", want("symmetric") == "no", want("negative_edges") != "0"))
			if sum, _ := strconv.ParseFloat(want("sum_maxabs"), 64); math.Abs(r.WeightSum-sum) > 1e-9*sum {
				t.Errorf("the weights sum to %v, want %v", r.WeightSum, sum)
			}
		})
	}
}
