package cache

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
)

// Stats describes a cache's contents.
type Stats struct {
	Path      string `json:"path"`
	Format    int    `json:"format"`
	Bytes     int64  `json:"bytes"`
	Results   int    `json:"results"`
	Distances int    `json:"distances"`
	Damaged   int    `json:"damaged"` // results that fail their checksum, and will be recomputed
}

// Stats reads the whole cache.
func (c *Cache) Stats() (Stats, error) {
	stats := Stats{Path: c.path, Format: formatVersion}
	if info, err := os.Stat(c.path); err == nil {
		stats.Bytes = info.Size()
	}
	err := c.eachResult(func(key, record []byte) error {
		if intact(key, record) {
			stats.Results++
			stats.Distances += len(record) / 8
		} else {
			stats.Damaged++
		}
		return nil
	})
	return stats, err
}

// Merge copies the intact results of the cache at path into c, and returns how many there were.
// The last of them reach the file with the next Flush.
func (c *Cache) Merge(path string) (merged int, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, fmt.Errorf("cannot merge: %w", err)
	}
	if own, err := os.Stat(c.path); err == nil && os.SameFile(own, info) {
		return 0, nil
	}
	other, err := OpenExisting(path)
	if err != nil {
		return 0, err
	}
	defer other.Close()
	err = other.eachResult(func(key, record []byte) error {
		if !intact(key, record) {
			return nil
		}
		c.put(Key(key), bytes.Clone(record))
		if merged++; merged%50_000 == 0 {
			return c.Flush()
		}
		return nil
	})
	if err != nil {
		return merged, err
	}
	return merged, other.eachIngredient(c.Remember, "ORDER BY rowid")
}

// Reached is what some experiments can use of a cache.
type Reached struct {
	Results     map[Key]bool
	Ingredients map[[32]byte]bool
}

// Collect removes what is not reached, and damaged results, and shrinks the file. A dry run only counts.
func (c *Cache) Collect(reached Reached, dryRun bool) (kept, removed int, err error) {
	var keys, hashes [][]byte
	err = c.eachResult(func(key, record []byte) error {
		if intact(key, record) && reached.Results[Key(key)] {
			kept++
		} else {
			keys = append(keys, bytes.Clone(key))
		}
		return nil
	})
	if err == nil {
		err = c.eachIngredient(func(ingredient Ingredient) {
			if !reached.Ingredients[ingredient.Hash] {
				hashes = append(hashes, ingredient.Hash[:])
			}
		}, "")
	}
	if err != nil || dryRun || len(keys)+len(hashes) == 0 {
		return kept, len(keys), err
	}
	err = c.transaction(func(tx *sql.Tx) error {
		for statement, values := range map[string][][]byte{"DELETE FROM results WHERE key = ?": keys, "DELETE FROM ingredients WHERE hash = ?": hashes} {
			for _, value := range values {
				if _, err := tx.Exec(statement, value); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil {
		_, err = c.db.Exec("VACUUM")
	}
	return kept, len(keys), c.explain(err)
}

func (c *Cache) eachResult(visit func(key, record []byte) error) error {
	var key, record sql.RawBytes
	return c.each(func(rows *sql.Rows) error {
		if err := rows.Scan(&key, &record); err != nil {
			return c.explain(err)
		}
		return visit(key, record)
	}, "SELECT key, value FROM results")
}
