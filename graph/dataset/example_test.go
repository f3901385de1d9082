package dataset_test

import (
	"context"
	"fmt"
	"log"

	"github.com/runexp/runexp/graph/dataset"
)

func Example() {
	d := dataset.Dataset{
		Files:    []string{"sub-*.txt"},
		Subjects: &dataset.Subjects{Table: "participants.tsv", Group: "group", Where: "age >= 18"},
	}
	cohort, err := d.Load(context.Background(), dataset.Env{Dir: "testdata"})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range cohort.Members {
		fmt.Println(m.ID, m.Group, m.Graph.Links())
	}
	// Output:
	// sub-01_dti control 2
	// sub-02_dti patient 3
}
