package output_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/runexp/runexp/runner/output"
)

func ExampleStage_Publish() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	stage, err := output.NewStage(dir)
	if err != nil {
		log.Fatal(err)
	}
	defer stage.Remove()
	if err := os.WriteFile(filepath.Join(stage.Dir, "claims.csv"), []byte("claim,status\n"), 0o666); err != nil {
		log.Fatal(err)
	}

	manifest := &output.Manifest{Name: "study"}
	if err := stage.Publish(filepath.Join(dir, "out"), manifest, output.Folders{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(manifest.Files)
	// Output: [claims.csv]
}
