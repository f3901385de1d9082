package runner_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/spec"
)

func ExampleRunner_Run() {
	dir, err := os.MkdirTemp("", "runexp")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	s, err := spec.Load("../experiments/quickstart.yaml")
	if err != nil {
		log.Fatal(err)
	}
	r, err := runner.New(s, runner.Options{Out: filepath.Join(dir, "out"), Cache: filepath.Join(dir, "cache.db"), Only: []string{"curves"}})
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		summary, err := r.Run(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(summary.Tally.Cached, "of", summary.Tally.Tasks, "results were cached")
	}
	// Output:
	// 0 of 360 results were cached
	// 360 of 360 results were cached
}
