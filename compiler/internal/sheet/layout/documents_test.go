package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

var (
	letter    = doc.Page{Width: 612, Height: 792, Margin: -1, MinFont: 7}
	landscape = doc.Page{Width: 792, Height: 612, Margin: -1, MinFont: 7}
)

// maker makes documents in which every word that must print once is unlike all others, and starts with "w".
type maker struct {
	*rand.Rand
	words []string
	items int
}

func newMaker(seed uint64) *maker { return &maker{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (m *maker) word() string {
	word := fmt.Sprintf("w%d%s", len(m.words), "aeilm"[:m.IntN(5)])
	m.words = append(m.words, word)
	return word
}

func (m *maker) text(words int) doc.Text {
	var text doc.Text
	for i := range words {
		span := doc.Span{Text: m.word(), Bold: m.IntN(20) == 0, Italic: m.IntN(20) == 0, Code: m.IntN(40) == 0}
		switch {
		case i == words-1:
		case m.IntN(30) == 0:
			span.Text += "\n"
		default:
			span.Text += " "
		}
		text = append(text, span)
	}
	return text
}

// table makes an item titled "T1", "T2"..., whose rows have keys such as "k1x0", and cells of so many words.
func (m *maker) table(rows, columns, words int) *doc.Block {
	b := m.note(0, 0)
	b.Die, b.Table = "d20", &doc.Table{}
	for c := range columns {
		column := doc.Column{Head: doc.Cell{Text: doc.Plain(fmt.Sprintf("H%dx%d", m.items, c))}, Align: doc.Align(m.IntN(3)), Key: c == 0}
		b.Table.Columns = append(b.Table.Columns, column)
	}
	for r := range rows {
		row := doc.Row{Cells: []doc.Cell{{Text: doc.Plain(fmt.Sprintf("k%dx%d", m.items, r))}}}
		for range columns - 1 {
			row.Cells = append(row.Cells, doc.Cell{Text: m.text(1 + m.IntN(words))})
		}
		b.Table.Rows = append(b.Table.Rows, row)
	}
	return b
}

func (m *maker) note(paragraphs, words int) *doc.Block {
	m.items++
	b := &doc.Block{ID: fmt.Sprint("item", m.items), Title: fmt.Sprint("T", m.items)}
	for i := range paragraphs {
		b.Intro = append(b.Intro, doc.Paragraph{Marker: []string{"", doc.Bullet, "10."}[i%3], Depth: m.IntN(3), Text: m.text(1 + m.IntN(words))})
	}
	return b
}

func (m *maker) picture() doc.Span {
	sides := []int{1, 16, 200, 640, 3000}
	return doc.Span{Picture: &style.Picture{Width: sides[m.IntN(len(sides))], Height: sides[m.IntN(len(sides))]}}
}

// prose makes an item with all that Markdown can hold.
func (m *maker) prose(paragraphs int) *doc.Block {
	b := m.note(0, 0)
	for range paragraphs {
		var p doc.Paragraph
		switch m.IntN(14) {
		case 0:
			b.Intro = append(b.Intro, doc.Paragraph{Heading: 2 + m.IntN(2), Text: m.text(2)})
			p.Text = m.text(20)
		case 1:
			p.Quoted, p.Text = true, m.text(20)
		case 2:
			p.Rule = true
		case 3:
			p.Text = doc.Text{m.picture()}
		case 4:
			p.Text = slices.Concat(m.text(3), doc.Text{m.picture(), {Text: " "}}, m.text(3))
		case 5:
			p.Table = plainTable("", "One|Two", m.word()+"|"+m.word(), m.word()+"|"+m.word()).Table
		default:
			p.Text = m.text(1 + m.IntN(60))
		}
		b.Intro = append(b.Intro, p)
	}
	return b
}

// elaborate gives a table sections, grouped heads and pictures.
func (m *maker) elaborate(t *doc.Table) {
	for i := 1; i < len(t.Columns); i++ {
		t.Columns[i].Group = []string{"", "Over these", "Over these", "And"}[m.IntN(4)]
	}
	for i := range t.Rows {
		switch row := &t.Rows[i]; m.IntN(8) {
		case 0:
			row.Heading = m.text(2)
		case 1:
			last := &row.Cells[len(row.Cells)-1]
			last.Text = append(last.Text, doc.Span{Text: []string{" ", "\n"}[m.IntN(2)]}, m.picture())
		case 2:
			row.Cells[0].Color, row.Cells[0].Chip = &doc.Color{R: 200}, true
		}
	}
}

// blocks makes items of every ordinary kind.
func (m *maker) blocks(count int) (blocks []*doc.Block) {
	for range count {
		var b *doc.Block
		switch m.IntN(8) {
		case 0:
			b = m.prose(1 + m.IntN(3))
		case 1:
			b = m.note(1+m.IntN(4), 25)
		case 2:
			b = m.table(10+m.IntN(50), 2, 1)
		case 3:
			b = m.table(2+m.IntN(8), 4+m.IntN(6), 1)
			b.Table.Across = "Values across"
		default:
			b = m.table(1+m.IntN(8), 2+m.IntN(3), 1+m.IntN(6))
		}
		if b.Table != nil && m.IntN(4) == 0 {
			m.elaborate(b.Table)
		}
		if m.IntN(3) == 0 {
			b.Mark, b.Footnotes = "*", []doc.Paragraph{{Marker: "*", Text: doc.Plain(fmt.Sprintf("F%d is assumed.", m.items))}}
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func document(page doc.Page, blocks ...*doc.Block) *doc.Document {
	return &doc.Document{
		ID: "screen", Title: "Sheet", Credit: doc.Plain("Credit"), Page: page,
		Style:    doc.Style{Accent: doc.Color{R: 120, G: 30, B: 30}, Theme: style.Classic},
		Sections: []doc.Section{{Blocks: blocks}},
	}
}

func withPages(page doc.Page, count int) doc.Page {
	page.Count = count
	return page
}

// plainTable makes an item from rows of cells parted by "|", the first of which is the column heads.
func plainTable(id string, lines ...string) *doc.Block {
	table := &doc.Table{}
	for i, line := range lines {
		var row doc.Row
		for cell := range strings.SplitSeq(line, "|") {
			row.Cells = append(row.Cells, doc.Cell{Text: doc.Plain(cell)})
			if i == 0 {
				table.Columns = append(table.Columns, doc.Column{Head: doc.Cell{Text: doc.Plain(cell)}, Key: len(table.Columns) == 0})
			}
		}
		if i > 0 {
			table.Rows = append(table.Rows, row)
		}
	}
	return &doc.Block{ID: id, Title: id, Table: table}
}
