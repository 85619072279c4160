package compiler_test

import (
	"go/ast"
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

// mayImport gives the packages, or whole stages, that each package may import. All may import base and model.
// A package's subfolders share its entry.
var mayImport = map[string]string{
	"model": "",

	"read/tree":     "",
	"read/syntax":   "",
	"read/toml":     "read/tree",
	"read/decl":     "read/tree read/syntax",
	"read/load":     "read/toml read/tree read/decl read/syntax sheet/inline",
	"read/importer": "read/toml read/tree read/syntax read/check read/chapters sheet/inline sheet/doc",
	"read/chapters": "read/tree read/importer/grid",
	"read/check":    "read/load read/decl read/tree read/syntax run",
	"read/open":     "read",

	"run/eval":    "",
	"run/bounds":  "",
	"run/chain":   "",
	"run/odds":    "run/chain",
	"run/failure": "run/eval run/odds",
	"run/prove":   "run",

	"sheet/doc":      "",
	"sheet/inline":   "sheet/doc",
	"sheet/present":  "sheet/inline sheet/doc run/odds",
	"sheet/markdown": "sheet/doc",
	"sheet/html":     "sheet/doc",
	"sheet/terminal": "sheet/doc",
	"sheet/fonts":    "",
	"sheet/frame":    "sheet/fonts",
	"sheet/layout":   "sheet/doc sheet/fonts sheet/frame",
	"sheet/pdf":      "sheet/frame sheet/fonts",

	"emit/golang":  "run/bounds run/odds",
	"emit/export":  "run/odds run/chain sheet/present sheet/inline sheet/doc",
	"emit/js":      "",
	"emit/page":    "emit/js sheet/html sheet/present sheet/inline sheet/doc",
	"emit/formats": "emit sheet read/syntax",

	"command/play":    "read/check run emit/export sheet/present sheet/terminal",
	"command/diff":    "run emit/export sheet/present sheet/markdown sheet/terminal",
	"command/report":  "sheet/terminal",
	"command/edit":    "read/toml",
	"command/studio":  "read run sheet emit command",
	"command/explain": "",
	"command/starter": "read/syntax read/toml",
}

// sourceFile is a Go file of the compiler.
type sourceFile struct {
	folder string // from compiler/internal, or "cli" or "."
	text   string
	tree   *ast.File
	places *token.FileSet
}

// sourceFiles returns the files that go into the program: no tests, and no development tools.
func sourceFiles(t *testing.T) (files []sourceFile) {
	places := token.NewFileSet()
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || entry.Name() == "dev":
			return filepath.SkipDir
		case filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		text, _ := os.ReadFile(path)
		tree, err := parser.ParseFile(places, path, text, parser.SkipObjectResolution)
		files = append(files, sourceFile{strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), "internal/"), string(text), tree, places})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func isUnder(folder string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(folder+"/", parent+"/") })
}

// allowedFor returns the folders that a package may import, or nil if it is not listed.
func allowedFor(folder string) []string {
	if isUnder(folder, "base") {
		return []string{"base"}
	}
	for listed, others := range mayImport {
		if isUnder(folder, listed) {
			return append(strings.Fields(others), listed, "base", "model")
		}
	}
	return nil
}

func TestImportsRunOneWay(t *testing.T) {
	for _, file := range sourceFiles(t) {
		if isUnder(file.folder, ".", "cli") {
			continue
		}
		allowed := allowedFor(file.folder)
		if allowed == nil {
			t.Errorf("%s is not in mayImport", file.folder)
			continue
		}
		for _, spec := range file.tree.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			folder, isInternal := strings.CutPrefix(name, module+"compiler/internal/")
			if isInternal && !isUnder(folder, allowed...) || strings.Contains(name, "gofpdf") && file.folder != "sheet/pdf" {
				t.Errorf("%s imports %s", file.places.Position(spec.Pos()), name)
			}
		}
	}
}

func TestOnlyTheCommandWritesToDisk(t *testing.T) {
	writes := regexp.MustCompile(`\bos\.(WriteFile|Create|OpenFile|Mkdir|Remove|Rename)`)
	for _, file := range sourceFiles(t) {
		if call := writes.FindString(file.text); call != "" && !isUnder(file.folder, "cli") {
			t.Errorf("%s calls %s", file.folder, call)
		}
	}
}

func TestOnlyPackageFilesReadsTheDisk(t *testing.T) {
	reads := regexp.MustCompile(`\b(os\.(Open|Read|Stat|Lstat|DirFS)|filepath\.(Walk|Glob|EvalSymlinks))`)
	for _, file := range sourceFiles(t) {
		if call := reads.FindString(file.text); call != "" && !isUnder(file.folder, "cli", "base/files") {
			t.Errorf("%s calls %s, which --root would not confine", file.folder, call)
		}
	}
}

// In "if a = b; c > 0" a reader sees only the test, so a header may set only what its test goes on to read.
func TestNoIfHeaderHidesAStatement(t *testing.T) {
	for _, file := range sourceFiles(t) {
		for node := range ast.Preorder(file.tree) {
			if header, ok := node.(*ast.IfStmt); ok && header.Init != nil && !testsWhatItSets(header) {
				t.Errorf("%s: put this statement on a line of its own", file.places.Position(header.Pos()))
			}
		}
	}
}

func testsWhatItSets(header *ast.IfStmt) bool {
	assignment, ok := header.Init.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.ASSIGN {
		return ok && assignment.Tok == token.DEFINE
	}
	for node := range ast.Preorder(header.Cond) {
		read, isName := node.(*ast.Ident)
		if isName && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
			set, isName := target.(*ast.Ident)
			return isName && set.Name == read.Name
		}) {
			return true
		}
	}
	return false
}
