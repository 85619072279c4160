package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestUnderAMemoryCap(t *testing.T) {
	folder := t.TempDir()
	program := filepath.Join(folder, "tablec")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	capped := func(args ...string) *exec.Cmd {
		command := exec.Command("sh", append([]string{"-c", `ulimit -v 2000000 && exec "$@"`, "sh", program}, args...)...)
		// Each thread takes address space, so the room that is left would depend on the machine.
		command.Dir, command.Env = folder, append(os.Environ(), "GOMAXPROCS=2", "MALLOC_ARENA_MAX=1")
		return command
	}
	var huge strings.Builder
	huge.WriteString("[table.t]\nkey = 'Name'\ncolumns = ['A']\nrows = [\n")
	for row := range 2_400_000 {
		fmt.Fprintf(&huge, "['n%d', 7],\n", row)
	}
	if err := os.WriteFile(filepath.Join(folder, "huge.toml"), []byte(huge.String()+"]\n"), 0o666); err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct {
		args, stdout, stderr string
		status               int
	}{
		{"roll 2d6+1 --dice 3,4", "8", "", 0},
		{"check nowhere.toml", "", "nowhere.toml", 2},
		{"check huge.toml", "", "more memory than the 2.0 GB that it is allowed [limit]", 1},
	} {
		var stdout, stderr strings.Builder
		command := capped(strings.Fields(c.args)...)
		command.Stdout, command.Stderr = &stdout, &stderr
		command.Run()
		if status := command.ProcessState.ExitCode(); status != c.status || !strings.Contains(stdout.String(), c.stdout) ||
			!strings.Contains(stderr.String(), c.stderr) || strings.Contains(stderr.String(), "goroutine") {
			t.Errorf("%s: exit status %d\n%s\n%.500s", c.args, status, &stdout, &stderr)
		}
	}

	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		command := capped("roll", "d6", "--times", "1000000")
		output, input, err := os.Pipe()
		if command.Stdout, command.Stderr = input, input; err != nil || command.Start() != nil {
			t.Fatal("the program did not start")
		}
		input.Close()
		lines := bufio.NewReader(output)
		lines.ReadString('\n')
		command.Process.Signal(signal)
		command.Wait()
		// The output ends only when the child has gone too.
		if rest, _ := io.ReadAll(lines); strings.Count(string(rest), "\n") >= 999_999 || strings.Contains(string(rest), "goroutine") {
			t.Errorf("%v did not end the rolls quietly", signal)
		}
		output.Close()
	}
}
