package present_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// sketch shows the words of blocks, with a bar between cells.
func sketch(blocks ...*doc.Block) string {
	var lines []string
	addParagraphs := func(all []doc.Paragraph) {
		for _, p := range all {
			lines = append(lines, strings.TrimSpace(p.Marker+" "+p.Text.String()))
		}
	}
	for _, b := range blocks {
		lines = append(lines, strings.TrimSpace("# "+b.Title+b.Mark+" "+b.Die))
		addParagraphs(b.Intro)
		if b.Table != nil {
			lines = append(lines, sketchTable(b.Table)...)
		}
		addParagraphs(b.Steps)
		addParagraphs(b.Footnotes)
	}
	return strings.Join(lines, "\n")
}

func sketchTable(t *doc.Table) (lines []string) {
	if t.Across != "" {
		lines = append(lines, "across "+t.Across)
	}
	var heads doc.Row
	for _, column := range t.Columns {
		if column.Group != "" {
			column.Head.Text = append(doc.Plain(column.Group+"/"), column.Head.Text...)
		}
		heads.Cells = append(heads.Cells, column.Head)
	}
	for _, row := range append([]doc.Row{heads}, t.Rows...) {
		if row.Heading != nil {
			lines = append(lines, "== "+row.Heading.String())
		}
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.Shown().String())
		}
		lines = append(lines, strings.TrimSpace(strings.Join(cells, " | ")))
	}
	return lines
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	want = strings.TrimSpace(want)
	if got != want {
		t.Errorf("got:\n%s\n\nwant:\n%s", got, want)
	}
}

func sheetOf(t *testing.T, book *model.Book, id string) *doc.Document {
	t.Helper()
	for _, sheet := range book.Sheets {
		if sheet.ID == id {
			return present.Sheet(book, sheet)
		}
	}
	t.Fatalf("no sheet %s", id)
	return nil
}

func reference(t *testing.T, toml string) []*doc.Block {
	t.Helper()
	return sheetOf(t, booktest.Compile(t, toml), model.ReferenceSheet).Sections[0].Blocks
}

func layered(t *testing.T, base, house string) *model.Book {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"base.toml": base, "house.toml": "[rulebook]\nextends = 'base.toml'\n" + house} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return booktest.Open(t, filepath.Join(dir, "house.toml"))
}
