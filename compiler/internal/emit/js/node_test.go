package js_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/emit/js"
	"github.com/tablec/tablec/compiler/internal/model"
)

// need returns the path of a program. Without it the test skips, unless CI insists.
func need(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("TABLEC_NEED_NODE") != "" {
		t.Fatalf("TABLEC_NEED_NODE is set, but there is no %s on PATH", program)
	}
	if err != nil {
		t.Skipf("skipping: there is no %s on PATH", program)
	}
	return path
}

// project is a folder with a module for each of some books.
type project struct {
	*testing.T
	folder string
}

func newProject(t *testing.T, books map[string]*model.Book) project {
	p := project{t, t.TempDir()}
	p.write("package.json", []byte(`{"type": "module"}`))
	for name, book := range books {
		for file, data := range js.Module(book) {
			p.write(filepath.Join(name, file), data)
		}
	}
	return p
}

func (p project) write(name string, data []byte) {
	path := filepath.Join(p.folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
		p.Fatal(err)
	}
}

// copyIn copies a file of testdata, and returns its text.
func (p project) copyIn(name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		p.Fatal(err)
	}
	p.write(name, data)
	return string(data)
}

func (p project) run(input []byte, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Stdin = p.folder, bytes.NewReader(input)
	output, err := command.CombinedOutput()
	return string(output), err
}

// fixedBooks are the corpus, the built-ins, and rules that are awkward for JavaScript.
func fixedBooks(t *testing.T) map[string]*model.Book {
	books := map[string]*model.Book{
		"corpus":  booktest.Compile(t, corpus.Loops()+corpus.Unbounded()),
		"printed": booktest.Compile(t, corpus.Printed()),
		"awkward": booktest.Open(t, "testdata/awkward.toml"),
	}
	for _, name := range []string{"blackmoor", "skirmish", "colour-melee", "wilderness", "arcade"} {
		books[name] = booktest.Open(t, "builtin:"+name)
	}
	return books
}
