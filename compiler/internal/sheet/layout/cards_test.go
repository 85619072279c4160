package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

// deck makes poker cards with so many words each.
func (m *maker) deck(words ...int) *doc.Document {
	d := document(letter)
	d.Page.Card, d.Style.Logo = doc.Size{Width: 180, Height: 252}, &style.Picture{Width: 50, Height: 20}
	for _, count := range words {
		b := m.note(0, 0)
		stats := plainTable("", "|", "Range|"+m.word(), "Cost|"+m.word()).Table
		b.Intro = []doc.Paragraph{{Table: stats}, {Text: append(doc.Plain(fmt.Sprintf("start%d ", m.items)), m.text(count)...)}}
		d.Sections[0].Blocks = append(d.Sections[0].Blocks, b)
	}
	return d
}

func TestCardsShareASizeAndHaveMarks(t *testing.T) {
	m := newMaker(1)
	d := m.deck(5, 10, 20, 30, 40, 15, 25, 35, 12, 3, 95)
	f := set(t, d)
	checkContent(t, m, d, f)
	if len(f.Pages) != 2 || len(f.Pages[0].Items) != 9 {
		t.Fatalf("%d pages, the first with %d cards", len(f.Pages), len(f.Pages[0].Items))
	}
	words := wordsOf(f)
	for i := 2; i <= 10; i++ {
		if size := words[fmt.Sprint("start", i)][0].Size; size != words["start1"][0].Size || size < 9*frame.Point {
			t.Errorf("card %d is in %v pt", i, size.Points())
		}
	}
	if words["start11"][0].Size >= words["start1"][0].Size {
		t.Error("the one long card is not smaller")
	}
	marks := 0
	for _, box := range f.Pages[0].Boxes {
		if !inside(box.Rect, frame.Rect{X: 3600, Y: 1800, W: 54000, H: 75600}) {
			marks++
		}
	}
	if card := f.Pages[0].Items[4]; marks != 16 || card.Rect != (frame.Rect{X: 21600, Y: 27000, W: 18000, H: 25200}) {
		t.Errorf("%d marks, and the middle card is at %v", marks, card.Rect)
	}
}

func TestPaperTurnsToHoldMoreCards(t *testing.T) {
	d := newMaker(1).deck(1, 1, 1, 1, 1, 1, 1, 1)
	d.Page.Card = doc.Size{Width: 248, Height: 280} // 2 × 2 upright, and 3 × 2 on its side
	if f := set(t, d); f.Width < f.Height || len(f.Pages[0].Items) != 6 {
		t.Errorf("%d cards on paper %v wide", len(f.Pages[0].Items), f.Width)
	}
}

func TestACardThatIsTooFullIsNamed(t *testing.T) {
	d := newMaker(1).deck(5, 150, 5)
	if found := refused(t, d, diag.Overflow); !strings.Contains(found.Message, `row "T2"`) {
		t.Errorf("message: %s", found.Message)
	}
	_, overflows := layout.Fit(d, new(diag.List))
	if len(overflows) != 1 || overflows[0].Card != 1 || len(overflows[0].Remedies) != 1 {
		t.Fatalf("overflows: %+v", overflows)
	}
	d.Page.MinFont = overflows[0].Remedies[0].MinFont
	set(t, d)
	d.Page.Card.Height = 900
	refused(t, d, diag.Overflow)
}

func TestADecksOwnTextHasTheLastCard(t *testing.T) {
	m := newMaker(1)
	d := m.deck(5, 5)
	d.Intro = []doc.Paragraph{{Text: m.text(20)}}
	f := set(t, d)
	checkContent(t, m, d, f)
	if cards := f.Pages[0].Items; len(cards) != 3 || cards[0].ID != "item1" {
		t.Errorf("the cards are %v", cards)
	}
}
