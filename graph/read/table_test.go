package read

import (
	"fmt"
	"testing"
)

const subjects = `["id" "group" "age"] [["007" "a" "23.456"] ["012" "b" ""]]`

var tableCases = []textCase{
	{name: "BIDS", text: "id\tgroup\tage\n007\ta\t23.456\n012\tb\tn/a\n", want: subjects},
	{name: "German Excel", text: "\ufeffsep=;\r\nSubjects;;\r\n;;\r\nid;group;age\r\n007;a;23,456\r\n012;b;\r\n;;\r\n", want: subjects},
	{name: "typed", text: "# made up\nid, group, age\n007, a, 23.456\n\n012, \"b\"\n", want: subjects},
	{name: "spaces", text: "id group age\n007 a 23.456\n012 b NA\n", want: subjects},
	{name: "thousands", text: "a;b\n1.234,5;1,234.5\n", want: `["a" "b"] [["1234.5" "1234.5"]]`},
	{name: "one column", text: "id\nsub 1\nsub 2\n", want: `["id"] [["sub 1"] ["sub 2"]]`},
	{name: "pandas' index", text: ",id\n0,007\n", want: `["" "id"] [["0" "007"]]`},
	{name: "R's row names", text: "id\tage\n1\ta\t5\n2\tb\t6\n", want: `["" "id" "age"] [["1" "a" "5"] ["2" "b" "6"]]`},
	{name: "quotes", text: "id,note\n1,\"a \"\"b\"\",\nc\"\n", want: `["id" "note"] [["1" "a \"b\",\nc"]]`},
	{name: "a stray separator", text: "id,note\n1,a\n2,b,c\n3,d\n", want: "!line 3: the row has 3 cells but the header 2"},
	{name: "a title twice", text: "id,id\n1,2\n", want: `!two columns are called "id"`},
	{name: "a code page", text: "id,site\n1,Z\xfcrich\n", want: "!line 2: \"Z\\xfcrich\" is not UTF-8"},
}

func showTable(path string) (string, error) {
	sheet, err := Table(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%q %q", sheet.Header, sheet.Rows), nil
}

func TestTables(t *testing.T) {
	for _, c := range tableCases {
		t.Run(c.name, func(t *testing.T) {
			got, err := showTable(write(t, "a.csv", c.text))
			expect(t, got, err, c.want)
		})
	}
}

func TestWorkbookTable(t *testing.T) {
	got, err := showTable("testdata/subjects.xlsx")
	expect(t, got, err, subjects)
	sheet, err := Table("testdata/subjects.xlsx")
	expect(t, fmt.Sprint(sheet.Lines), err, "[4 5]")
}
