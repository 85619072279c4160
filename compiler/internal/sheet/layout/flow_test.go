package layout_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

func TestNothingIsLost(t *testing.T) {
	cases := map[string]func(m *maker) *doc.Block{
		"long table":  func(m *maker) *doc.Block { return m.table(700, 3, 4) },
		"60 columns":  func(m *maker) *doc.Block { return m.table(70, 60, 1) },
		"no rows":     func(m *maker) *doc.Block { return m.table(0, 3, 1) },
		"one column":  func(m *maker) *doc.Block { return m.table(300, 1, 1) },
		"many points": func(m *maker) *doc.Block { return m.note(300, 20) },
		"endless paragraph": func(m *maker) *doc.Block {
			b := m.table(3, 2, 1)
			b.Intro = []doc.Paragraph{{Text: m.text(3000)}}
			return b
		},
		"row taller than a page": func(m *maker) *doc.Block {
			b := m.table(3, 3, 1)
			b.Table.Rows[1].Cells[1].Text = append(append(b.Table.Rows[1].Cells[1].Text, doc.Span{Text: " "}), m.text(3000)...)
			return b
		},
		"endless heads and footnotes": func(m *maker) *doc.Block {
			b := m.table(0, 2, 1)
			b.Table.Columns[1].Head.Text = m.text(2000)
			b.Footnotes = []doc.Paragraph{{Marker: "*", Text: m.text(2000)}}
			return b
		},
	}
	card := doc.Page{Width: 216, Height: 360, Margin: -1, MinFont: 7}
	for name, build := range cases {
		for _, page := range []doc.Page{letter, card} {
			t.Run(fmt.Sprint(name, " on ", page.Width), func(t *testing.T) {
				m := newMaker(1)
				d := document(page, m.table(4, 2, 2), build(m), m.table(4, 2, 2))
				checkContent(t, m, d, set(t, d))
			})
		}
	}
}

func countOf(f *frame.Document, part string) (count int) {
	for _, page := range f.Pages {
		for _, text := range page.Texts {
			count += strings.Count(text.Text, part)
		}
	}
	return count
}

func TestWordsLongerThanAPageAreBroken(t *testing.T) {
	long := plainTable("long", "Key|Word", strings.Repeat("Ж", 300)+"|"+strings.Repeat("Q", 20_000))
	long.Title, long.Die = strings.Repeat("Z", 3000), strings.Repeat("9", 200)
	d := document(letter, long)
	d.Title, d.Subtitle, d.Credit = strings.Repeat("X", 500), strings.Repeat("X", 500), doc.Plain(strings.Repeat("Y ", 4000))
	f := set(t, d)
	if q, zhe := countOf(f, "Q"), countOf(f, "Ж"); q != 20_000 || zhe != 300 {
		t.Errorf("the cells have %d and %d letters", q, zhe)
	}
	if countOf(f, "Z") < 3000 || countOf(f, "9") < 200 || countOf(f, "Y") < 4000 {
		t.Error("the title, the dice or the credit is nowhere in full")
	}
}

func TestRangesAndFractionsAreNotBroken(t *testing.T) {
	b := plainTable("t", "Key|Text", "a|"+strings.Repeat("10–20 1-in-6 11/36 ", 100))
	words := wordsOf(set(t, document(letter, b)))
	for _, word := range []string{"10–20", "1-in-6", "11/36"} {
		if len(words[word]) != 100 {
			t.Errorf("%s is whole %d times in 100", word, len(words[word]))
		}
	}
}

func TestContentsBookmarksAndLinks(t *testing.T) {
	m := newMaker(2)
	if f := set(t, document(letter, m.blocks(3)...)); countOf(f, "Contents") != 0 {
		t.Error("a short sheet has contents")
	}
	m = newMaker(2)
	blocks := m.blocks(70)
	f := set(t, document(letter, blocks...))
	marked := map[string]frame.Place{}
	for number, page := range f.Pages {
		for _, mark := range page.Bookmarks {
			marked[mark.Title] = frame.Place{Page: number, Y: mark.Y}
		}
	}
	words := wordsOf(f)
	for i, b := range blocks {
		entry, heading := words[b.Title][0], words[b.Title][1]
		if at := marked[b.Title]; at.Page != heading.page || at.Y > heading.Baseline || at.Y < heading.Baseline-2*heading.Size {
			t.Errorf("%s is on page %d at %d, and its bookmark at %v", b.Title, heading.page, heading.Baseline, at)
		}
		if link := f.Pages[0].Links[2*i]; link.To != marked[b.Title] || link.X != entry.X {
			t.Errorf("the entry for %s links to %v", b.Title, link.To)
		}
		for k, text := range f.Pages[0].Texts {
			if text == entry.Text && f.Pages[0].Texts[k+1].Text != strconv.Itoa(heading.page+1) {
				t.Errorf("%s is listed on page %s, and is on %d", b.Title, f.Pages[0].Texts[k+1].Text, heading.page+1)
			}
		}
	}
	for number, page := range f.Pages {
		if got := page.Texts[len(page.Texts)-1].Text; got != strconv.Itoa(number+1) {
			t.Errorf("page %d is numbered %q", number+1, got)
		}
	}
}

func TestEmptyDocumentHasOnePage(t *testing.T) {
	if f := set(t, document(letter)); len(f.Pages) != 1 {
		t.Errorf("%d pages", len(f.Pages))
	}
}

// refused lays out a document that must have one error, of the given code.
func refused(t *testing.T, d *doc.Document, code diag.Code) *diag.Diagnostic {
	t.Helper()
	var diags diag.List
	if f := layout.Set(d, &diags); f != nil || diags.Errors() != 1 || diags.Sorted()[0].Code != code {
		t.Fatalf("want one %s error, got %v", code, diags.Sorted())
	}
	return diags.Sorted()[0]
}

func TestPageLimit(t *testing.T) {
	stamp := doc.Page{Width: 110, Height: 70, Margin: 0, MinFont: 7}
	refused(t, document(stamp, plainTable("t", strings.Split("Key|Text"+strings.Repeat(",one|two", 25_000), ",")...)), diag.Limit)
	refused(t, document(withPages(letter, 10_001)), diag.Limit)
}

func TestCellLimit(t *testing.T) {
	b := plainTable("t", "a"+strings.Repeat("|b", 999), "1"+strings.Repeat("|2", 999))
	b.Table.Rows = slices.Repeat(b.Table.Rows, 1501)
	if found := refused(t, document(letter, b), diag.Limit); !strings.Contains(found.Message, "1,500,000 cells") {
		t.Errorf("message: %s", found.Message)
	}
}

func TestPaperTooSmall(t *testing.T) {
	for _, page := range []doc.Page{
		{Width: 30, Height: 500, Margin: -1, MinFont: 7},
		{Width: 500, Height: 30, Margin: -1, MinFont: 7},
		{Width: 612, Height: 792, Margin: 400, MinFont: 7},
		{Width: 612, Height: 792, Margin: -1, MinFont: 500},
	} {
		refused(t, document(page, plainTable("t", "Key|Text", "a|b")), diag.Overflow)
	}
}
