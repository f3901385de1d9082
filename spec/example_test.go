package spec_test

import (
	"fmt"
	"log"

	"github.com/runexp/runexp/spec"
)

func ExampleLoad() {
	s, err := spec.Load("../experiments/quickstart.yaml", "nodes=100")
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range s.Points[0].Analyses {
		fmt.Println(a.Name, a.Type, a.Groups, a.Metrics)
	}
	// Output:
	// curves profile [small_world random] [euclidean schieber diffusion]
	// groups discriminability [small_world random] [euclidean schieber diffusion]
	// cost runtime [small_world random] [euclidean schieber diffusion]
}
