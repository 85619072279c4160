package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/tablec/tablec/compiler/internal/command/explain"
)

func TestEveryCodeHasAPage(t *testing.T) {
	source, err := os.ReadFile("../internal/base/diag/codes.go")
	if err != nil {
		t.Fatal(err)
	}
	codes := regexp.MustCompile(`Code = "(.*)"`).FindAllStringSubmatch(string(source), -1)
	if len(codes) != len(explain.Pages()) {
		t.Errorf("%d codes have %d pages", len(codes), len(explain.Pages()))
	}
	for _, code := range codes {
		if r := run("explain", code[1]); r.status != 0 || !strings.Contains(r.stdout, "Repaired") {
			t.Errorf("explain %s: %v", code[1], r)
		}
	}
}

func TestPagesShowAFaultAndItsRepair(t *testing.T) {
	findings := regexp.MustCompile(`(?m)^\S+: (?:error|warning): .* \[([a-z-]+)\]$`)
	for _, page := range explain.Pages() {
		t.Run(string(page.Code), func(t *testing.T) {
			t.Chdir(t.TempDir())
			command, broken := strings.Fields(page.Command)[1:], page.Broken
			if page.ANSI {
				broken, _ = charmap.Windows1252.NewEncoder().String(broken)
			}
			write(t, page.File, broken)
			if r := run(command...); !strings.Contains(r.String(), "["+string(page.Code)+"]\n") {
				t.Errorf("the broken example gives %v", r)
			}
			if page.Remedy != "" {
				run(strings.Fields(page.Remedy)[1:]...)
			} else {
				write(t, page.File, page.Repaired)
			}
			if r := run(command...); r.status != 0 || findings.MatchString(r.String()) {
				t.Errorf("the repaired example gives %v", r)
			}
		})
	}
}

func TestEveryCommandHasAnExampleInItsHelp(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(run("--help").stdout, -1)
	if len(commands) < 13 {
		t.Fatalf("found only %v", commands)
	}
	for _, command := range commands {
		if help := run(command[1], "--help").stdout; command[1] != "help" && !regexp.MustCompile(`Examples:\n.*tablec `+command[1]).MatchString(help) {
			t.Errorf("the help of %s has no example", command[1])
		}
	}
}
