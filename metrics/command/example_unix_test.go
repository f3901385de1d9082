//go:build unix

package command_test

import (
	"fmt"
	"log"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/command"
)

func Example() {
	// The program answers each line with 1 if its two graphs are written differently, or else 0.
	const script = `while read -r line; do
		a=${line#*:}; a=${a%,\"b\"*}; b=${line#*\"b\":}
		if [ "$a}" = "$b" ]; then echo 0; else echo 1; fi
	done`
	differ := &command.Metric{Command: []string{"sh", "-c", script}}
	if err := differ.Bind("."); err != nil {
		log.Fatal(err)
	}
	defer differ.Close()

	one, _ := graph.New(3, []graph.Link{{U: 0, V: 1, Weight: 1}})
	other, _ := graph.New(3, []graph.Link{{U: 1, V: 2, Weight: 1}})
	fmt.Println(metrics.Distance(differ, one, one))
	fmt.Println(metrics.Distance(differ, one, other))
	// Output:
	// 0 <nil>
	// 1 <nil>
}
