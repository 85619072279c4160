package formats_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

// A file that FormatOf does not put down to its format would never be cleared from an output folder.
func TestEachFormatKnowsItsFiles(t *testing.T) {
	book := open.Parse(files.Disk{}, "rules.toml", []byte("[table.rulebook]\nentries = [\"Rain\", \"Sun\"]\n")).Book
	for _, name := range formats.Names() {
		options, err := formats.NewOptions([]string{name}, "", "")
		if err != nil {
			t.Fatal(err)
		}
		files := formats.Book(book, options, &diag.List{})
		if len(files) == 0 || formats.About(name) == "" {
			t.Errorf("%s makes %d files, and is described as %q", name, len(files), formats.About(name))
		}
		for file := range files {
			if got := formats.FormatOf(file); string(got) != name {
				t.Errorf("%s is made by %s, not %q", file, name, got)
			}
		}
	}
	for _, file := range []string{"", "notes", "notes.txt"} {
		if got := formats.FormatOf(file); got != "" {
			t.Errorf("%q is put down to %s", file, got)
		}
	}
}
