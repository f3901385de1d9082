// Package cache keeps computed results in a SQLite file, by key.
//
// It uses a rollback journal, not a write-ahead log, which needs shared memory and is unsafe on the
// network file systems of clusters. The locks are the operating system's, so a killed run leaves none.
package cache

import (
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	_ "github.com/mattn/go-sqlite3"

	"github.com/runexp/runexp/internal/disk"
)

// The file format. A new version needs a migration from each earlier one, and a file in testdata.
const (
	applicationID = 0x52756e58 // "RunX"
	formatVersion = 1
)

const smallestPage = 512 // bytes; every SQLite page is a multiple

//go:embed schema.sql
var schema string

// Cache is an open cache. It is safe for concurrent use, and processes on one host can share a file.
type Cache struct {
	path string
	db   *sql.DB // nil for a cache that does not exist, which reads as empty

	mu       sync.Mutex
	pending  batch // put, but not yet being written
	writing  batch // being written
	failed   error // the first write that failed
	flushing sync.Mutex
}

// Open opens the cache at path for reading and writing, and creates it if need be.
func Open(path string) (*Cache, error) {
	if err := createFolder(filepath.Dir(path)); err != nil {
		return nil, fmt.Errorf("cannot create the cache's folder: %w; choose another place with --cache", err)
	}
	return open(path, true)
}

// OpenExisting opens the cache at path without creating anything. A missing cache reads as empty.
func OpenExisting(path string) (*Cache, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return &Cache{path: path}, nil
	}
	return open(path, false)
}

// createFolder also keeps the default folder out of git, since users commit the folder above it.
func createFolder(dir string) error {
	_, err := os.Stat(dir)
	if err == nil {
		return nil
	}
	if err = os.MkdirAll(dir, 0o777); err != nil || filepath.Base(dir) != ".runexp" {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o666)
}

func open(path string, create bool) (*Cache, error) {
	absolute, err := disk.Abs(path)
	if err != nil {
		return nil, err
	}
	// Even a reader opens for writing where it may, to roll back the journal of a killed run.
	mode := map[bool]string{true: "rwc", false: "rw"}[create]
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=" + mode + "&_txlock=immediate&_busy_timeout=120000&_synchronous=FULL"}
	c := &Cache{path: path}
	if c.db, err = sql.Open("sqlite3", dsn.String()); err != nil {
		return nil, c.explain(err)
	}
	c.db.SetMaxOpenConns(1)
	blank, err := c.checkFormat(c.db)
	if info, failed := os.Stat(path); err == nil && failed == nil && info.Size()%smallestPage != 0 {
		err = errors.New("the file is malformed: it ends within a page") // which SQLite would fill with zeros
	}
	if err == nil && blank && create {
		err = c.transaction(c.createTables)
	}
	if err != nil {
		c.db.Close()
		return nil, c.explain(err)
	}
	if blank && !create {
		return &Cache{path: path}, c.db.Close()
	}
	return c, nil
}

// checkFormat refuses a file that this release must not touch, and reports whether it is still blank.
func (c *Cache) checkFormat(db interface{ QueryRow(string, ...any) *sql.Row }) (blank bool, err error) {
	var id, version, tables int
	err = db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	switch {
	case err != nil:
		return false, err
	case version > formatVersion && (id == applicationID || id == 0 && tables == 0):
		return false, fmt.Errorf("it is from a newer release (format %d, and this one reads up to %d); upgrade runexp, or choose another file with --cache", version, formatVersion)
	case id != applicationID && tables > 0:
		return false, errors.New("it is another program's database; choose another file with --cache")
	}
	return tables == 0, nil
}

func (c *Cache) createTables(tx *sql.Tx) error {
	blank, err := c.checkFormat(tx) // another run may have come first
	if blank {
		_, err = tx.Exec(fmt.Sprintf("%s; PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, formatVersion))
	}
	return err
}

func (c *Cache) transaction(work func(*sql.Tx) error) error {
	tx, err := c.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// each calls visit with every row of a query.
func (c *Cache) each(visit func(*sql.Rows) error, query string, args ...any) error {
	if c.db == nil {
		return nil
	}
	rows, err := c.db.Query(query, args...)
	if err != nil {
		return c.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return c.explain(rows.Err())
}

// Close writes what is pending and closes the file.
func (c *Cache) Close() error {
	if c.db == nil {
		return nil
	}
	err := c.Flush()
	c.db.Close()
	return err
}

// cures pairs SQLite's messages with what a user can do about them. The first match counts.
var cures = [][2]string{
	{"unable to open", "check that it is a file in a writable folder, or choose another with --cache"},
	{"malformed", "it is corrupt and was left as it is; move or delete it, and the results will be recomputed"},
	{"not a database", "it is corrupt or not a runexp cache, and was left as it is; move or delete it, or choose another file with --cache"},
	{"no such", "it is corrupt and was left as it is; move or delete it, and the results will be recomputed"},
	{"disk is full", "free some space and run again; the results stored so far are kept"},
	{"readonly", "make it and its folder writable, or choose another file with --cache"},
	{"locked", "another program has held it for two minutes; stop that program, or choose another file with --cache"},
	{"I/O error", "check that its disk has space and allows file locks, or choose another place with --cache"},
}

func (c *Cache) explain(err error) error {
	if err == nil {
		return nil
	}
	for _, cure := range cures {
		if strings.Contains(err.Error(), cure[0]) {
			return fmt.Errorf("cache %s: %w; %s", c.path, err, cure[1])
		}
	}
	return fmt.Errorf("cache %s: %w", c.path, err)
}
