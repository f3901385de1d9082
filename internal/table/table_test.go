package table

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCellsAsASpreadsheetSeesThem(t *testing.T) {
	var text strings.Builder
	w := NewWriter(&text, []Column{{Name: "x"}})
	w.Text("=1+1").Text("@a").Text("-1").Text("-a").Text("a;=1").Text(`"q"`).End()
	w.Number(-0.25).Number(math.Copysign(0, -1)).Number(math.NaN()).Number(2.0 / 3).Int(-3).End()
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	const want = "x\n" + `'=1+1,'@a,-1,'-a,"a;=1","""q"""` + "\n-0.25,0,,0.6666666667,-3\n"
	if text.String() != want {
		t.Errorf("got %q, want %q", text.String(), want)
	}
}

func TestTextSurvivesWritingAndReading(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.csv")
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.SampledFrom([]rune("'=+-@1a,;\t\"\n é"))).Draw(t, "cell")
		var text strings.Builder
		w := NewWriter(&text, []Column{{Name: "a"}, {Name: "b"}})
		w.Text(cell).Int(1).End()
		w.Flush()
		if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
		var got []string
		if err := Scan(path, func(row Row) error { got = append(got, row.Text("a")); return nil }); err != nil || len(got) != 1 || got[0] != cell {
			t.Fatalf("read %q, %v", got, err)
		}
	})
}
