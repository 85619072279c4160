package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tablec/tablec/compiler/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tablec": func() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr)) }})
}

func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROJECT", root)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "edit": edit, "await": await},
	})
}

// exits STATUS ARGS... runs tablec, and expects that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := "0"
	if err := ts.Exec("tablec", args[1:]...); err != nil {
		status = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if status != args[0] {
		ts.Fatalf("exit status %s, want %s", status, args[0])
	}
}

// edit FILE OLD NEW replaces text that must be there, and saves by renaming, as many editors do.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	path := ts.MkAbs(args[0])
	ts.Check(os.WriteFile(path+"~", []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
	ts.Check(os.Rename(path+"~", path))
}

// await FILE TEXT waits until a file has some text.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 1200 {
		if text, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(text), args[1]) {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	ts.Fatalf("%s never came to have %s", args[0], strconv.Quote(args[1]))
}

// result is what a run printed, and its exit status.
type result struct {
	stdout, stderr string
	status         int
}

func (r result) String() string { return fmt.Sprintf("exit %d\n%s%s", r.status, r.stdout, r.stderr) }

func run(args ...string) result {
	var stdout, stderr strings.Builder
	status := cli.Run(args, &stdout, &stderr)
	return result{stdout.String(), stderr.String(), status}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
