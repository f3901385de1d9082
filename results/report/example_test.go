package report_test

import (
	"log"
	"os"

	"github.com/runexp/runexp/results"
	"github.com/runexp/runexp/results/report"
	"github.com/runexp/runexp/spec"
)

func ExampleHeadlines() {
	run := report.Input{
		Spec: &spec.Spec{Name: "pilot"},
		Outcome: &results.Outcome{Claims: []results.Verdict{
			{Text: "Patients differ from controls", Status: results.Fails, Found: []results.Finding{{Value: "0.2114"}}},
			{Text: "So do their siblings", Status: results.NotChecked, Reason: "it has no check"},
		}},
	}
	if err := report.Headlines(os.Stdout, run); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Claims: 0 held, 1 failed, 1 not checked
	//   Status       Claim                                   Found
	//   fails        Patients differ from controls           0.2114
	//   not checked  So do their siblings (it has no check)
}
