package read_test

import (
	"fmt"
	"log"

	"github.com/runexp/runexp/graph/read"
)

func ExampleFile() {
	contents, err := read.File("testdata/stacks.mat", read.Options{Variable: "coh(:,:,2,2:3)"})
	if err != nil {
		log.Fatal(err)
	}
	for i, g := range contents.Graphs {
		fmt.Println("subject", contents.Places[i], "has", g.Links(), "links")
	}
	// Output:
	// subject 2 has 7 links
	// subject 3 has 7 links
}

func ExampleInspect() {
	report, err := read.Inspect("testdata/two.npz", read.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, reading := range report.Readings {
		fmt.Println(reading.How, reading.Needs)
	}
	// Output:
	// a 6×6 float64 array [variable: band.1]
	// a 6×6 float64 array [variable: band.2]
}
