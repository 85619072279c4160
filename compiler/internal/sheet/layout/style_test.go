package layout_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

func grey(c frame.Color) int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

// greyBehind returns the grey of what is painted last under a word.
func greyBehind(t *testing.T, f *frame.Document, word string) int {
	at := wordsOf(f)[word][0]
	for _, box := range slices.Backward(f.Pages[at.page].Boxes) {
		if box.Outline == 0 && inside(ink(t, at.Text), box.Rect) {
			return grey(box.Color)
		}
	}
	return 255
}

func colourful(theme style.Theme, accent doc.Color) *doc.Document {
	b := plainTable("t", "Key|One|Two", "a|red|green", "b|rare|common")
	b.Die = "2d6"
	rows := b.Table.Rows
	// These two are the same grey.
	rows[0].Cells[1].Color, rows[0].Cells[2].Color = &doc.Color{R: 255}, &doc.Color{G: 130}
	rows[1].Cells[1].Shade, rows[1].Cells[2].Shade = 0.1, 1
	d := document(letter, b)
	d.Style = doc.Style{Theme: theme, Accent: accent}
	return d
}

func TestColoursWorkInGrey(t *testing.T) {
	for _, theme := range []style.Theme{style.Classic, style.Light} {
		for _, accent := range []doc.Color{{}, {R: 255, G: 255}, {R: 255, G: 255, B: 255}, {B: 120}} {
			f := set(t, colourful(theme, accent))
			if difference := greyBehind(t, f, "red") - greyBehind(t, f, "green"); max(difference, -difference) < 20 {
				t.Errorf("%s: red and green differ by %d in grey", theme, difference)
			}
			if greyBehind(t, f, "rare") <= greyBehind(t, f, "common") {
				t.Errorf("%s in %v: a rare result is shaded as heavily as a common one", theme, accent)
			}
			for word, at := range wordsOf(f) {
				if contrast := greyBehind(t, f, word) - grey(at[0].Color); max(contrast, -contrast) < 120 {
					t.Errorf("%s in %v: %q has a contrast of %d", theme, accent, word, contrast)
				}
			}
		}
	}
}

func TestInkThemeFillsNothing(t *testing.T) {
	page := set(t, colourful(style.Ink, doc.Color{R: 200})).Pages[0]
	for _, box := range page.Boxes {
		if c := box.Color; c.R != c.G || c.G != c.B || box.Outline == 0 && box.H > 2*frame.Point {
			t.Errorf("box %+v", box)
		}
	}
	for _, text := range page.Texts {
		if text.Color != (frame.Color{}) {
			t.Errorf("%q is not black", text.Text)
		}
	}
}

func TestNumbersLineUpAndMarksHang(t *testing.T) {
	b := plainTable("t", "Key|Cost", "a|5", "b|1200", "c|75")
	b.Table.Columns[1].Align = doc.Right
	b.Table.Rows[2].Cells[1].Text = doc.Text{{Text: "75"}, {Text: "†", Raised: true}}
	d := document(letter, b)
	d.Legend = doc.Plain("Legend")
	words := wordsOf(set(t, d))
	for _, number := range []string{"5", "75"} {
		if gap := words[number][0].X + words[number][0].Width - words["1200"][0].X - words["1200"][0].Width; max(gap, -gap) > 2 {
			t.Errorf("%s ends %v from 1200", number, gap)
		}
	}
	if len(words["Legend"]) != 1 {
		t.Error("there is no legend")
	}
}

func TestCropMarksLieOutsideThePaper(t *testing.T) {
	f := set(t, document(doc.Page{Width: 432, Height: 288, Margin: -1, MinFont: 7, CropMarks: true}))
	marks := 0
	for _, box := range f.Pages[0].Boxes {
		if box.Right() < f.Trim.X || box.X > f.Trim.Right() || box.Bottom() < f.Trim.Y || box.Y > f.Trim.Bottom() {
			marks++
		}
	}
	if marks != 8 || f.Trim.W != 432*frame.Point || f.Trim.H != 288*frame.Point {
		t.Errorf("%d marks around %v", marks, f.Trim)
	}
}

func TestMissingGlyphs(t *testing.T) {
	b := plainTable("t", "Key|Text", "fine|e\u0301 Ωж ½⅔″≥ ⚔\uFE0F★ soft\u00ADhyphen", "bad|a龍b🐉🐉", "broken|\xff", "backwards|שלום", "shaped|कि")
	for i := range b.Table.Rows {
		b.Table.Rows[i].Cells[1].Origin = diag.Span{Start: i}
	}
	var diags diag.List
	f := layout.Set(document(letter, b), &diags)
	checkGeometry(t, f)
	found := diags.Sorted()
	if len(found) != 3 || diags.Errors() != 0 {
		t.Fatalf("findings: %v", found)
	}
	if w := found[0]; w.Code != diag.MissingGlyph || w.At.Span().Start != 1 || w.Item != "t" || !strings.Contains(w.Message, "U+9F8D '龍' and U+1F409") {
		t.Errorf("warning: %+v", w)
	}
	if w := found[1]; w.At.Span().Start != 3 || !strings.Contains(w.Message, "right-to-left") {
		t.Errorf("warning: %+v", w)
	}
	if w := found[2]; w.At.Span().Start != 4 || !strings.Contains(w.Message, "in any font") || strings.Contains(w.Hint, "font") {
		t.Errorf("warning: %+v", w)
	}
	if got := countOf(f, "\uFFFD"); got != 6 || countOf(f, "é") != 1 || countOf(f, "softhyphen") != 1 {
		t.Errorf("%d stand-ins, or the sound cell is changed", got)
	}
}

func TestOwnFont(t *testing.T) {
	d := document(letter, plainTable("t", "Key|Text", "key|plain ⚔"))
	d.Style.Font = &style.Font{Regular: goregular.TTF}
	words := wordsOf(set(t, d))
	if plain, key := words["plain"][0].Font, words["key"][0].Font; plain.Face.Name() != "GoRegular" || key != (fonts.Font{Face: plain.Face, Imitate: fonts.Bold}) {
		t.Errorf("cells are in %s, and keys in %+v", plain.Face.Name(), key)
	}
	if name := words["⚔"][0].Font.Face.Name(); name != "DejaVuSans" {
		t.Errorf("⚔ is in %s", name)
	}
	d.Style.Font.Bold = []byte("<html>")
	if found := refused(t, d, diag.BadFont); !strings.Contains(found.Message, "bold") {
		t.Errorf("message: %s", found.Message)
	}
}
