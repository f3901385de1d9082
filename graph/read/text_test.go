package read

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/runexp/runexp/graph"
)

// A textCase is a file's text, and the graph as show gives it, or "!" and part of the error.
type textCase struct {
	name, text, want string
	options          Options
}

// show gives a graph's labels or node count, and then its links.
func show(g *graph.Graph) string {
	text := fmt.Sprint(g.Nodes(), ":")
	if g.Labels() != nil {
		text = strings.Join(g.Labels(), ",") + ":"
	}
	for link := range g.All() {
		if text += fmt.Sprintf(" %d-%d", link.U, link.V); link.Weight != 1 {
			text += fmt.Sprintf("=%.6g", link.Weight)
		}
	}
	return text
}

func write(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func expect(t *testing.T, got string, err error, want string) {
	t.Helper()
	if part, fails := strings.CutPrefix(want, "!"); fails && err != nil && strings.Contains(err.Error(), part) {
		return
	}
	if err != nil || got != want {
		t.Errorf("got %q and the error %v; want %q", got, err, want)
	}
}

func check(t *testing.T, file string, cases []textCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var shown []string
			contents, err := File(write(t, file, c.text), c.options)
			if err == nil {
				for _, g := range contents.Graphs {
					shown = append(shown, show(g))
				}
			}
			expect(t, strings.Join(shown, " | "), err, c.want)
		})
	}
}

const (
	triangle      = "3: 0-1=0.5 0-2=2 1-2=3"
	namedTriangle = "a,b,c: 0-1=0.5 0-2=2 1-2=3"
	path4         = "4: 0-1 1-2 2-3"
)

const pathFrom1 = "1,2\n2,3\n3,4\n4,5\n5,6\n6,7\n7,8\n8,9\n9,10\n10,11\n"

var matrixCases = []textCase{
	{name: "plain", text: "0,.5,2\n.5,0,3\n2,3,0", want: triangle},
	{name: "padded with spaces", text: "  0   0.5\t2 \n  0.5 0\t3\n\n  2   3\t0\n", want: triangle},
	{name: "trailing separators", text: "0,0.5,2,\r\n0.5,0,3,\r\n2,3,0,\r\n,,,\r\n", want: triangle},
	{name: "bare CR and a BOM", text: "\ufeff0|0.5|2\r0.5|0|3\r2|3|0\r", want: triangle},
	{name: "Excel's hint", text: "sep=:\n0:0.5:2\n0.5:0:3\n2:3:0\n", want: triangle},
	{name: "title and comments", text: "# made up\nSubject 1, at rest\n% too\n0 0.5 2\n0.5 0 3\n2 3 0\n", want: triangle},
	{name: "padded title", text: "Subject 1;;\n;;\n0;0,5;2\n0,5;0;3\n2;3;0\n", want: triangle},
	{name: "decimal commas and spaces", text: "0 0,5 2\n0,5 0 3\n2 3 0\n", want: triangle},
	{name: "quoted decimal commas", text: "0,\"0,5\",2\n\"0,5\",0,3\n2,3,0\n", want: triangle},
	{name: "thousands or decimals", text: "0\t1,234\n1,234\t0\n", want: "!set decimal: point or comma"},
	{name: "thousands", text: "0\t1,234\n1,234\t0\n", options: Options{Decimal: "point"}, want: "2: 0-1=1234"},
	{name: "both marks", text: "0;1.234,5\n1.234,5;0\n", want: "!set decimal"},
	{name: "both marks settled", text: "0;1.234,5\n1.234,5;0\n", options: Options{Decimal: "comma"}, want: "2: 0-1=1234.5"},
	{name: "column labels", text: "a,b,c\n0,.5,2\n.5,0,3\n2,3,0\n", want: namedTriangle},
	{name: "row labels", text: "a 0 .5 2\nb .5 0 3\nc 2 3 0\n", want: namedTriangle},
	{name: "titled corner", text: "roi,a,b,c\na,0,.5,2\nb,.5,0,3\nc,2,3,0\n", want: namedTriangle},
	{name: "no corner", text: "\"a\" \"b\" \"c\"\n\"a\" 0 .5 2\n\"b\" .5 0 3\n\"c\" 2 3 0\n", want: namedTriangle},
	{name: "R's write.csv", text: `"","V1","V2","V3"` + "\n\"1\",0,.5,2\n\"2\",.5,0,3\n\"3\",2,3,0\n", want: triangle},
	{name: "R's write.table", text: "V1 V2 V3\n1 0 .5 2\n2 .5 0 3\n3 2 3 0\n", want: triangle},
	{name: "R's column names", text: ",L.a,X2b\nL-a,0,4\n2b,4,0\n", want: "L-a,2b: 0-1=4"},
	{name: "pandas' index", text: ",a,b,c\n0,0,.5,2\n1,.5,0,3\n2,2,3,0\n", want: namedTriangle},
	{name: "numeric header", text: "17,4,9\n0,.5,2\n.5,0,3\n2,3,0\n", want: "17,4,9: 0-1=0.5 0-2=2 1-2=3"},
	{name: "numeric labels", text: "id,17,4,9\n17,0,.5,2\n4,.5,0,3\n9,2,3,0\n", want: "17,4,9: 0-1=0.5 0-2=2 1-2=3"},
	{name: "mixed labels", text: "17,b,c\n0,.5,2\n.5,0,3\n2,3,0\n", want: "17,b,c: 0-1=0.5 0-2=2 1-2=3"},
	{name: "weights that count", text: "0,1,2\n1,0,3\n2,3,0\n", want: "3: 0-1 0-2=2 1-2=3"},
	{name: "labels or weights", text: ",1,2\n1,,3\n2,3,\n", want: "!set header: true or false"},
	{name: "labels after all", text: ",1,2\n1,,3\n2,3,\n", options: Options{Header: new(true)}, want: "2: 0-1=3"},
	{name: "weights after all", text: ",1,2\n1,,3\n2,3,\n", options: Options{Header: new(false)}, want: "3: 0-1 0-2=2 1-2=3"},
	{name: "columns in another order", text: ",c,a,b\na,2,0,.5\nb,3,.5,0\nc,0,2,3\n", want: namedTriangle},
	{name: "other columns than rows", text: ",a,b,d\na,0,.5,2\nb,.5,0,3\nc,2,3,0\n", want: `!row 3 is labelled "c" but column 3 "d"`},
	{name: "a label twice", text: "a,b,a\n0,.5,2\n.5,0,3\n2,3,0\n", want: `!nodes 1 and 3 are both labelled "a"`},
	{name: "labels in a code page", text: "a,b,\xe9\n0,.5,2\n.5,0,3\n2,3,0\n", want: "!save the file as UTF-8"},
	{name: "empty diagonal", text: ",.5,2\n.5,,3\n2,3,\n", want: triangle},
	{name: "odd diagonal", text: "#N/A,.5,2\n.5,Inf,3\n2,3,NaN\n", want: triangle},
	{name: "lower half NaN", text: "1,.5,2\nNaN,1,3\nNaN,NaN,1\n", want: triangle},
	{name: "a triangle is not halved", text: "0,.5,2\n0,0,3\n0,0,0\n", options: Options{Symmetrize: "mean"}, want: triangle},
	{name: "lower with diagonal", text: "1\n.5 1\n2 3 1\n", want: triangle},
	{name: "upper with diagonal", text: "0 .5 2\n0 3\n0\n", want: triangle},
	{name: "lower, padded", text: "1,,\n.5,1,\n2,3,1\n", want: triangle},
	{name: "upper, padded", text: "1,.5,2\n,1,3\n,,1\n", want: triangle},
	{name: "strictly lower, padded", text: ",,\n.5,,\n2,3,\n", want: triangle},
	{name: "strictly upper, padded", text: ",.5,2\n,,3\n,,\n", want: triangle},
	{name: "strictly lower, labelled", text: "a\nb .5\nc 2 3\n", want: namedTriangle},
	{name: "lower, labelled", text: "a,0\nb,.5,0\nc,2,3,0\n", want: namedTriangle},
	{name: "lower, cut after a label", text: "a 1\nb .5 1\nc", options: Options{Format: "matrix"}, want: "!line 1: the row has 1 values"},
	{name: "strictly lower, numbered", text: ",0,1,2\n0,,,\n1,.5,,\n2,2,3,\n", want: triangle},
	{name: "strictly lower, numbered rows", text: "0,,,\n1,.5,,\n2,2,3,\n", want: triangle},
	{name: "strictly upper, numbered columns", text: "0,1,2\n,.5,2\n,,3\n,,\n", want: triangle},
	{name: "diagonal or not", text: ".5\n2 3\n", want: "!set nodes: 3 or 2"},
	{name: "no diagonal", text: ".5\n2 3\n", options: Options{Nodes: "3"}, want: triangle},
	{name: "a path or a unit diagonal", text: "1\n0 1\n0 0 1\n", want: "!set nodes: 4 or 3"},
	{name: "a slip", text: "0,.5,2\n.5,0,3x\n2,3,0\n", want: `!line 2, column 3: "3x" is not a number`},
	{name: "a slip in the first row", text: "0,.5x,2\n.5,0,3\n2,3,0\n", want: `!line 1, column 2: ".5x" is not a number`},
	{name: "a slip in the first column", text: "0,.5,2\n.5x,0,3\n2,3,0\n", want: `!line 2, column 1: ".5x" is not a number`},
	{name: "cut in a row", text: "0,.5,2\n.5,0,3\n2,3", want: "!line 3: the row has 2 values where others have 3"},
	{name: "cut after a row", text: "0,1,2,5\n1,0,3,4\n2,3,0,6\n", want: "!3 rows of 4 values"},
	{name: "binary, cut after a row", text: "0 1 0\n1 0 1\n", want: "!2 rows of 3 values"},
	{name: "labelled, cut after a row", text: ",a,b,c\na,0,.5,2\nb,.5,0,3\n", want: "!2 rows of 3 values"},
	{name: "open quote", text: "\"a,b\n0,1\n1,0\n", want: "!line 1: a quote is not closed"},
	{name: "only a header", text: ",a,b,c\n", want: "!are no matrix"},
	{name: "a title left of the table", text: "Subject 1,,,,\n,,a,b,c\n,a,0,.5,2\n,b,.5,0,3\n,c,2,3,0\n", want: namedTriangle},
	{name: "German truth values", text: "#NV;WAHR;FALSCH\nWAHR;#NV;WAHR\nFALSCH;WAHR;#NV\n", want: "3: 0-1 1-2"},
	{name: "only comments", text: "# nothing\n", want: "!no data"},
	{name: "UTF-16 without a BOM", text: "0\x00,\x001\x00", want: "!save it as UTF-8"},
}

var edgeCases = []textCase{
	{name: "from 0", text: "0 1\n1 2\n2 3\n", want: path4},
	{name: "in another order", text: "2 1\n0 1\n3 2\n", want: path4},
	{name: "from 1", text: "1,2\n2,3\n3,4\n", want: path4},
	{name: "with gaps", text: "10 2\n2 7\n7 300\n", want: "2,7,10,300: 0-1 0-2 1-3"},
	{name: "huge ids", text: "90000000000 5\n5 -1\n5 6\n", want: "-1,5,6,90000000000: 0-1 1-2 1-3"},
	{name: "named", text: "c b\na b\n", want: "a,b,c: 0-1 1-2"},
	{name: "names with spaces", text: "New York,Boston,2\n\"Washington, DC\",Boston,3\n", want: "Boston,New York,Washington, DC: 0-1=2 0-2=3"},
	{name: "square and weighted", text: "0 1 3\n1 2 1\n2 3 1\n", want: "4: 0-1=3 1-2 2-3"},
	{name: "square, in two parts", text: "0 1\n2 3\n", want: "4: 0-1 2-3"},
	{name: "square path", text: "0 1\n1 2\n", want: "3: 0-1 1-2"},
	{name: "one link", text: "0 1\n", want: "2: 0-1"},
	{name: "square and unclear", text: "1 2 3\n4 5 6\n7 8 9\n", want: "!set format: matrix or edgelist"},
	{name: "square and told", text: "0 1\n2 0\n", options: Options{Format: "edgelist"}, want: "3: 0-1 0-2"},
	{name: "both ways", text: "0 1 2\n1 0 2\n1 2 3\n2 1 3\n", want: "3: 0-1=2 1-2=3"},
	{name: "both ways, unequal", text: "0 1 2\n1 0 4\n1 2 3\n2 1 3\n", want: "!set symmetrize"},
	{name: "some both ways", text: "0 1\n1 0\n1 2\n2 3\n", want: "!set symmetrize"},
	{name: "some both ways, settled", text: "0 1\n1 0\n1 2\n2 3\n", options: Options{Symmetrize: "max"}, want: path4},
	{name: "once is not halved", text: "0 1\n1 2\n2 3\n", options: Options{Symmetrize: "mean"}, want: path4},
	{name: "twice", text: "0 1\n1 2\n2 3\n0 1\n", want: "!from 0 to 1 is given more than once; set parallel: sum or max"},
	{name: "twice, summed", text: "0 1\n1 2\n2 3\n0 1\n", options: Options{Parallel: "sum"}, want: "4: 0-1=2 1-2 2-3"},
	{name: "twice, binary", text: "0 1\n1 2\n2 3\n0 1\n", options: Options{Binary: new(true)}, want: path4},
	{name: "a loop keeps its node", text: "0 1\n1 2\n2 3\n4 4\n", want: "5: 0-1 1-2 2-3"},
	{name: "columns by name", text: "Id,Target,Source,Weight\n0,b,a,.5\n1,c,a,2\n2,c,b,3\n", want: namedTriangle},
	{name: "any header", text: "My links\ni j fibres\n0 1 .5\n0 2 2\n1 2 3\n", want: triangle},
	{name: "R's write.table", text: "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 4\n", want: path4},
	{name: "pandas' numbers", text: ",0,1\n0,0,1\n1,1,2\n2,2,3\n", want: path4},
	{name: "header with a stem", text: "gene1,gene2\na,b\nb,c\n", want: "a,b,c: 0-1 1-2"},
	{name: "pandas' numbers over names", text: "0,1,2\na,b,.5\na,c,2\nb,c,3\n", want: namedTriangle},
	{name: "pandas' numbers over ids from 1", text: "0,1,2\n" + strings.Repeat("1,2,3\n", 12), want: "!set header"},
	{name: "pandas' numbers over floats", text: "0,1,2\n" + strings.Repeat("0,2,3.0\n", 12), want: "!set header"},
	{name: "pandas' two numbers over ids from 1", text: "0,1\n1,2\n1,3\n1,4\n1,5\n2,3\n2,4\n2,5\n3,4\n3,5\n4,5\n", want: "!set header"},
	{name: "a long path from 0", text: "0,1\n" + pathFrom1, want: "12: 0-1 1-2 2-3 3-4 4-5 5-6 6-7 7-8 8-9 9-10 10-11"},
	{name: "pandas' stack", text: ",,0\na,b,.5\na,c,2\nb,c,3\n", want: namedTriangle},
	{name: "pandas' levels", text: "level_0,level_1,0\na,b,.5\na,c,2\nb,c,3\n", want: namedTriangle},
	{name: "letters for titles", text: "i,j\nA,B\nB,C\nC,D\nA,D\n", want: "!set header"},
	{name: "an index before names", text: "X,here,there,weight\n1,a,b,.5\n2,a,c,2\n3,b,c,3\n", want: namedTriangle},
	{name: "an index before ids", text: "edge,roi1,roi2\n1,0,1\n2,1,2\n3,2,3\n", want: path4},
	{name: "an index without titles", text: "0,a,b,.5\n1,a,c,2\n2,b,c,3\n", want: namedTriangle},
	{name: "a path is no index", text: "a,b,c\n0,1,1\n1,2,1\n2,3,1\n", options: Options{Format: "edgelist"}, want: path4},
	{name: "the weight first", text: "weight,u,v\n.5,0,1\n2,0,2\n3,1,2\n", options: Options{Format: "edgelist"}, want: triangle},
	{name: "Cytoscape's table", text: "SUID,interaction,name,shared name,weight\n8,pp,a (pp) b,a (pp) b,1\n9,pp,b (pp) c,b (pp) c,2\n", want: "!which two columns"},
	{name: "unquoted spaces", text: "Ann Lee Bo Ray {'weight': 2}\nCy Fox Bo Ray {'weight': 1}\n", want: "!which two columns"},
	{name: "a kind of link under a header", text: "node1,node2,type\na,b,x\nb,c,y\n", want: "a,b,c: 0-1 1-2"},
	{name: "a kind of link", text: "a b friend\nb c foe\n", want: "!set format: edgelist to take columns 1 and 2"},
	{name: "a kind of link, told", text: "a b friend\nb c foe\n", options: Options{Format: "edgelist"}, want: "a,b,c: 0-1 1-2"},
	{name: "a lone hashtag", text: "source,target\na,b\n#tag,a\nb,c\n", want: "!line 3: this could be a comment or a link"},
	{name: "a link commented out", text: "source,target\na,b\n#c,a\nb,c\n", want: "a,b,c: 0-1 1-2"},
	{name: "header or link", text: "person,friend\nann,bo\nbo,cy\n", want: "!set header: true or false"},
	{name: "header after all", text: "person,friend\nann,bo\nbo,cy\n", options: Options{Header: new(true)}, want: "ann,bo,cy: 0-1 1-2"},
	{name: "counts or link", text: "4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", want: "!set header"},
	{name: "counts of a tree", text: "11,10\n" + pathFrom1, want: "!set header"},
	{name: "which weight", text: "from,to,fa,count\na,b,.2,7\n", want: "!set weight: fa, count or none"},
	{name: "that weight", text: "from,to,fa,count\na,b,.2,7\n", options: Options{Weight: "count"}, want: "a,b: 0-1=7"},
	{name: "no such weight", text: "from,to,fa,count\na,b,.2,7\n", options: Options{Weight: "cont"}, want: `!did you mean "count"`},
	{name: "a year is no weight", text: "from,to,year\na,b,1999\n", want: "!set weight: year or none"},
	{name: "weight by number", text: "a b 4 7\nb c 5 8\n", options: Options{Weight: "4"}, want: "a,b,c: 0-1=7 1-2=8"},
	{name: "Gephi, directed", text: "Source,Target,Type\na,b,Directed\n", want: "!set symmetrize"},
	{name: "dicts", text: "0 1 {'c': 'x, y', 'weight': np.float64(0.5)}\n0 2 {'weight': 2}\n1 2 {'weight': 3, 'p': (1, 2)}\n", want: triangle},
	{name: "a dict without weight", text: "0 1 {}\n1 2 {'weight': 2}\n", want: "!set missing: zero"},
	{name: "a dict cut short", text: "0 1 {'weight': 2}\n1 2 {'weight': 2", want: "!line 2"},
	{name: "KONECT", text: "% sym positive\n% 3 3 3\n1 2 1 99\n1 2 1 98\n2 3 1 97\n", want: "3: 0-1=2 1-2"},
	{name: "KONECT, cut short", text: "% sym unweighted\n% 3 3 3\n1 2\n2 3\n", want: "!promises 3 links"},
	{name: "KONECT, directed", text: "% asym unweighted\n1 2\n2 3\n", want: "!set symmetrize"},
	{name: "KONECT, bipartite", text: "% bip unweighted\n1 1\n2 1\n", want: "!bipartite"},
	{name: "SNAP, directed", text: "# Directed graph: a.txt\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n", want: "!set symmetrize"},
	{name: "two forms of an accent", text: "a \u00e9\nb e\u0301\n", want: "a,b,\u00e9: 0-2 1-2"},
	{name: "an end is lost", text: "a,0.5\nb,1.5\nc,2\nd,3\n", want: `!line 1: the node id "0.5"`},
	{name: "one column", text: "x\n22\n", want: "!not a square matrix"},
	{name: "a title with from and to", text: "Links from here to there\n0 1\n1 2\n2 3\n3 0\n", want: "4: 0-1 0-3 1-2 2-3"},
	{name: "remarks", text: "0 1 # first, best\n1 2\n2 3\n", want: path4},
	{name: "hashtags", text: "a #b\n#b c\na c\n", want: "!line 2: this could be a comment or a link"},
	{name: "a missing id", text: "0,1\n1,NA\n2,3\n3,4\n4,5\n", want: `!line 2: the node id "NA"`},
	{name: "cut in a row", text: "0 1 2\n1 2 2\n2 3 2\n3 4 2\n4 5 2\n5 6", want: "!line 6: the row has 2 of the 3 cells"},
	{name: "a time series", text: ".1 .2\n.3 .4\n.5 .6\n.7 .8\n", want: "!not a whole number"},
	{name: "isolated nodes", text: "0 1\n1 4\n1 2\n", options: Options{Nodes: "6"}, want: "6: 0-1 1-2 1-4"},
	{name: "isolated nodes, from 1", text: "2 3\n3 6\n3 4\n", options: Options{Nodes: "6"}, want: "6: 1-2 2-3 2-5"},
	{name: "from 0 or 1", text: "2 3\n3 5\n3 4\n", options: Options{Nodes: "6"}, want: "!count from 0 or 1"},
	{name: "too few nodes", text: "0 1\n1 9\n1 2\n", options: Options{Nodes: "6"}, want: "!do not number 6 nodes"},
	{name: "isolated names", text: "a b\nb c\n", options: Options{Nodes: "6"}, want: "!set nodes to a file"},
}

func TestMatrices(t *testing.T)  { check(t, "a.txt", matrixCases) }
func TestEdgeLists(t *testing.T) { check(t, "a.txt", edgeCases) }

// Rows this wide take the quick path, which the cases above are too small for.
func TestWideMatrices(t *testing.T) {
	const nodes = 2 * wideRow
	for _, form := range []struct{ label, cell, end string }{
		{"", "%v,", "\n"}, {"", "%8.3f", "\r\n"}, {"", "%.18e\t", "\n\n"}, {"r %d;", "%v;", "\n# so far\n"}, {`"r %d",`, " %v,", "\n"},
	} {
		var text strings.Builder
		for u := range nodes {
			if form.label != "" {
				fmt.Fprintf(&text, form.label, u)
			}
			for v := range nodes {
				fmt.Fprintf(&text, form.cell, float64(u*v)/8)
			}
			text.WriteString(form.end)
		}
		contents, err := File(write(t, "a.txt", text.String()), Options{})
		if err != nil {
			t.Fatal(form, err)
		}
		g := contents.Graphs[0]
		if g.Links() != (nodes-1)*(nodes-2)/2 || form.label != "" && g.Labels()[nodes-1] != fmt.Sprint("r ", nodes-1) {
			t.Errorf("%q gives %d links and the labels %q", form, g.Links(), g.Labels())
		}
		for link := range g.All() {
			if link.Weight != float64(link.U*link.V)/8 {
				t.Fatalf("%q gives %v", form, link)
			}
		}
	}
}

func TestLabelFiles(t *testing.T) {
	nodes := func(text string) Options { return Options{Nodes: write(t, "nodes.csv", text)} }
	check(t, "a.txt", []textCase{
		{"names keep the file's order", "a b\nb c\n", "c,left d,b,a: 0-2 2-3", nodes("c\nleft d\nb\na\n")},
		{"a title", "a b\nb c\n", "a,b,c,d: 0-1 1-2", nodes("Label\na\nb\nc\nd\n")},
		{"the column that fits", "a b\nb c\n", "a,b,c: 0-1 1-2", nodes("id,name,code\n1,Aa,a\n2,Bb,b\n3,Cc,c\n")},
		{"names for numbers", "1 2\n2 4\n1 4\n", "w,x,y,z: 0-1 0-3 1-3", nodes("w\nx\ny\nz\n")},
		{"ids that count", "2 3\n3 4\n2 4\n", "6: 2-3 2-4 3-4", nodes("0\n1\n2\n3\n4\n5\n")},
		{"names for a matrix", "0,.5,2\n.5,0,3\n2,3,0", namedTriangle, nodes(",region_id,region_name\n0,1,a\n1,2,b\n2,3,c\n")},
		{"a matrix in another order", "c,a,b\n0,2,3\n2,0,.5\n3,.5,0", namedTriangle, nodes("a,b,c")},
		{"a name that it lacks", "a b\nb e\n", `!node "e" is not in the file`, nodes("a\nb\nc\n")},
		{"too many for a matrix", "0,1\n1,0", "!nodes gives 5 nodes, but the file has 2", nodes("a\nb\nc\nd\ne\n")},
	})
}
