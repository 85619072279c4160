package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// groups makes a table whose groups, "g0", "g1"..., have so many rows, "g0r0", "g0r1"...
func groups(sizes ...int) *doc.Block {
	b := plainTable("t", "Class|Level|Save")
	b.Table.Columns[1].Key = true
	for group, size := range sizes {
		for row := range size {
			name := doc.Cell{Text: doc.Plain(fmt.Sprint("g", group)), Repeats: row > 0}
			b.Table.Rows = append(b.Table.Rows, doc.Row{Cells: []doc.Cell{name, {Text: doc.Plain(fmt.Sprintf("g%dr%d", group, row))}, {Text: doc.Plain("1")}}})
		}
	}
	return b
}

func TestAGroupIsNamedOnceAndStaysWhole(t *testing.T) {
	for name, page := range map[string]doc.Page{"folded": withPages(landscape, 1), "cut": halfLetter} {
		sizes := slices.Repeat([]int{7, 2, 9, 4, 5}, 4)
		words := wordsOf(set(t, document(page, groups(sizes...))))
		if len(words["Class"]) < 2 {
			t.Errorf("%s: the table is in one piece", name)
		}
		for group, size := range sizes {
			first, last := words[fmt.Sprintf("g%dr0", group)][0], words[fmt.Sprintf("g%dr%d", group, size-1)][0]
			if count := len(words[fmt.Sprint("g", group)]); count != 1 || first.X != last.X || first.page != last.page {
				t.Errorf("%s: group %d is named %d times, and runs from %v to %v", name, group, count, first, last)
			}
		}
	}
}

func TestAGroupLongerThanAPageIsNamedOnEach(t *testing.T) {
	f := set(t, document(halfLetter, groups(200)))
	if names := wordsOf(f)["g0"]; len(f.Pages) < 3 || len(names) != len(f.Pages) {
		t.Errorf("%d names on %d pages", len(names), len(f.Pages))
	}
}

func TestHeadsSpanTheirColumns(t *testing.T) {
	b := plainTable("t", "Class|Death|Wands|Hits", "a|1|2|3")
	b.Table.Columns[1].Group, b.Table.Columns[2].Group = "Saves", "Saves"
	b.Table.Rows[0].Heading = doc.Plain("Mortals")
	f := set(t, document(letter, b))
	words, cells := wordsOf(f), f.Pages[0].Items[0].Cells
	over := words["Saves"][0]
	if off := over.X + over.Width/2 - (cells[1].X+cells[2].Right())/2; max(off, -off) > 2 || over.Baseline >= words["Death"][0].Baseline {
		t.Errorf("the group's head is %v off the middle, or not above", off)
	}
	if heading := words["Mortals"][0].Baseline; heading <= words["Class"][0].Baseline || heading >= words["a"][0].Baseline {
		t.Error("the section's heading is not between the heads and its row")
	}
	if last := cells[len(cells)-1]; last.Row != 0 || last.Column != 3 || !inside(ink(t, words["3"][0].Text), last.Rect) {
		t.Errorf("the last cell is %+v", last)
	}
}

func TestNeighboursHaveOneRhythm(t *testing.T) {
	m := newMaker(1)
	f := set(t, document(withPages(landscape, 1), m.table(12, 3, 1), m.table(4, 3, 1), m.table(9, 2, 1), m.table(3, 3, 1), m.table(7, 3, 1)))
	heights := map[frame.Length]bool{}
	for _, item := range f.Pages[0].Items {
		for _, cell := range item.Cells {
			if cell.Row != frame.HeadRow {
				heights[cell.H] = true
			}
		}
	}
	if len(heights) != 1 {
		t.Errorf("rows have the heights %v", heights)
	}
	if parts := len(wordsOf(f)["H1x0"]); parts != 1 {
		t.Errorf("a table of 12 rows is folded into %d on a page that has room", parts)
	}
}

func TestLikeColumnsAreEven(t *testing.T) {
	b := plainTable("t", "Key|1:3|Three to two|10:1+|6", "a|AE|A1/D1|–|DR")
	b.Table.Across = "Odds"
	cells := set(t, document(withPages(halfLetter, 1), b)).Pages[0].Items[0].Cells
	for _, cell := range cells[2:5] {
		if off := cell.W - cells[1].W; max(off, -off) > 5 {
			t.Errorf("columns are %v and %v wide", cells[1].W, cell.W)
		}
	}
}

func TestPanelsAreCloseInSize(t *testing.T) {
	m := newMaker(1)
	d := document(landscape)
	d.Page.Panels = true
	d.Sections = []doc.Section{{Blocks: likeTables(m, 1, 4), Accent: &doc.Color{B: 140}}, {Blocks: likeTables(m, 20, 6)}}
	words := wordsOf(set(t, d))
	sparse, full := words["k1x0"][0].Size, words["k2x0"][0].Size
	if sparse < full || sparse > full+full/7 || full > 10*frame.Point {
		t.Errorf("the panels are in %v and %v pt", sparse.Points(), full.Points())
	}
	if titles := words["Sheet"]; titles[0].Color != (frame.Color{B: 140}) || titles[1].Color == titles[0].Color {
		t.Errorf("the titles are %v and %v", titles[0].Color, titles[1].Color)
	}
	d.Page.MaxFont = 12
	if size := wordsOf(set(t, d))["k1x0"][0].Size; size != 12*frame.Point {
		t.Errorf("under max_font = 12 the sparse panel is in %v pt", size.Points())
	}
}

func TestAChipHasTheTrueColour(t *testing.T) {
	b := plainTable("t", "Terrain|Cost", "Snow|1", "Coal|2")
	for i, c := range []doc.Color{{R: 255, G: 255, B: 255}, {}} {
		b.Table.Rows[i].Cells[0].Color, b.Table.Rows[i].Cells[0].Chip = &c, true
	}
	f := set(t, document(letter, b))
	for i, name := range strings.Fields("Snow Coal") {
		word := wordsOf(f)[name][0]
		if !slices.ContainsFunc(f.Pages[0].Boxes, func(box frame.Box) bool {
			return box.Outline == 0 && box.W == box.H && box.Bottom() == word.Baseline && box.Right() < word.X && box.Color == frame.Color(*b.Table.Rows[i].Cells[0].Color)
		}) {
			t.Errorf("%s has no chip", name)
		}
	}
}
