package read

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
)

// seed adds the fixtures whose names match any of the patterns.
func seed(f *testing.F, add func(data []byte), patterns ...string) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			add(data)
		}
	}
}

// fuzzFormat checks that any bytes give an error or graphs, and that Inspect and File agree:
// whatever Inspect finds nothing wanting in must build.
func fuzzFormat(f *testing.F, name string, texts []string, patterns ...string) {
	seed(f, func(data []byte) { f.Add(data) }, patterns...)
	for _, text := range texts {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) { tryBytes(t, data, Options{Format: name}) })
}

func tryBytes(t *testing.T, data []byte, o Options) {
	src, err := newSource("fuzz", data)
	if err != nil {
		return
	}
	if _, err := readings(src, o); err != nil {
		return
	}
	found, err := parse(src, &o)
	if err != nil {
		return
	}
	err = found.each(&o, func(c *cleaning) (err error) {
		if err = c.clean(); err == nil && len(c.open) == 0 {
			_, err = c.graph()
			_, refusal := graph.New(c.nodes, c.links)
			err = errors.Join(err, refusal)
		}
		return err
	})
	if err != nil {
		t.Errorf("Inspect accepts what File refuses: %v", err)
	}
}

func texts(cases []textCase) (texts []string) {
	for _, c := range cases {
		texts = append(texts, c.text)
	}
	return texts
}

func FuzzMatrix(f *testing.F) {
	fuzzFormat(f, "matrix", texts(matrixCases), "same/*.csv", "same/*.tsv")
}

func FuzzEdgeList(f *testing.F) { fuzzFormat(f, "edgelist", texts(edgeCases), "same/*edge*[tv]") }

func FuzzAnyText(f *testing.F) {
	fuzzFormat(f, "", append(texts(matrixCases), texts(edgeCases)...), "same/*.txt", "same/*.gz")
}

func FuzzMAT(f *testing.F)          { fuzzFormat(f, "mat", []string{nestedCells(3)}, "*.mat", "*/*.mat") }
func FuzzNPY(f *testing.F)          { fuzzFormat(f, "npy", nil, "*.npy", "*/*.npy") }
func FuzzNPZ(f *testing.F)          { fuzzFormat(f, "npz", nil, "*.npz", "*/*.npz") }
func FuzzMatrixMarket(f *testing.F) { fuzzFormat(f, "mtx", nil, "*/*.mtx") }
func FuzzGraphML(f *testing.F)      { fuzzFormat(f, "graphml", texts(graphMLCases), "*/*.graphml") }
func FuzzGML(f *testing.F)          { fuzzFormat(f, "gml", texts(gmlCases), "*/*.gml") }
func FuzzPajek(f *testing.F)        { fuzzFormat(f, "pajek", texts(pajekCases), "*/*.net") }
func FuzzGraph6(f *testing.F)       { fuzzFormat(f, "graph6", []string{"C~\nBw\n", "~??Bw"}, "*/*.g6") }

func FuzzNumber(f *testing.F) {
	for _, cell := range []string{"17", "1234567 8", "09\t12345\xff", "-.25", "9007199254740993.0", "6.905662298160593071e-01", "0.00012345678901234567e+3"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, end, _ := decimalAt(text, 0)
		if want, err := strconv.ParseFloat(text[:end], 64); end > 0 && (got != want || errors.Is(err, strconv.ErrSyntax)) {
			t.Errorf("%q gives %v, want %v", text[:end], got, want)
		}
		if id, end := digitsAt(text, 0); id >= 0 {
			if want, err := strconv.Atoi(text[:end]); id != want || err != nil || allDigits(text[:end+1]) {
				t.Errorf("%q gives the id %d, ending at %d", text, id, end)
			}
		}
	})
}

func FuzzVariable(f *testing.F) {
	data, err := os.ReadFile("testdata/stacks.mat")
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range []string{"coh(:,:,2,[1 3])", "subj{2:end}(1:3,1:3)", "people(:).fc", "cube(:,:,1:2:6)"} {
		f.Add(path)
	}
	src, _ := newSource("stacks.mat", data)
	f.Fuzz(func(t *testing.T, path string) {
		found, err := readings(src, Options{Variable: path})
		if err == nil && found[0].MostNodes > 6 {
			t.Errorf("%q gives %d nodes of arrays that have 6", path, found[0].MostNodes)
		}
	})
}

func FuzzTUDataset(f *testing.F) {
	f.Add("1\n1\n2\n2\n", "1, 2\n2, 1\n3, 4\n")
	f.Fuzz(func(t *testing.T, nodes, links string) {
		var set tuDataset
		if set.readNodes(nodes) != nil || set.readLinks(links) != nil {
			return
		}
		for _, net := range set.graphs {
			if c, err := newCleaning(net, &Options{}); err == nil && c.clean() == nil && len(c.open) == 0 {
				if _, err := graph.New(c.nodes, c.links); err != nil {
					t.Error(err)
				}
			}
		}
	})
}

func FuzzTable(f *testing.F) {
	for _, text := range texts(tableCases) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		src, err := newSource("fuzz", data)
		if err != nil {
			return
		}
		sheet, err := parseTable(src)
		if err != nil {
			return
		}
		for i, cells := range sheet.Rows {
			if len(cells) != len(sheet.Header) || len(sheet.Lines) != len(sheet.Rows) {
				t.Errorf("row %d is %s under the header %q", i, strings.Join(cells, "|"), sheet.Header)
			}
		}
	})
}
