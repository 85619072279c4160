package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

// awkward returns text that is empty, blank, unbreakable, unprintable or very long.
func (m *maker) awkward() string {
	pieces := []string{"", " ", "\n", "word ", "W", "龍", "🐉", "e\u0301", "\u200B", "\u00A0", "a-b", "×", "1 "}
	var text strings.Builder
	for range m.IntN(4) {
		text.WriteString(strings.Repeat(pieces[m.IntN(len(pieces))], []int{1, 1, 2, 5, 30, 200}[m.IntN(6)]))
	}
	return text.String()
}

func (m *maker) awkwardText() doc.Text {
	return doc.Text{{Text: m.awkward()}, {Text: m.awkward(), Bold: true, Raised: m.IntN(4) == 0}}
}

func (m *maker) awkwardBlock() *doc.Block {
	b := m.table(m.IntN(6), 1+m.IntN(6), 1)
	b.Title, b.Die, b.Table.Across = m.awkward(), m.awkward(), m.awkward()
	for c := range b.Table.Columns {
		b.Table.Columns[c].Head.Text = m.awkwardText()
		for _, row := range b.Table.Rows {
			row.Cells[c].Text = m.awkwardText()
		}
	}
	if m.IntN(2) == 0 {
		m.elaborate(b.Table)
		b.Table.Columns[len(b.Table.Columns)-1].Group = m.awkward()
		for i := range b.Table.Rows {
			b.Table.Rows[i].Heading, b.Table.Rows[i].Cells[0].Repeats = doc.Plain(m.awkward()), i > 0 && m.IntN(2) == 0
		}
		b.Intro = m.prose(3).Intro
	}
	for _, list := range []*[]doc.Paragraph{&b.Intro, &b.Steps, &b.Footnotes} {
		for range m.IntN(3) {
			*list = append(*list, doc.Paragraph{Marker: []string{"", "*", "1000."}[m.IntN(3)], Depth: m.IntN(9), Text: m.awkwardText()})
		}
	}
	return b
}

// TestAwkwardTextFlows holds that a reference sheet, which every rulebook has, can be set whatever its text.
func TestAwkwardTextFlows(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newMaker(seed)
			d := document(randomPage(m), m.awkwardBlock(), m.awkwardBlock())
			d.Title, d.Subtitle, d.Credit, d.Legend = m.awkward(), m.awkward(), m.awkwardText(), m.awkwardText()
			d.Cover, d.Sections[0].Title = seed%3 == 0, []string{"", m.awkward()}[seed%2]
			var diags diag.List
			f := layout.Set(d, &diags)
			if f == nil {
				t.Fatalf("it was refused on %+v", d.Page)
			}
			checkGeometry(t, f)
		})
	}
}
