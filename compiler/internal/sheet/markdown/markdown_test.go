package markdown

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func cells(texts ...string) (row doc.Row) {
	for _, text := range texts {
		row.Cells = append(row.Cells, doc.Cell{Text: doc.Plain(text)})
	}
	return row
}

func TestWrite(t *testing.T) {
	heads := cells("d6", "Find", "Gold").Cells
	loot := &doc.Block{ID: "loot", Title: "Loot", Mark: "*", Die: "d6",
		Table: &doc.Table{
			Columns: []doc.Column{{Head: heads[0], Align: doc.Center}, {Head: heads[1]}, {Head: heads[2], Align: doc.Right}},
			Rows:    []doc.Row{cells("1–5", "剣 | $1 or $2", "−1"), cells("6", "", "100")},
		},
		Footnotes: []doc.Paragraph{{Marker: "*", Text: doc.Plain("Assumed: a.")}, {Marker: "†", Text: doc.Plain("B.")}},
	}
	loot.Table.Rows[1].Cells[1].Text = doc.Text{{Text: "More", Ref: "more", Braces: "{more}"}, {Text: "†", Raised: true}}
	note := &doc.Block{ID: "note", Title: "C#", Intro: []doc.Paragraph{
		{Text: doc.Text{{Text: "See "}, {Text: "Elsewhere", Ref: "absent"}, {Text: "."}}},
		{Marker: "1.", Text: doc.Plain("One")},
		{Marker: doc.Bullet, Depth: 1, Text: doc.Plain("Under")},
		{Depth: 1, Text: doc.Plain("After")},
	}}
	steps := &doc.Block{ID: "more", Title: "Loot", Steps: []doc.Paragraph{{Marker: "1.", Text: doc.Plain("A")}, {Marker: "2.", Text: doc.Plain("B")}}}
	some := &doc.Block{ID: "some", Title: "Épée (½)", Steps: []doc.Paragraph{{Marker: "2.", Text: doc.Plain("B")}, {Marker: "5.", Text: doc.Plain("E")}}}
	got := Write(&doc.Document{Title: "Game", Subtitle: "Screen", Credit: doc.Plain("By Ann"), Legend: doc.Plain("† House rule."),
		Sections: []doc.Section{{Title: "Loot", Blocks: []*doc.Block{loot, note, steps, some}}}})
	want := strings.TrimPrefix(`
# Game: Screen

† House rule.

**[Loot](#loot):** [Loot](#loot-1) ·
[C#](#c) ·
[Loot](#loot-2) ·
[Épée (½)](#épée-)

## Loot

### Loot

| d6  | Find                                     | Gold |
| :-: | ---------------------------------------- | ---: |
| 1–5 | 剣 \| <span>$</span>1 or <span>$</span>2 |   −1 |
|  6  | [More](#loot-2 "{more}")<sup>†</sup>     |  100 |

> \* Assumed: a.
>
> † B.

### C\#

See *Elsewhere*.

1. One
   - Under

   After

### Loot

1. A
2. B

### Épée (½)

**2.** B

**5.** E

---

By Ann
`, "\n")
	if string(got) != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
