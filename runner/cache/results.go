package cache

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"
)

// Key identifies a result. Results that are used together should share a prefix, and so share pages.
type Key [32]byte

// batch is what one transaction writes.
type batch struct {
	results     map[Key][]byte
	ingredients []Ingredient
}

// Get calls found with the index and the values of each key that has an intact result, in no set
// order. The values are valid during the call only.
func (c *Cache) Get(keys []Key, found func(index int, values []float64)) error {
	var values []float64
	emit := func(index int, record []byte) {
		if intact(keys[index][:], record) {
			values = decode(values[:0], record)
			found(index, values)
		}
	}
	var stored []int
	c.mu.Lock()
	for i, key := range keys {
		if record, ok := c.pending.results[key]; ok {
			emit(i, record)
		} else if record, ok := c.writing.results[key]; ok {
			emit(i, record)
		} else {
			stored = append(stored, i)
		}
	}
	c.mu.Unlock()

	// All of a query's keys travel in one blob, which costs far less than binding each.
	const query = `WITH RECURSIVE wanted(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM wanted WHERE i + 1 < ?2)
		SELECT i, value FROM wanted CROSS JOIN results WHERE key = substr(?1, 1 + 32 * i, 32)`
	for chunk := range slices.Chunk(stored, 2048) {
		packed := make([]byte, 0, len(chunk)*len(Key{}))
		for _, index := range chunk {
			packed = append(packed, keys[index][:]...)
		}
		var i int
		var record sql.RawBytes
		err := c.each(func(rows *sql.Rows) error {
			err := rows.Scan(&i, &record)
			if err == nil {
				emit(chunk[i], record)
			}
			return c.explain(err)
		}, query, packed, len(chunk))
		if err != nil {
			return err
		}
	}
	return nil
}

// Put stores a result. Get sees it at once, and the file has it after the next Flush.
func (c *Cache) Put(key Key, values []float64) {
	record := make([]byte, 0, 8*len(values)+crc32.Size)
	for _, value := range values {
		record = binary.LittleEndian.AppendUint64(record, math.Float64bits(value))
	}
	c.put(key, binary.LittleEndian.AppendUint32(record, checksum(key[:], record)))
}

func (c *Cache) put(key Key, record []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending.results == nil {
		c.pending.results = map[Key][]byte{}
	}
	c.pending.results[key] = record
}

// Flush writes what has been put, in one transaction. After a failure it keeps returning that error.
func (c *Cache) Flush() error {
	c.flushing.Lock()
	defer c.flushing.Unlock()
	c.mu.Lock()
	due := c.pending
	c.writing, c.pending = due, batch{}
	c.mu.Unlock()
	if c.failed == nil && len(due.results)+len(due.ingredients) > 0 {
		c.failed = c.explain(c.transaction(due.write))
	}
	c.mu.Lock()
	c.writing = batch{}
	c.mu.Unlock()
	return c.failed
}

func (b batch) write(tx *sql.Tx) error {
	var results, ingredients []any
	for _, key := range slices.SortedFunc(maps.Keys(b.results), func(a, b Key) int { return bytes.Compare(a[:], b[:]) }) {
		results = append(results, key[:], b.results[key])
	}
	for _, ingredient := range b.ingredients {
		ingredients = append(ingredients, ingredient.Name, ingredient.Hash[:], ingredient.Text)
	}
	if err := insert(tx, "results (key, value)", 2, results); err != nil {
		return err
	}
	return insert(tx, "ingredients (name, hash, text)", 3, ingredients)
}

// insert writes cells, width to a row, with many rows to a statement.
func insert(tx *sql.Tx, table string, width int, cells []any) error {
	row := ",(?" + strings.Repeat(",?", width-1) + ")"
	for chunk := range slices.Chunk(cells, 64*width) {
		if _, err := tx.Exec("INSERT OR REPLACE INTO "+table+" VALUES "+strings.Repeat(row, len(chunk)/width)[1:], chunk...); err != nil {
			return err
		}
	}
	return nil
}

func checksum(key, payload []byte) uint32 {
	table := crc32.MakeTable(crc32.Castagnoli)
	return crc32.Update(crc32.Checksum(key, table), table, payload)
}

func intact(key, record []byte) bool {
	end := len(record) - crc32.Size
	return len(key) == len(Key{}) && end >= 0 && end%8 == 0 && binary.LittleEndian.Uint32(record[end:]) == checksum(key, record[:end])
}

func decode(values []float64, record []byte) []float64 {
	for ; len(record) >= 8; record = record[8:] {
		values = append(values, math.Float64frombits(binary.LittleEndian.Uint64(record)))
	}
	return values
}
