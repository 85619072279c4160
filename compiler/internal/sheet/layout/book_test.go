package layout_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

var halfLetter = doc.Page{Width: 396, Height: 612, Margin: -1, MinFont: 7}

// book makes chapters of running text, and of tables that the text before them introduces.
func (m *maker) book(page doc.Page, chapters int) *doc.Document {
	d := document(page)
	d.Cover, d.Sections, d.Style.Logo = true, nil, &style.Picture{Width: 300, Height: 200}
	for i := range chapters {
		chapter := doc.Section{Title: fmt.Sprint("C", i)}
		for range 1 + m.IntN(5) {
			chapter.Blocks = append(chapter.Blocks, m.prose(1+m.IntN(6)))
			if m.IntN(2) == 0 {
				chapter.Blocks[len(chapter.Blocks)-1].Intro = append(chapter.Blocks[len(chapter.Blocks)-1].Intro, doc.Paragraph{Text: doc.Plain(fmt.Sprintf("lead%d for t%[1]d.", m.items+1))})
				chapter.Blocks = append(chapter.Blocks, m.table(2+m.IntN(25), 2+m.IntN(6), 1+m.IntN(3)))
			}
		}
		d.Sections = append(d.Sections, chapter)
	}
	return d
}

func forBooks(t *testing.T, test func(t *testing.T, m *maker, d *doc.Document, f *frame.Document)) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newMaker(seed)
			d := m.book([]doc.Page{letter, halfLetter, landscape}[seed%3], 8)
			test(t, m, d, set(t, d))
		})
	}
}

func TestABookLosesNothingAndFillsItsPages(t *testing.T) {
	forBooks(t, func(t *testing.T, m *maker, d *doc.Document, f *frame.Document) {
		checkContent(t, m, d, f)
		words := wordsOf(f)
		if len(f.Pages[0].Items) > 0 || words["Sheet"][0].page != 0 || len(f.Pages[0].Pictures) != 1 || words["Contents"][0].page != 1 {
			t.Error("the book does not start with a cover and the contents")
		}
		for number := 2; number < len(f.Pages)-1; number++ {
			bottom := frame.Length(0)
			for _, item := range f.Pages[number].Items {
				bottom = max(bottom, item.Bottom())
			}
			if bottom < f.Height*6/10 {
				t.Errorf("page %d ends at %v of %v", number+1, bottom, f.Height)
			}
		}
		for word, at := range words {
			if item, isLead := strings.CutPrefix(word, "lead"); isLead && at[0].page != words["k"+item+"x0"][0].page {
				t.Errorf("table %s is on page %d, and what introduces it on %d", item, words["k"+item+"x0"][0].page+1, at[0].page+1)
			}
		}
	})
}

func TestContentsHaveTwoLevels(t *testing.T) {
	forBooks(t, func(t *testing.T, _ *maker, d *doc.Document, f *frame.Document) {
		words := wordsOf(f)
		for _, chapter := range d.Sections {
			entry, first := words[chapter.Title][0], words[chapter.Blocks[0].Title]
			heading := words[chapter.Title][1]
			if first[0].X <= entry.X || first[0].Baseline <= entry.Baseline || first[1].page != heading.page {
				t.Errorf("%s is not listed above its first item, or is on another page", chapter.Title)
			}
			texts := f.Pages[entry.page].Texts
			if got := texts[slices.Index(texts, entry.Text)+1].Text; got != strconv.Itoa(heading.page+1) {
				t.Errorf("%s is listed on page %s, and is on %d", chapter.Title, got, heading.page+1)
			}
		}
	})
}

func TestBookletFoldsIntoOrder(t *testing.T) {
	for count, want := range map[int]string{1: "-|1 -|-", 4: "4|1 2|3", 6: "-|1 2|- 6|3 4|5"} {
		f := &frame.Document{Width: 100, Height: 200, Trim: frame.Rect{W: 100, H: 200}}
		for i := range count {
			f.Pages = append(f.Pages, &frame.Page{Texts: []frame.Text{{X: 10, Text: strconv.Itoa(i + 1)}}})
		}
		var sides []string
		folded := f.Booklet()
		for _, side := range folded.Pages {
			halves := map[frame.Length]string{10: "-", 110: "-"}
			for _, text := range side.Texts {
				halves[text.X] = text.Text
			}
			sides = append(sides, halves[10]+"|"+halves[110])
		}
		if got := strings.Join(sides, " "); got != want || folded.Width != 200 {
			t.Errorf("%d pages fold as %s, want %s", count, got, want)
		}
	}
	marked := halfLetter
	marked.CropMarks, marked.Booklet = true, true
	checkGeometry(t, set(t, newMaker(1).book(marked, 3)).Booklet())
}

func TestACoverHasItsPictureLogoAndText(t *testing.T) {
	for _, page := range []doc.Page{letter, halfLetter, landscape, {Width: 216, Height: 216, Margin: -1, MinFont: 7}} {
		for _, length := range []int{3, 600} {
			m := newMaker(1)
			d, art := m.book(page, 1), &style.Picture{Width: 900, Height: 1200}
			d.Intro = []doc.Paragraph{{Text: doc.Text{{Picture: art}}}, {Text: append(doc.Plain("Blurb "), m.text(length)...)}}
			f := set(t, d)
			checkContent(t, m, d, f)
			if pictures := f.Pages[0].Pictures; len(pictures) != 2 || pictures[1].Picture != art || pictures[1].H <= pictures[0].H {
				t.Errorf("the cover has %v", pictures)
			}
			if onCover := wordsOf(f)["Blurb"][0].page == 0; onCover != (length == 3) {
				t.Errorf("%d words are on the cover: %v", length, onCover)
			}
		}
	}
}

func TestAChapterHasItsOwnColour(t *testing.T) {
	d := newMaker(1).book(letter, 2)
	d.Sections[1].Accent = &doc.Color{B: 140}
	words := wordsOf(set(t, d))
	for i, chapter := range d.Sections {
		for _, title := range []string{chapter.Title, chapter.Blocks[0].Title} {
			if got := words[title][1].Color; (got == frame.Color{B: 140}) != (i == 1) {
				t.Errorf("%s is in %v", title, got)
			}
		}
	}
}

func TestABoldLineStaysWithWhatItHeads(t *testing.T) {
	m := newMaker(1)
	d := m.book(halfLetter, 1)
	for i := range 90 {
		d.Sections[0].Blocks[0].Intro = append(d.Sections[0].Blocks[0].Intro,
			doc.Paragraph{Text: doc.Text{{Text: fmt.Sprint("Head", i), Bold: true}}}, doc.Paragraph{Text: append(doc.Plain(fmt.Sprintf("body%d ", i)), m.text(i%30)...)})
	}
	words := wordsOf(set(t, d))
	for i := range 90 {
		if words[fmt.Sprint("Head", i)][0].page != words[fmt.Sprint("body", i)][0].page {
			t.Errorf("heading %d ends a page", i)
		}
	}
}

func TestOnANarrowPageSmallTablesStandSideBySide(t *testing.T) {
	m := newMaker(1)
	d := document(halfLetter, m.table(6, 2, 1), m.table(6, 2, 1), m.note(1, 40), m.table(6, 2, 1))
	items := set(t, d).Pages[0].Items
	if items[1].Y != items[0].Y || items[1].X < items[0].Right() || items[2].W <= 2*items[0].W || items[3].W != items[2].W {
		t.Errorf("the items are at %v, %v, %v and %v", items[0].Rect, items[1].Rect, items[2].Rect, items[3].Rect)
	}
}

func TestATableThatFoldsShortIsNotCut(t *testing.T) {
	m := newMaker(1)
	d := document(halfLetter)
	for range 20 {
		d.Sections[0].Blocks = append(d.Sections[0].Blocks, m.note(1, 60), m.table(20, 2, 1))
	}
	if pieces := len(wordsOf(set(t, d))["(continued)"]); pieces > 0 {
		t.Errorf("%d tables are cut", pieces)
	}
}
