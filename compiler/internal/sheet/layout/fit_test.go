package layout_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

func likeTables(m *maker, count, rows int) (blocks []*doc.Block) {
	for range count {
		blocks = append(blocks, m.table(rows, 3, 1))
	}
	return blocks
}

func TestTypeShrinksAsAPageFills(t *testing.T) {
	var sizes []frame.Length
	for _, count := range []int{1, 12, 18, 24} {
		f := set(t, document(withPages(landscape, 1), likeTables(newMaker(1), count, 6)...))
		sizes = append(sizes, wordsOf(f)["k1x0"][0].Size)
	}
	if sizes[0] != 14*frame.Point || sizes[1] >= sizes[0] || sizes[2] >= sizes[1] || sizes[3] >= sizes[2] {
		t.Errorf("sizes are %v", sizes)
	}
}

func TestAFullPageEndsLevelAndKeepsItsOrder(t *testing.T) {
	f := set(t, document(withPages(landscape, 1), likeTables(newMaker(1), 12, 8)...))
	words := wordsOf(f)
	for i := 1; i < 12; i++ {
		if a, b := words[fmt.Sprint("T", i)][0], words[fmt.Sprint("T", i+1)][0]; b.X <= a.X && b.Baseline <= a.Baseline {
			t.Errorf("T%d is neither below T%d nor to its right", i+1, i)
		}
	}
	// Some cell ends near the foot of the page at each point across it that is not in a gutter.
	foot, reached := words["Credit"][0].Baseline-45*frame.Point, frame.Length(0)
	for _, item := range f.Pages[0].Items {
		if item.Cells[len(item.Cells)-1].Bottom() > foot {
			reached += item.W
		}
	}
	if reached < f.Width*8/10 {
		t.Errorf("tables reach the foot of the page across %v of %v", reached, f.Width)
	}
}

func TestLongNarrowTableFolds(t *testing.T) {
	m := newMaker(1)
	d := document(withPages(landscape, 1), m.table(100, 2, 1))
	f := set(t, d)
	checkContent(t, m, d, f)
	words := wordsOf(f)
	if groups := len(words["H1x0"]); groups < 4 || len(words["T1"]) != 1 || words["k1x0"][0].Size < 13*frame.Point {
		t.Errorf("%d groups in %v pt", groups, words["k1x0"][0].Size.Points())
	}
}

func TestLongMatrixHeadsWrap(t *testing.T) {
	b := plainTable("t", "Key"+strings.Repeat("|Parry and then riposte", 8), "a"+strings.Repeat("|1", 8))
	words := wordsOf(set(t, document(withPages(landscape, 1), b)))
	if first, last := words["Parry"][0], words["riposte"][0]; last.Baseline <= first.Baseline || words["a"][0].Size != 14*frame.Point {
		t.Errorf("heads are on baselines %v and %v, over %v pt type", first.Baseline, last.Baseline, words["a"][0].Size.Points())
	}
}

func TestPagesAreSharedOut(t *testing.T) {
	for name, blocks := range map[string]func(m *maker) []*doc.Block{
		"small tables": func(m *maker) []*doc.Block { return likeTables(m, 4, 3) },
		"one long one": func(m *maker) []*doc.Block { return likeTables(m, 1, 400) },
	} {
		m := newMaker(1)
		d := document(withPages(landscape, 3), blocks(m)...)
		f := set(t, d)
		checkContent(t, m, d, f)
		if len(f.Pages) != 3 || slices.ContainsFunc(f.Pages, func(p *frame.Page) bool { return len(p.Texts) < 10 }) {
			t.Errorf("%s: %d pages, or an empty one", name, len(f.Pages))
		}
	}
	if f := set(t, document(withPages(landscape, 3), likeTables(newMaker(1), 1, 2)...)); len(f.Pages) != 3 {
		t.Errorf("one small table is on %d pages, want 3", len(f.Pages))
	}
}

func TestOrderGivesWayRatherThanOverflow(t *testing.T) {
	// The two narrow tables fit only side by side, and the wide one comes between them.
	page := doc.Page{Width: 300, Height: 300, Margin: 0, MinFont: 10, Count: 1}
	narrow := func(id string) *doc.Block {
		return plainTable(id, append([]string{"Key|Text"}, slices.Repeat([]string{"a|b"}, 9)...)...)
	}
	wide := plainTable("wide", strings.Repeat("Head|", 7)+"Head", strings.Repeat("1|", 7)+"1")
	words := wordsOf(set(t, document(page, narrow("first"), wide, narrow("last"))))
	if first, last := words["first"][0], words["last"][0]; first.Baseline != last.Baseline || first.X >= last.X {
		t.Errorf("first is at %v, and last at %v", first.Text, last.Text)
	}
}

func TestPreferOne(t *testing.T) {
	page := letter
	page.PreferOne = true
	if f := set(t, document(page, likeTables(newMaker(1), 20, 6)...)); len(f.Pages) != 1 {
		t.Errorf("20 tables are on %d pages", len(f.Pages))
	}
	if f := set(t, document(page, likeTables(newMaker(1), 60, 6)...)); len(f.Pages) < 2 {
		t.Errorf("60 tables are on %d page", len(f.Pages))
	}
}

// TestOverflowHintsWork fills a sheet until it overflows, and then does as each hint says.
func TestOverflowHintsWork(t *testing.T) {
	remedies := map[string]func(d *doc.Document, value string){
		`leave out ([^;]+)`: func(d *doc.Document, ids string) {
			named := func(b *doc.Block) bool { return strings.Contains(ids, strconv.Quote(b.ID)) }
			d.Sections[0].Blocks = slices.DeleteFunc(slices.Clone(d.Sections[0].Blocks), named)
		},
		`move "(\w+)"`: func(d *doc.Document, id string) {
			blocks := d.Sections[0].Blocks
			at := slices.IndexFunc(blocks, func(b *doc.Block) bool { return b.ID == id })
			d.Sections = []doc.Section{{Blocks: blocks[:at]}, {Blocks: blocks[at:]}}
		},
		`pages = (\d+)`:       func(d *doc.Document, count string) { d.Page.Count, _ = strconv.Atoi(count) },
		`min_font = ([\d.]+)`: func(d *doc.Document, size string) { d.Page.MinFont, _ = strconv.ParseFloat(size, 64) },
	}
	for seed := range uint64(4) {
		m := newMaker(seed)
		d := document(doc.Page{Width: 500, Height: 420, Margin: -1, MinFont: 9, Panels: seed%2 == 0, Count: int(seed%2) * 2})
		d.Sections[0].Title = "Melee"
		for layout.Set(d, new(diag.List)) != nil {
			d.Sections[0].Blocks = append(d.Sections[0].Blocks, m.blocks(1)...)
		}
		found := refused(t, d, diag.Overflow)
		if d.Page.Panels != strings.Contains(found.Message, `panel "Melee"`) || !regexp.MustCompile(`\d+% too long`).MatchString(found.Message) {
			t.Errorf("message: %s", found.Message)
		}
		tried := 0
		for pattern, apply := range remedies {
			if match := regexp.MustCompile(pattern).FindStringSubmatch(found.Hint); match != nil {
				mended := *d
				mended.Sections = slices.Clone(d.Sections)
				apply(&mended, match[1])
				set(t, &mended)
				tried++
			}
		}
		if tried != 3 {
			t.Errorf("want three remedies: %s", found.Hint)
		}
	}
}
