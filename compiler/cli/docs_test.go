package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fence      = regexp.MustCompile("(?ms)^```(toml \\S+|console)\n(.*?)^```")
	shellWords = regexp.MustCompile(`"([^"]*)"|(\S+)`)
)

// TestDocs follows each page in an empty folder. A block marked "toml NAME" is added to that file, or replaces it if it
// starts with [rulebook]. In a "console" block, each command must print the lines below it, where … stands for anything.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	commands := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
				if name, isFile := strings.CutPrefix(block[1], "toml "); isFile {
					before, _ := os.ReadFile(name)
					if strings.HasPrefix(block[2], "[rulebook]") {
						before = nil
					}
					write(t, name, string(before)+"\n"[:min(len(before), 1)]+block[2])
					continue
				}
				for _, exchange := range strings.Split("\n"+block[2], "\n$ ")[1:] {
					replay(t, exchange)
					commands++
				}
			}
		})
	}
	if commands < 20 {
		t.Errorf("only %d commands were found", commands)
	}
}

func replay(t *testing.T, exchange string) {
	command, shown, _ := strings.Cut(exchange, "\n")
	var args []string
	for _, word := range shellWords.FindAllStringSubmatch(command, -1) {
		args = append(args, word[1]+word[2])
	}
	if args[0] == "cd" {
		t.Chdir(args[1])
		return
	}
	r := run(args[1:]...)
	printed := strings.TrimSpace(filepath.ToSlash(r.stdout + r.stderr))
	pattern := "^(?s)" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*") + "$"
	if !regexp.MustCompile(pattern).MatchString(printed) || (r.status != 0) != strings.Contains(shown, "error") {
		t.Errorf("$ %s\n%v\nthe page shows:\n%s", command, r, shown)
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		text, _ := os.ReadFile(page)
		text = regexp.MustCompile("(?ms)^```.*?^```$").ReplaceAll(text, nil) // a link in an example leads into that example
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+\.\w+)[#)]`).FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
