package compiler_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sources tells the text and the imports of each file of the compiler, but for tests and development tools.
func sources(t *testing.T, tell func(pkg, text string, imports []string)) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "testdata" || entry.Name() == "bench" || entry.Name() == "release" {
			return filepath.SkipDir
		}
		if filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, _ := os.ReadFile(path)
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		var imports []string
		for _, spec := range file.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			imports = append(imports, name)
		}
		tell(packageOf(filepath.ToSlash(filepath.Dir(path))), string(text), imports)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// TestImportsRunOneWay holds the table of packages in docs/architecture.md.
func TestImportsRunOneWay(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	allowed := map[string][]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\|.*\\|(.*)\\|$").FindAllStringSubmatch(string(page), -1) {
		allowed[row[1]] = append(strings.Fields(strings.ReplaceAll(row[2], ",", " ")), row[1], "source", "diag", "ident", "slice", "jsontext")
	}
	sources(t, func(pkg, _ string, imports []string) {
		if pkg == "." || pkg == "cli" {
			return
		}
		if allowed[pkg] == nil {
			t.Errorf("%s is not in the table", pkg)
		}
		for _, name := range imports {
			inner, isInternal := strings.CutPrefix(name, module+"compiler/internal/")
			if isInternal && !slices.Contains(allowed[pkg], packageOf("internal/"+inner)) || strings.Contains(name, "gofpdf") && pkg != "pdf" {
				t.Errorf("%s imports %s", pkg, name)
			}
		}
	})
}

func TestOnlyTheCommandWritesToDisk(t *testing.T) {
	writes := regexp.MustCompile(`\bos\.(WriteFile|Create|OpenFile|Mkdir|Remove|Rename)`)
	sources(t, func(pkg, text string, _ []string) {
		if call := writes.FindString(text); call != "" && pkg != "cli" {
			t.Errorf("%s calls %s", pkg, call)
		}
	})
}

func packageOf(dir string) string {
	parts := strings.Split(dir, "/")
	if parts[0] != "internal" {
		return parts[0]
	}
	return parts[min(2, len(parts)-1)]
}
