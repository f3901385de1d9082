package cache

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func mustOpen(t testing.TB, path string) *Cache {
	t.Helper()
	c, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

func keyOf(i int) Key { return Key{byte(i), byte(i >> 8), byte(i >> 16)} }

// fill stores results 0 … count-1, of which result i holds i and NaN.
func fill(t testing.TB, c *Cache, count int) (keys []Key) {
	t.Helper()
	for i := range count {
		keys = append(keys, keyOf(i))
		c.Put(keys[i], []float64{float64(i), math.NaN()})
	}
	if err := c.Flush(); err != nil {
		t.Fatal(err)
	}
	return keys
}

// present returns which of fill's results the cache has, and checks their values.
func present(t testing.TB, c *Cache, keys []Key) (found []int) {
	t.Helper()
	err := c.Get(keys, func(i int, values []float64) {
		if found = append(found, i); len(values) != 2 || values[0] != float64(i) || !math.IsNaN(values[1]) {
			t.Errorf("result %d is %v", i, values)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(found)
	return found
}

func exec(t *testing.T, c *Cache, statement string, args ...any) {
	t.Helper()
	if _, err := c.db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func TestResultsAreSeenBeforeAndAfterTheyAreWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a b#?%41é", "cache.db")
	c := mustOpen(t, path)
	keys := append(fill(t, c, 5000), keyOf(5000), keyOf(5001))
	c.Put(keys[5000], []float64{5000, math.NaN()})
	if got := len(present(t, c, keys)); got != 5001 {
		t.Errorf("%d results before closing", got)
	}
	c.Close()
	if got := len(present(t, mustOpen(t, path), keys)); got != 5001 {
		t.Errorf("%d results after reopening", got)
	}
}

func TestADamagedResultIsMissingAndIsNotMerged(t *testing.T) {
	dir := t.TempDir()
	damaged, whole := mustOpen(t, filepath.Join(dir, "damaged.db")), mustOpen(t, filepath.Join(dir, "whole.db"))
	keys := fill(t, damaged, 4)
	fill(t, whole, 4)
	exec(t, damaged, "UPDATE results SET value = substr(value, 2) WHERE key = ?", keys[0][:])
	exec(t, damaged, "UPDATE results SET value = (SELECT value FROM results WHERE key = ?) WHERE key = ?", keys[3][:], keys[1][:])
	exec(t, damaged, "UPDATE results SET value = 7 WHERE key = ?", keys[2][:])
	if got := present(t, damaged, keys); !slices.Equal(got, []int{3}) {
		t.Errorf("found %v", got)
	}
	if stats, err := damaged.Stats(); err != nil || stats.Results != 1 || stats.Damaged != 3 {
		t.Errorf("%+v, %v", stats, err)
	}
	for _, pair := range [][2]*Cache{{whole, damaged}, {damaged, whole}} {
		if _, err := pair[0].Merge(pair[1].path); err != nil || len(present(t, pair[0], keys)) != 4 {
			t.Errorf("merging into %s: %v", pair[0].path, err)
		}
	}
}

func TestFilesThatCannotBeUsedAreLeftAsTheyAre(t *testing.T) {
	for want, spoil := range map[string]func(*Cache){
		"from a newer release":       func(c *Cache) { exec(t, c, "PRAGMA user_version = 99") },
		"another program's database": func(c *Cache) { exec(t, c, "PRAGMA application_id = 5") },
		"ends within a page": func(c *Cache) {
			if info, err := os.Stat(c.path); err != nil || os.Truncate(c.path, info.Size()-100) != nil {
				t.Fatal("cannot cut the cache short")
			}
		},
		"corrupt and was left as it is": func(c *Cache) {
			if err := os.Truncate(c.path, 20_000); err != nil {
				t.Fatal(err)
			}
		},
	} {
		c := mustOpen(t, filepath.Join(t.TempDir(), "cache.db"))
		keys := fill(t, c, 3000)
		spoil(c)
		c.Close()
		before, _ := os.ReadFile(c.path)
		reopened, err := Open(c.path)
		if err == nil {
			err = reopened.Get(keys, func(int, []float64) {})
			reopened.Close()
		}
		if after, _ := os.ReadFile(c.path); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, after) {
			t.Errorf("got %v, want %q and an unchanged file", err, want)
		}
	}
}

func TestAFullDiskKeepsWhatWasStored(t *testing.T) {
	c := mustOpen(t, filepath.Join(t.TempDir(), "cache.db"))
	keys := fill(t, c, 100)
	exec(t, c, "PRAGMA max_page_count = 1") // no more than it has
	c.Put(keyOf(100), make([]float64, 100_000))
	if err := c.Close(); err == nil || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v", err)
	}
	if got := len(present(t, mustOpen(t, c.path), keys)); got != 100 {
		t.Errorf("%d results are left", got)
	}
}

func BenchmarkGet100000(b *testing.B) {
	c := mustOpen(b, filepath.Join(b.TempDir(), "cache.db"))
	keys := fill(b, c, 100_000)
	for b.Loop() {
		present(b, c, keys)
	}
}
