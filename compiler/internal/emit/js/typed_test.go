package js_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/emit/js"
)

// TestAProgramUsesTheDeclarations compiles and runs testdata/user.ts. Each @ts-expect-error in it is a mistake that tsc must catch.
func TestAProgramUsesTheDeclarations(t *testing.T) {
	node, tsc := need(t, "node"), need(t, "tsc")
	books := fixedBooks(t)
	p := newProject(t, books)
	p.copyIn("user.ts")
	args := []string{"--strict", "--target", "es2022", "--lib", "es2022", "--module", "nodenext", "user.ts"}
	for name := range books {
		args = append(args, name+"/"+js.DeclarationsFile)
	}
	if output, err := p.run(nil, tsc, args...); err != nil {
		t.Fatalf("tsc: %v\n%s", err, output)
	}
	if output, err := p.run(nil, node, "user.js"); err != nil {
		t.Fatalf("node: %v\n%s", err, output)
	}
}
