package formats_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
)

const illustrated = `
[note.hexes]
text = "A hex ![hex](icon.png) is six miles."
image = "map.png"
assumed = "From side to side."
[note.aside]
title = ""
text = "It runs on."
[table.spell]
key = "Spell"
columns = ["Art", "Level", "Effect"]
rows = [["Sleep", "![](map.png)", 1, "All who hear the song fall asleep."], ["Web", "![](icon.png)", 2, "Strands fill a room."]]
[sheet.screen]
assumed = "marks"
logo = "icon.png"
panels = [{ title = "Travel", items = ["hexes", "aside"], accent = "navy" }]
[sheet.book]
paper = "b5"
cover = true
booklet = true
chapters = [{ title = "Travel", items = ["hexes", "aside"] }, { title = "Magic", items = ["spell"] }]
[sheet.deck]
cards = { from = "spell" }
`

func build(t *testing.T, rules, picture string) (formats.Files, *diag.List) {
	t.Helper()
	book, diags := booktest.TryFiles("a.toml", map[string]string{"a.toml": rules, "map.png": picture, "icon.png": booktest.PNG(32, 32)})
	if book == nil {
		t.Fatal(booktest.Describe(diags))
	}
	return formats.Book(book, formats.Options{Formats: []formats.Format{"md", "pdf"}}, diags), diags
}

func TestIllustratedSheets(t *testing.T) {
	picture := booktest.PNG(600, 400)
	files, diags := build(t, illustrated, picture)
	if found := booktest.Describe(diags); found != "" {
		t.Fatal(found)
	}
	copied := fmt.Sprintf("map-%.8s.png", fmt.Sprintf("%x", sha256.Sum256([]byte(picture))))
	if string(files[copied]) != picture || formats.FormatOf(copied) != "md" || formats.FormatOf("map.png") != "" || len(files) != 11 {
		t.Errorf("the files are %q", slices.Sorted(maps.Keys(files)))
	}
	for _, c := range []struct {
		file, text string
		count      int
	}{
		{"reference.md", "![Hexes](" + copied + ")", 1},
		{"reference.md", "From side to side.", 1},
		{"screen.md", "From side to side.", 0},
		{"screen.md", `### Hexes\*`, 1},
		{"screen.md", "see the reference", 1},
		{"screen.md", "### Aside", 1},
		{"book.md", "Aside", 0},
		{"book.md", "\n## ", 2},
		{"deck.md", "## Sleep\n\n![](" + copied + ")", 1},
		{"deck.md", "\n## ", 2},
		{"book.pdf", "/Subtype /Image", 2},
		{"book.pdf", "/MediaBox [0 0 498.90 708.66]", 1}, // 176 × 250 mm
		{"book-booklet.pdf", "/MediaBox [0 0 997.80 708.66]", 1},
		{"book-booklet.pdf", "/Type /Page\n", 2},
	} {
		if got := bytes.Count(files[c.file], []byte(c.text)); got != c.count {
			t.Errorf("%s has %q %d times, want %d", c.file, c.text, got, c.count)
		}
	}
	if again, _ := build(t, illustrated, picture); !maps.EqualFunc(files, again, bytes.Equal) {
		t.Error("a second build gives other bytes")
	}
}

func TestFootnotesStayUnlessTheReferenceHasThem(t *testing.T) {
	files, _ := build(t, illustrated+"[sheet.reference]\nitems = ['spell']", booktest.PNG(1, 1))
	if screen := string(files["screen.md"]); !strings.Contains(screen, "From side to side.") || strings.Contains(screen, "see the reference") {
		t.Error(screen)
	}
}

func TestACardThatOverflowsIsFoundAtItsRow(t *testing.T) {
	_, diags := build(t, strings.Replace(illustrated, "Strands fill a room.", strings.Repeat("Strands fill a room. ", 150), 1), booktest.PNG(1, 1))
	if found := booktest.Describe(diags); !strings.HasPrefix(found, `a.toml:12:78: error: the row "Web" does not fit on a card of sheet "deck"`) {
		t.Error(found)
	}
}

func TestDamagedPixelsAreFoundAtTheirPicture(t *testing.T) {
	tall, short := booktest.PNG(9, 9), booktest.PNG(9, 1)
	const afterHeader = 33
	_, diags := build(t, "[note.a]\nimage = 'map.png'", tall[:afterHeader]+short[afterHeader:])
	if found := booktest.Describe(diags); !strings.HasPrefix(found, "a.toml:2:9: error: this picture can't be printed") {
		t.Error(found)
	}
}
