package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"runexp": main})
}

// TestScripts runs testdata/script. Beside testscript's own commands, a script can use:
//
//	exits CODE PROGRAM ARGS...   run a program, which must exit with CODE
//	sametables DIR DIR           the folders' CSV files, timings aside, have the same bytes
//	replace FILE OLD NEW         edit a file, keeping its time
//
// $REPO is the repository. [data] holds where RUNEXP_TEST_DATA names the real data, as $DATA.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			repository, err := filepath.Abs(filepath.Join("..", ".."))
			env.Setenv("REPO", repository)
			env.Setenv("DATA", os.Getenv("RUNEXP_TEST_DATA"))
			return err
		},
		Condition: func(name string) (bool, error) {
			holds, known := map[string]bool{"data": os.Getenv("RUNEXP_TEST_DATA") != "", "root": os.Geteuid() == 0}[name]
			if !known {
				return false, errors.New("unknown condition " + name)
			}
			return holds, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "sametables": sameTables, "replace": replace},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func sameTables(ts *testscript.TestScript, negated bool, args []string) {
	if err := compareTables(ts.MkAbs(args[0]), ts.MkAbs(args[1])); (err != nil) != negated {
		ts.Fatalf("tables compared with the result: %v", err)
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	file, text := ts.MkAbs(args[0]), ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not contain %q", args[0], args[1])
	}
	info, err := os.Stat(file)
	ts.Check(err)
	ts.Check(os.WriteFile(file, []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
	ts.Check(os.Chtimes(file, info.ModTime(), info.ModTime()))
}

// readTables returns the reproducible tables below dir, by path.
func readTables(dir string) map[string][]byte {
	tables, files := map[string][]byte{}, os.DirFS(dir)
	fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".csv" && !slices.Contains([]string{"runtime.csv", "samples.csv"}, path.Base(name)) {
			tables[name], _ = fs.ReadFile(files, name)
		}
		return nil
	})
	return tables
}

func compareTables(dirA, dirB string) error {
	a, b := readTables(dirA), readTables(dirB)
	if len(a) == 0 || len(a) != len(b) {
		return errors.New("the folders hold " + strconv.Itoa(len(a)) + " and " + strconv.Itoa(len(b)) + " tables")
	}
	for name := range a {
		if !bytes.Equal(a[name], b[name]) {
			return errors.New(name + " differs")
		}
	}
	return nil
}
