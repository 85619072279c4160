package layout_test

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

// set lays out a document that must have no finding, and checks its geometry.
func set(t *testing.T, d *doc.Document) *frame.Document {
	t.Helper()
	var diags diag.List
	f := layout.Set(d, &diags)
	for _, found := range diags.Sorted() {
		t.Fatalf("%s: %s", found.Code, found.Message)
	}
	checkGeometry(t, f)
	return f
}

// ink returns the box around a text's letters, which it measures afresh.
func ink(t *testing.T, text frame.Text) frame.Rect {
	var width frame.Length
	for _, char := range text.Text {
		advance, ok := text.Font.Face.Advance(char)
		if !ok {
			t.Errorf("%q is set in a font that lacks %q", text.Text, char)
		}
		width += frame.Length(advance)
	}
	const rounding = 3
	return frame.Rect{X: text.X, Y: text.Baseline - text.Size*3/4, W: width*text.Size/1000 - rounding, H: text.Size * 95 / 100}
}

func inside(inner, outer frame.Rect) bool {
	return inner.X >= outer.X && inner.Y >= outer.Y && inner.Right() <= outer.Right() && inner.Bottom() <= outer.Bottom()
}

// checkGeometry checks that nothing leaves the page, and that no text, picture or item overlaps another, and that no picture is stretched.
func checkGeometry(t *testing.T, f *frame.Document) {
	t.Helper()
	for number, page := range f.Pages {
		for _, box := range page.Boxes {
			if !inside(box.Rect, frame.Rect{W: f.Width, H: f.Height}) || box.W <= 0 || box.H <= 0 {
				t.Fatalf("page %d: box %v is off the page, or empty", number+1, box.Rect)
			}
		}
		type inked struct {
			frame.Rect
			text string
		}
		var all []inked
		for _, text := range page.Texts {
			all = append(all, inked{ink(t, text), text.Text})
		}
		for _, p := range page.Pictures {
			across, down := frame.Length(p.Picture.Width), frame.Length(p.Picture.Height)
			if off := p.W*down - p.H*across; p.W <= 0 || p.H <= 0 || max(off, -off) > max(across, down) {
				t.Fatalf("page %d: a picture of %d × %d is stretched to %v", number+1, across, down, p.Rect)
			}
			all = append(all, inked{p.Rect, "a picture"})
		}
		for i, a := range page.Items {
			for _, b := range page.Items[:i] {
				if a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom() {
					t.Fatalf("page %d: %s at %v overlaps %s at %v", number+1, a.ID, a.Rect, b.ID, b.Rect)
				}
			}
			for _, cell := range a.Cells {
				if !inside(cell.Rect, a.Rect) {
					t.Fatalf("page %d: %+v is outside %s at %v", number+1, cell, a.ID, a.Rect)
				}
			}
		}
		slices.SortFunc(all, func(a, b inked) int { return cmp.Compare(a.Y, b.Y) })
		for i, a := range all {
			if !inside(a.Rect, f.Trim) {
				t.Fatalf("page %d: %q at %v is off the page", number+1, a.text, a.Rect)
			}
			for _, b := range all[i+1:] {
				if b.Y >= a.Bottom() {
					break
				}
				if a.X < b.Right() && b.X < a.Right() {
					t.Fatalf("page %d: %q at %v overlaps %q at %v", number+1, a.text, a.Rect, b.text, b.Rect)
				}
			}
		}
	}
}

// sighting is a word on a page.
type sighting struct {
	page int
	frame.Text
}

func wordsOf(f *frame.Document) map[string][]sighting {
	words := map[string][]sighting{}
	for number, page := range f.Pages {
		for _, text := range page.Texts {
			for word := range strings.FieldsSeq(text.Text) {
				words[word] = append(words[word], sighting{number, text})
			}
		}
	}
	return words
}

// checkContent checks that every word prints once, and that each page of a table has its heading, heads and footnotes.
func checkContent(t *testing.T, m *maker, d *doc.Document, f *frame.Document) {
	t.Helper()
	words := wordsOf(f)
	for _, word := range m.words {
		if len(words[word]) != 1 {
			t.Fatalf("%q prints %d times", word, len(words[word]))
		}
	}
	for _, picture := range d.Pictures() {
		if !slices.ContainsFunc(f.Pages, func(page *frame.Page) bool {
			return slices.ContainsFunc(page.Pictures, func(p frame.Picture) bool { return p.Picture == picture })
		}) {
			t.Fatalf("a picture of %d × %d is lost", picture.Width, picture.Height)
		}
	}
	if len(words["Credit"]) != len(f.Pages) {
		t.Errorf("the credit is on %d of %d pages", len(words["Credit"]), len(f.Pages))
	}
	for _, section := range d.Sections {
		for _, b := range section.Blocks {
			if b.Table == nil {
				continue
			}
			companions := []string{b.Title, b.Table.Columns[0].Head.Text.String()}
			for _, note := range b.Footnotes {
				companions = append(companions, strings.Fields(note.Text.String())[0])
			}
			for _, row := range b.Table.Rows {
				key := row.Cells[0].Text.String()
				if len(words[key]) == 0 {
					t.Fatalf("row %s is lost", key)
				}
				for _, word := range companions {
					if !slices.ContainsFunc(words[word], func(s sighting) bool { return s.page == words[key][0].page }) {
						t.Fatalf("%s is not on the page of row %s", word, key)
					}
				}
			}
		}
	}
}

func randomPage(m *maker) doc.Page {
	sizes := [][2]float64{{612, 792}, {792, 612}, {595.28, 841.89}, {419.53, 595.28}, {432, 432}, {1008, 612}, {288, 500}}
	size := sizes[m.IntN(len(sizes))]
	return doc.Page{
		Width: size[0], Height: size[1], Margin: []float64{-1, 0, 18, 36}[m.IntN(4)],
		MinFont: []float64{5, 7, 7.3, 10}[m.IntN(4)], CropMarks: m.IntN(4) == 0,
	}
}

func TestRandomDocuments(t *testing.T) {
	const seeds = 90
	fitted := 0
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newMaker(seed)
			d := document(randomPage(m))
			d.Style.Theme = []style.Theme{style.Classic, style.Light, style.Ink}[m.IntN(3)]
			d.Sections = nil
			for i := range 1 + m.IntN(3) {
				d.Sections = append(d.Sections, doc.Section{Title: []string{"Part", ""}[i%2], Blocks: m.blocks(1 + m.IntN(7))})
			}
			want := 0
			switch seed % 3 {
			case 1:
				d.Page.Panels, want = true, len(d.Sections)
			case 2:
				d.Page.Count = 1 + m.IntN(4)
				want = d.Page.Count
			}
			var diags diag.List
			f := layout.Set(d, &diags)
			if f == nil {
				if found := diags.Sorted()[0]; want == 0 || found.Code != diag.Overflow {
					t.Fatal(found.Message)
				}
				return
			}
			if want > 0 {
				fitted++
				if len(f.Pages) != want {
					t.Errorf("%d pages, want %d", len(f.Pages), want)
				}
			}
			checkGeometry(t, f)
			checkContent(t, m, d, f)
			checkSizes(t, d, f)
			if seed < 9 && !reflect.DeepEqual(f, layout.Set(d, &diags)) {
				t.Error("a second layout differs")
			}
		})
	}
	if fitted < seeds/4 {
		t.Errorf("only %d screens fitted, so few were checked", fitted)
	}
}

func checkSizes(t *testing.T, d *doc.Document, f *frame.Document) {
	t.Helper()
	for word, sightings := range wordsOf(f) {
		if size := sightings[0].Size.Points(); word != "*" && size < d.Page.MinFont {
			t.Fatalf("%q is in %v pt, under min_font %v", word, size, d.Page.MinFont)
		}
	}
}
