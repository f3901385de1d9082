package command_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/runexp/runexp/graph"
	"github.com/runexp/runexp/metrics"
	"github.com/runexp/runexp/metrics/command"
	"github.com/runexp/runexp/param"
)

// The test binary is also the child: given "child" and a role, it plays that role.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "child" {
		fmt.Fprintln(os.Stderr, "playing", os.Args[2])
		roles[os.Args[2]]()
		return
	}
	os.Exit(m.Run())
}

var roles = map[string]func(){
	"links": serve(func(line string) {
		var pair struct{ A, B struct{ Edges [][]float64 } }
		if err := json.Unmarshal([]byte(line), &pair); err != nil {
			panic(err)
		}
		fmt.Printf(" %d\r\n\n", len(pair.A.Edges)-len(pair.B.Edges))
	}),
	"record": serve(func(line string) {
		if err := os.WriteFile("request.json", []byte(line), 0o600); err != nil {
			panic(err)
		}
		fmt.Println(0)
	}),
	"pid":     serve(func(string) { fmt.Println(os.Getpid()) }),
	"crash":   serve(func(string) { os.Exit(3) }),
	"quit":    func() {},
	"deaf":    hang,
	"guess":   func() { fmt.Println(1); hang() },
	"mute":    func() { os.Stdout.Close(); hang() },
	"rubbish": serve(func(string) { fmt.Println("distance: 3") }),
	"nan":     serve(func(string) { fmt.Println("nan") }),
	"twice":   serve(func(string) { fmt.Print("1\n2\n") }),
	"flood":   func() { flood(os.Stdout) },
	"shout":   func() { flood(os.Stderr) },
}

func serve(answer func(line string)) func() {
	return func() {
		for in := bufio.NewReader(os.Stdin); ; {
			line, err := in.ReadString('\n')
			if err != nil {
				return
			}
			answer(line)
		}
	}
}

func hang() { time.Sleep(time.Minute) }

func flood(w io.Writer) {
	for chunk := strings.Repeat("x", 1<<16); ; {
		fmt.Fprint(w, chunk)
	}
}

func playing(role string) []string {
	self, _ := os.Executable()
	return []string{self, "child", role}
}

func bound(t testing.TB, m *command.Metric, dir string) *command.Metric {
	t.Helper()
	if err := errors.Join(m.Validate(), m.Bind(dir)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { m.Close() })
	return m
}

func path(nodes int) *graph.Graph {
	var links []graph.Link
	for v := range int32(nodes - 1) {
		links = append(links, graph.Link{U: v, V: v + 1, Weight: 1})
	}
	return new(graph.Builder).Build(nodes, links)
}

func TestRequestMatchesNodesByLabel(t *testing.T) {
	dir := t.TempDir()
	a, _ := path(3).WithLabels([]string{"x", "y", "z"})
	b, _ := new(graph.Builder).Build(3, []graph.Link{{U: 0, V: 1, Weight: 0.5}, {U: 1, V: 2, Weight: 1}}).WithLabels([]string{"z", "x", "y"})
	if _, err := metrics.Distance(bound(t, &command.Metric{Command: playing("record")}, dir), a, b); err != nil {
		t.Fatal(err)
	}
	const want = `{"a":{"nodes":3,"edges":[[0,1],[1,2]]},"b":{"nodes":3,"edges":[[0,1,1],[0,2,0.5]]}}` + "\n"
	if got, err := os.ReadFile(filepath.Join(dir, "request.json")); string(got) != want {
		t.Errorf("the child read %s, %v; want %s", got, err, want)
	}
}

func TestConcurrentCallersGetTheirOwnAnswers(t *testing.T) {
	m := bound(t, &command.Metric{Command: playing("links")}, t.TempDir())
	var callers sync.WaitGroup
	for caller := range 4 {
		callers.Go(func() {
			for _, nodes := range []int{2, 30, 20_000, 7} {
				if got, err := metrics.Distance(m, path(nodes+caller), path(2)); err != nil || got != float64(nodes+caller-2) {
					t.Errorf("got %v, %v; want %d", got, err, nodes+caller-2)
				}
			}
		})
	}
	callers.Wait()
}

func TestOneChildServesOneCaller(t *testing.T) {
	m := bound(t, &command.Metric{Command: playing("pid")}, t.TempDir())
	first, _ := metrics.Distance(m, path(2), path(3))
	if second, err := metrics.Distance(m, path(2), path(3)); err != nil || second != first {
		t.Errorf("processes %v and %v answered, %v", first, second, err)
	}
}

func TestBadChildren(t *testing.T) {
	big := path(50_000) // more than a pipe holds
	for _, c := range []struct {
		role    string
		timeout float64
		want    []string
	}{
		{"crash", 0, []string{"exit status 3", "playing crash"}},
		{"quit", 0, []string{"ended without an answer (exit status 0)", "playing quit"}},
		{"rubbish", 0, []string{`printed "distance: 3", which is not a number`, "playing rubbish"}},
		{"nan", 0, []string{"printed nan, which is not a distance"}},
		{"twice", 0, []string{`an extra line, "2"`}},
		{"flood", 0, []string{"not a number"}},
		{"mute", 0, []string{"closed its stdin or stdout"}},
		{"deaf", 0.2, []string{"gave no answer in 200ms", "flush stdout"}},
		{"shout", 0.2, []string{"gave no answer"}},
		{"guess", 2, []string{"without reading"}},
	} {
		t.Run(c.role, func(t *testing.T) {
			t.Parallel()
			m := bound(t, &command.Metric{Command: playing(c.role), Timeout: c.timeout}, t.TempDir())
			_, err := metrics.Distance(m, big, big)
			for _, want := range c.want {
				if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 3000 {
					t.Errorf("got %.3000v; want %q", err, want)
				}
			}
		})
	}
}

func TestMissingProgram(t *testing.T) {
	m := bound(t, &command.Metric{Command: []string{"python3 metric.py"}}, t.TempDir())
	if _, err := metrics.Distance(m, path(2), path(2)); err == nil || !strings.Contains(err.Error(), "no shell splits it") {
		t.Errorf("got %v", err)
	}
}

func TestValidate(t *testing.T) {
	for key, m := range map[string]*command.Metric{
		"command": {},
		"depends": {Command: []string{"x"}, Depends: []string{""}},
		"timeout": {Command: []string{"x"}, Timeout: -1},
	} {
		if fault, ok := errors.AsType[*param.Error](m.Validate()); !ok || fault.Key != key {
			t.Errorf("got %v; want a fault in %s", fault, key)
		}
	}
	missing := &command.Metric{Command: []string{"x"}, Depends: []string{"gone.py"}}
	if fault, ok := errors.AsType[*param.Error](missing.Bind(t.TempDir())); !ok || fault.Key != "depends" || !strings.Contains(fault.Message, "gone.py") {
		t.Errorf("got %v for a missing file", fault)
	}
}

func TestKeyFollowsContentsNotFolders(t *testing.T) {
	describe := func(edited string, timeout float64) []param.Setting {
		dir := t.TempDir()
		for _, name := range []string{"run", "metric.py", "model.R", "module.py", "helper.py", "calls.log"} {
			if err := os.WriteFile(filepath.Join(dir, name), fmt.Append(nil, name == edited), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		m := bound(t, &command.Metric{Command: []string{"./run", "metric.py", "--file=model.R", "-m", "module", "calls.log", "."}, Depends: []string{"helper.py"}, Timeout: timeout}, dir)
		const sumOfFalse = "fcbcf165908dd18a9e49f7ff27810176db8e9f63b4352213741664245224f8aa"
		if inputs := m.Inputs(); edited == "" && (len(inputs) != 5 || inputs["helper.py"] != sumOfFalse) {
			t.Errorf("the inputs are %v", inputs)
		}
		return m.Describe()
	}
	base := describe("", 0)
	if other := describe("calls.log", 5); !slices.Equal(other, base) {
		t.Errorf("got %v; want %v", other, base)
	}
	for _, name := range []string{"run", "metric.py", "model.R", "module.py", "helper.py"} {
		if slices.Equal(describe(name, 0), base) {
			t.Errorf("editing %s left the key as it was", name)
		}
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	m, g := bound(b, &command.Metric{Command: playing("pid")}, b.TempDir()), path(223)
	ask := func() {
		if _, err := metrics.Distance(m, g, g); err != nil {
			b.Fatal(err)
		}
	}
	for ask(); b.Loop(); {
		ask()
	}
}
