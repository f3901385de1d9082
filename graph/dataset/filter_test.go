package dataset

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/runexp/runexp/param"
)

func TestWhere(t *testing.T) {
	cells := map[string]string{"id": "007", "age": "9.0", "onset": "10", "sex": "Male", "ok": "TRUE", "date": "2020-03-01", "score": "", "Age (y)": "9"}
	for want, sources := range map[string][]string{
		"true": {
			`age == 9`, `age < onset`, `age < "10"`, `1 < age < 10`, `age in [8, 9]`, `age in 9..12`, `onset - age == 1`, `-age == -9`, `age ** 2 % 2 == 1`,
			`id == "007"`, `id == 7`, `id not in ["7", "8"]`, `id startsWith "00" && id endsWith "7"`, `id matches "^0+7$"`, `len(id) == 3`, `int(age / 2) == 4`,
			`lower(sex) == "male"`, `string(sex) != "male"`, `sex contains "al"`, `sex != 1`, `ok`, `ok == true`, `date >= "2020-01-01"`,
			`score == nil`, `score == "n/a"`, `score == ""`, `score != 3`, `(score ?? 5) == 5`, `!(score > 1)`, `$env["Age (y)"] == age`,
			`sex == "Female" or age > 1`, `ok ? age == 9 : false`,
		},
		"false":                               {`id == "7"`, `score > 1`, `score <= 1`, `score + 1 > 0`, `score`, `age == nil`, `0 / 0 == 0`, `false and sex > 1`, `not ok`},
		`error: "Male" is not a number`:       {`sex > 1`, `sex + 1 == 2`},
		`error: dates as 2021-06-30`:          {`date < "01/02/2021"`, `date == "2020/03/01"`, `date > 43000`, `"1.2.2020" < "2.1.2020"`},
		`error: differ only in letter case`:   {`sex == "male"`, `sex in ["female", "male"]`},
		`error: "9.0" is neither true nor fa`: {`age`, `age && ok`},
	} {
		for _, source := range sources {
			f, err := compileFilter(source)
			if err != nil {
				t.Fatalf("%s: %v", source, err)
			}
			kept, err := f.keeps(func(column string) (string, bool) { return cells[column], true })
			got := fmt.Sprint(kept)
			if err != nil {
				got = "error: " + err.Error()
			}
			expect(t, source, got, want)
		}
	}
}

func TestWhereIsRefusedWithItsPlace(t *testing.T) {
	for source, offset := range map[string]int{
		`sex = "f"`:                      5,
		`âge > 1 && now() > 1`:           12,
		`all(1..100000000, # > 0)`:       1,
		`id in other`:                    7,
		`id matches "("`:                 12,
		`a.b == 1`:                       3,
		strings.Repeat("(", MaxWhere+1):  0,
		`len(1..100000000000000000) > 1`: 6,
	} {
		_, err := compileFilter(source)
		if fault, ok := errors.AsType[*param.Error](err); !ok || fault.Offset != offset {
			t.Errorf("%.40s: got %#v, want a fault at %d", source, err, offset)
		}
	}
}

func FuzzWhere(f *testing.F) {
	f.Add(`age in 1..9 && lower(sex) not in ["m", nil] || -age ?? 1`, "3")
	f.Fuzz(func(t *testing.T, source, text string) {
		if filter, err := compileFilter(source); err == nil {
			_, _ = filter.keeps(func(string) (string, bool) { return text, true }) // only a panic or a hang fails
		}
	})
}
