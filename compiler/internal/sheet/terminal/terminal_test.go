package terminal

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func sample() *doc.Block {
	cell := func(text string) doc.Cell { return doc.Cell{Text: doc.Plain(text)} }
	styled := doc.Cell{Text: doc.Text{{Text: "A "}, {Text: "rusty", Bold: true}, {Text: ", bent sword of no worth"}}}
	return &doc.Block{Title: "Loot", Mark: "*", Die: "d6",
		Table: &doc.Table{
			Columns: []doc.Column{{Head: cell("d6"), Align: doc.Center}, {Head: cell("Find")}, {Head: cell("Gold"), Align: doc.Right}},
			Rows: []doc.Row{
				{Cells: []doc.Cell{cell("1–5"), styled, cell("−1")}},
				{Cells: []doc.Cell{cell("6"), cell("古い剣と古い盾と古い兜\ne\u0301"), cell("100")}},
			},
		},
		Footnotes: []doc.Paragraph{{Marker: "*", Text: doc.Plain("Assumed: nobody has been here before.")}},
	}
}

func TestBlock(t *testing.T) {
	for width, want := range map[int]string{
		0: `Loot* (d6)

d6   Find                             Gold
───  ───────────────────────────────  ────
1–5  A rusty, bent sword of no worth    −1
 6   古い剣と古い盾と古い兜            100
     ` + "e\u0301" + `

* Assumed: nobody has been here before.
`,
		26: `Loot* (d6)

d6   Find             Gold
───  ───────────────  ────
1–5  A rusty, bent      −1
     sword of no
     worth
 6   古い剣と古い盾    100
     と古い兜
     ` + "e\u0301" + `

* Assumed: nobody has been
  here before.
`} {
		if got := Block(sample(), Options{Width: width}); got != want {
			t.Errorf("width %d, got:\n%s\nwant:\n%s", width, got, want)
		}
	}
}

func TestColorMovesNothing(t *testing.T) {
	escapes := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for width := 21; width < 50; width++ {
		plain, colored := Block(sample(), Options{Width: width}), Block(sample(), Options{Width: width, Color: true})
		if !strings.Contains(colored, "\x1b[1mrusty\x1b[0m") || escapes.ReplaceAllString(colored, "") != plain {
			t.Errorf("width %d:\n%s\n%s", width, plain, colored)
		}
		for line := range strings.Lines(plain) {
			if uniseg.StringWidth(line) > width {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
	}
}

func TestSafe(t *testing.T) {
	got := Safe("é ½\x1b[2J\n\t\r\x7f\u009b\u202e\u200f\u2066\u2028\x9b")
	if want := `é ½\x1b[2J\n\t\r\x7f\u009b\u202e\u200f\u2066\u2028` + "\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
