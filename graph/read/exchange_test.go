package read

import "testing"

func graphML(keys, body string) string {
	return `<?xml version="1.0"?>` + "\n<graphml>" + keys + "\n" + body + "</graphml>"
}

const twoNodes = `<node id="a"/><node id="b"/>`

var graphMLCases = []textCase{
	{name: "a default weight", want: "a,b: 0-1=4", text: graphML(`<key id="w" for="edge" attr.name="weight"><default>4</default></key>`,
		`<graph><edge source="a" target="b"/>`+twoNodes+`</graph>`)},
	{name: "igraph's names", want: "y,x: 0-1", text: graphML(`<key id="v" for="node" attr.name="name"/>`,
		`<graph><node id="n0"><data key="v">y</data></node><node id="n1"><data key="v">x</data></node><edge source="n0" target="n1"/></graph>`)},
	{name: "another attribute", want: "!set weight: dist or none", text: graphML("",
		`<graph>`+twoNodes+`<edge source="a" target="b"><data key="dist">9</data></edge></graph>`)},
	{name: "directed", want: "!set symmetrize", text: graphML("", `<graph edgedefault="directed">`+twoNodes+`<edge source="a" target="b"/></graph>`)},
	{name: "parallel", want: "!set parallel", text: graphML("", `<graph>`+twoNodes+`<edge source="a" target="b"/><edge source="b" target="a"/></graph>`)},
	{name: "two graphs", want: "a,b: | a,b: 0-1", text: graphML("", `<graph>`+twoNodes+`</graph><graph>`+twoNodes+`<edge source="a" target="b"/></graph>`)},
	{name: "an unknown node", want: `!line 3: an edge ends at "c"`, text: graphML("", `<graph>`+twoNodes+`<edge source="a" target="c"/></graph>`)},
	{name: "nested", want: "!nested graphs", text: graphML("", `<graph><node id="a"><graph/></node></graph>`)},
}

var gmlCases = []textCase{
	{name: "values", want: "b&c,a: 0-1=2", text: `# made up
		graph [ node [ id 1 label "b&amp;c" graphics [ x 1 ] ] node [ id 2 label "a" ] edge [ source 2 target 1 value 2 ] ]`},
	{name: "ids in any order", want: "3: 0-2", text: "graph [ node [id 3] node [id 1] node [id 2] edge [source 1 target 3] ]"},
	{name: "directed", want: "!set symmetrize", text: "graph [ node [id 1] node [id 2] edge [source 1 target 2] directed 1 ]"},
	{name: "a node twice", want: "!declared twice", text: "graph [ node [id 1] node [id 1] ]"},
	{name: "a bad weight", want: `!line 2: the weight "x" is not`, text: "graph [ node [id 1] node [id 2]\nedge [source 1 target 2 weight \"x\"] ]"},
}

var pajekCases = []textCase{
	{name: "no labels", want: "4: 0-1 1-2=2", text: "*Vertices 4\n*Arcs\n*Edges\n1 2 c Blue\n2 3 2\n"},
	{name: "lists", want: "x y,b,c: 0-1 0-2", text: "% made up\n*Network n\n*vertices 3\n1 \"x y\" .1 .2\n2 b\n3 c\n*Edgeslist\n1 2 3\n"},
	{name: "matrix", want: triangle, text: "*Vertices 3\n*Matrix\n0 .5 2\n.5 0 3\n2 3 0\n"},
	{name: "matrix cut short", want: "!ends after 6 of its 9", text: "*Vertices 3\n*Matrix\n0 .5 2\n.5 0 3\n"},
	{name: "arcs", want: "!set symmetrize", text: "*Vertices 2\n*Arcs\n1 2\n"},
	{name: "outside", want: `!line 3, column 2: "3" is not a node`, text: "*Vertices 2\n*Edges\n1 3\n"},
	{name: "layers", want: "!multilayer", text: "*Vertices 2\n*Edges :1\n1 2\n*Edges :2\n1 2\n"},
}

func TestGraphML(t *testing.T) { check(t, "a.xml", graphMLCases) }
func TestGML(t *testing.T)     { check(t, "a.GML", gmlCases) }
func TestPajek(t *testing.T)   { check(t, "a.net", pajekCases) }

func TestMatrixMarket(t *testing.T) {
	const banner = "%%MatrixMarket matrix coordinate "
	check(t, "a.txt", []textCase{
		{name: "repeats add up", want: "3: 0-1=5", text: banner + "real general\n3 3 2\n1 2 2\n1 2 3\n"},
		{name: "both halves", want: "!set parallel", text: banner + "real symmetric\n3 3 2\n1 2 2\n2 1 2\n"},
		{name: "large and sparse", want: "200000: 0-199999", text: banner + "pattern symmetric\n200000 200000 1\n200000 1\n"},
		{name: "complex", want: "!save its magnitude", text: banner + "complex general\n2 2 1\n1 2 1 1\n"},
		{name: "oblong", want: "!not square", text: banner + "real general\n2 3 0\n"},
	})
}

func TestGraph6(t *testing.T) {
	check(t, "a.g6", []textCase{
		{name: "the example of its specification", text: "DQc\r\nA_\r\n", want: "5: 0-2 0-4 1-3 3-4 | 2: 0-1"},
		{name: "sparse6", text: ":Fa@x^\n", want: "!sparse6"},
	})
}

func TestForeignFiles(t *testing.T) {
	check(t, "a.dat", []textCase{
		{name: "empty", want: "!the file is empty"},
		{name: "pickle", text: "\x80\x04\x95", want: "!numpy.save"},
		{name: "LFS", text: "version https://git-lfs.github.com/spec/v1\n", want: "!git lfs pull"},
		{name: "a variable of text", text: "0 1\n1 0\n", options: Options{Variable: "A"}, want: "!has no variables"},
	})
}
