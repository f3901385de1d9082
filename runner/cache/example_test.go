package cache_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/runexp/runexp/runner/cache"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	store, err := cache.Open(filepath.Join(dir, "cache.db"))
	if err != nil {
		log.Fatal(err)
	}
	defer store.Close()

	keys := []cache.Key{{1}, {2}}
	store.Put(keys[1], []float64{0.5, 2})
	if err := store.Get(keys, func(i int, values []float64) { fmt.Println(i, values) }); err != nil {
		log.Fatal(err)
	}
	// Output: 1 [0.5 2]
}
