package slurm_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/runexp/runexp/runner/slurm"
)

// This needs a cluster, so the tests only compile it.
func ExampleArray() {
	ctx, array := context.Background(), slurm.Array{Name: "greetings", Dir: "/scratch/greetings"}
	if _, err := array.Submit(ctx, []int{1, 2, 3}, []string{"--time=5"}, []string{"echo", "task"}); err != nil {
		log.Fatal(err)
	}
	for state := (slurm.State{Waiting: 3}); state.Active(); time.Sleep(10 * time.Second) {
		var err error
		if state, err = array.State(ctx); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("the first task's output is in", slurm.LogName(1))
}
