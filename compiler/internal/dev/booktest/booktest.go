// Package booktest compiles rulebooks for the tests of other packages.
package booktest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Try compiles a rulebook of one file, test.toml. The book is nil if there are errors.
func Try(toml string) (*model.Book, *diag.List) {
	diags := &diag.List{}
	return check.Stack(load.Text(files.Disk{}, "test.toml", []byte(toml), diags), diags), diags
}

// TryFiles compiles the rulebook at a path, among texts that stand in for files.
func TryFiles(path string, texts map[string]string) (*model.Book, *diag.List) {
	diags, unsaved := &diag.List{}, map[string][]byte{}
	for name, text := range texts {
		unsaved[name] = []byte(text)
	}
	stack, err := load.Open(files.Overlay(files.Disk{}, unsaved), path, diags)
	if err != nil {
		diags.Errorf(diag.BadFile, nil, "%v", err)
		return nil, diags
	}
	return check.Stack(stack, diags), diags
}

// Compile compiles a rulebook of one file, and fails the test on any error.
func Compile(t testing.TB, toml string) *model.Book {
	t.Helper()
	book, diags := Try(toml)
	if book == nil {
		t.Fatalf("the rulebook does not compile:\n%s", Describe(diags))
	}
	return book
}

// Open compiles a file, a folder or builtin:NAME, and fails the test on any error.
func Open(t testing.TB, path string) *model.Book {
	t.Helper()
	diags := &diag.List{}
	stack, err := load.Open(files.Disk{}, path, diags)
	if err != nil {
		t.Fatal(err)
	}
	book := check.Stack(stack, diags)
	if book == nil {
		t.Fatalf("%s does not compile:\n%s", path, Describe(diags))
	}
	return book
}

// TryExpr checks an expression against a book, which may be nil. The program has no Expr if there are errors.
func TryExpr(book *model.Book, text string) (model.Program, *diag.List) {
	diags := &diag.List{}
	query := check.Ask(book, text, diags)
	switch {
	case query == nil:
		return model.Program{}, diags
	case query.Table != nil:
		return TryExpr(book, "roll("+query.Table.ID+")")
	}
	return query.Program, diags
}

// Expr checks an expression, and fails the test on any error.
func Expr(t testing.TB, book *model.Book, text string) model.Program {
	t.Helper()
	program, diags := TryExpr(book, text)
	if program.Expr == nil {
		t.Fatalf("%s does not compile:\n%s", text, Describe(diags))
	}
	return program
}

// Describe lists findings, one to a line.
func Describe(diags *diag.List) string {
	var lines strings.Builder
	for _, d := range diags.Sorted() {
		file, line, column := diag.SpanOf(d.At).Position()
		fmt.Fprintf(&lines, "%s:%d:%d: %s: %s [%s] (%s)\n", file, line, column, d.Severity, d.Message, d.Code, d.Hint)
	}
	return lines.String()
}
