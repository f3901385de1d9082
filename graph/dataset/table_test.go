package dataset

import (
	"strings"
	"testing"

	"github.com/runexp/runexp/graph/read"
)

func TestSubjects(t *testing.T) {
	coded := map[string]string{"-1": "control", "0": "patient"}
	for _, c := range []struct {
		what, files, table string // a file whose name has "bad" in it cannot be read
		keys               Subjects
		want               string
	}{
		{"stems, in any row order", "01 02", "id,g\n02,b\n01,a", Subjects{ID: "id"}, "01:a 02:b"},
		{"whole tokens", "sub-1_dti sub-10_dti", "id,g\nsub-10,b\nsub-1,a", Subjects{ID: "id"}, "sub-10_dti:b sub-1_dti:a"},
		{"file names", "p q", "file,g\np.txt,a\nq.txt,b", Subjects{}, "p:a q:b"},
		{"the longer id", "P1_fc P1_retest_fc", "id,g\nP1,a\nP1_retest,b", Subjects{}, "P1_fc:a P1_retest_fc:b"},
		{"the evident column", "007 012", ",code,g\n0,007,a\n1,012,b", Subjects{}, "007:a 012:b"},
		{"two evident columns", "1 2", "x,y,g\n1,2,a\n2,1,b", Subjects{}, `error: the columns "x" and "y"`},
		{"no evident column", "p q", "x,g\n1,a\n2,b", Subjects{}, "error: set subjects.id to one of x and g"},
		{"loose column names", "p q", "Subject ID;G\r\np;a\r\nq;b\r\n", Subjects{ID: "subject_id"}, "p:a q:b"},
		{"an unknown column", "p q", "subject,g\np,a\nq,b", Subjects{ID: "subjct"}, `error: subjects.id: table.csv has no column "subjct"; did you mean "subject"?`},
		{"an ambiguous file", "sub-2_ses-1 sub-1_ses-1", "id,g\n1,a\n2,b", Subjects{ID: "id"}, `error: sub-2_ses-1.txt matches both the id "1" and, on line 3, "2"`},
		{"two files for a row", "s1_a s1_b", "id,g\ns1,a", Subjects{ID: "id"}, `error: line 2: the id "s1" matches both s1_a.txt and s1_b.txt`},
		{"a repeated id", "p q", "id,g\np,a\nq,b\np,b", Subjects{ID: "id"}, `error: line 4: the id "p" is also on line 2`},
		{"a repeated id left out", "p q", "id,g,visit\np,x,2\np,a,1\nq,b,1\nq,y,2", Subjects{Where: "visit == 1"}, "p:a q:b"},
		{"unpaired", "p q", "id,g\np,a\nr,b", Subjects{}, "error: files without a row: q.txt\n  rows without a file: \"r\" (line 3)"},
		{"stripped zeros", "001 002", "id,g\n1,a\n2,b", Subjects{}, `error: "1" is not "001"; a spreadsheet strips`},
		{"left out unread", "bad p", "id,g\nbad,x\np,a\nr,x", Subjects{Where: `g != "x"`}, "p:a"},
		{"no row, left out by id", "s-01_fc s-02_bad", "id,g\ns-01,a", Subjects{Where: `g == "a" && id != "s-02"`}, "s-01_fc:a"},
		{"no row, not left out", "p q", "id,g\np,a", Subjects{Where: `g == "a"`}, "error: files without a row: q.txt"},
		{"nobody kept", "p", "id,g\np,a", Subjects{Where: `g == "b"`}, "error: false for all 1 rows"},
		{"text without quotes", "p", "id,g\np,control", Subjects{Where: `g == control`}, `error: put it in quotes: "control"`},
		{"a bad cell", "p q", "id,g,age\np,a,30\nq,b,old", Subjects{Where: `age > 18`}, `error: line 3: subjects.where: "old" is not a number`},
		{"labels as numbers", "p q r", "id,g\np,-1.0\nq,0.0\nr,2", Subjects{Labels: coded}, "p:control q:patient r:2"},
		{"stray spaces", "p q", "id,g\n p ,\"a \"\nq,a", Subjects{}, "p:a q:a"},
		{"letter case", "p q", "id,g\np,Control\nq,control", Subjects{}, `error: line 3: column g has "control", which would be another group than "Control"`},
		{"letter case, labelled", "p q", "id,g\np,HC\nq,hc", Subjects{Labels: map[string]string{"HC": "control"}}, "p:control q:control"},
		{"letter case, meant", "p q", "id,g\np,Aa\nq,AA", Subjects{Labels: map[string]string{"Aa": "het", "AA": "hom"}}, "p:het q:hom"},
		{"no group", "p q", "id,g\np,a\nq,n/a", Subjects{}, "error: line 3: subject q has no g"},
		{"no group, left out", "p q", "id,g\np,a\nq,n/a", Subjects{Where: "g != nil"}, "p:a"},
	} {
		files := tree{"table.csv": c.table}
		for stem := range strings.FieldsSeq(c.files) {
			if files[stem+".txt"] = path3; strings.Contains(stem, "bad") {
				files[stem+".txt"] = broken
			}
		}
		c.keys.Table, c.keys.Group = "table.csv", "g"
		expect(t, c.what, outcome(&Dataset{Files: []string{"*"}, Subjects: &c.keys}, files.write(t)), c.want)
	}
}

// npyStack returns a NumPy file of four two-node graphs.
func npyStack() string {
	header := "{'descr': '|u1', 'fortran_order': False, 'shape': (4, 2, 2), }\n"
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + strings.Repeat("\x00\x01\x01\x00", 4)
}

func TestStacks(t *testing.T) {
	for _, c := range []struct {
		what, files, variable, table, where, want string
	}{
		{"rows in order", "x.g6", "", "id,g\nd,a\nc,a\nb,b\na,b", "", "1:a 2:a 3:b 4:b"},
		{"a filter keeps the places", "x.g6", "", "g,age\na,9\na,30\nb,9\nb,30", "age > 18", "2:a 4:b"},
		{"other subjects in the table", "x.g6", "", "g,site\nz,2\na,1\na,1\nb,1\nb,1", "site == 1", "1:a 2:a 3:b 4:b"},
		{"two stacks", "?.g6", "", "g\na\na\na\na\nb\nb\nb\nb", "", "1:a 2:a 3:a 4:a 5:b 6:b 7:b 8:b"},
		{"too few rows", "x.g6", "", "g\na\na\nb", "", "error: has 3 rows for a stack of 4 graphs"},
		{"a row for each stack", "?.g6", "", "id,g\nx,a\ny,b", "", "error: x.g6 pairs with one row of table.csv but holds 4 graphs; set variable"},
		{"a slice, the whole table", "p.npy", "(2:3,:,:)", "g\na\nb\nc\nd", "", "2:b 3:c"},
		{"a slice, its own table", "p.npy", "(2:3,:,:)", "g\na\nb", "", "2:a 3:b"},
		{"one graph from each stack", "?.npy", "(3,:,:)", "id,g\nq,b\np,a", "", "p:a q:b"},
	} {
		env := tree{"x.g6": stack4, "y.g6": stack4, "p.npy": npyStack(), "q.npy": npyStack(), "table.csv": c.table}.write(t)
		d := Dataset{Files: []string{c.files}, Options: read.Options{Variable: c.variable}, Subjects: &Subjects{Table: "table.csv", Group: "g", Where: c.where}}
		expect(t, c.what, outcome(&d, env), c.want)
	}
}
