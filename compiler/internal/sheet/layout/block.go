package layout

import (
	"cmp"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// block is an item, or a piece of one, measured. It is never changed; cutting it makes copies.
type block struct {
	id, name string
	origin   diag.Origin

	title, die text
	intro      []paragraph
	table      table
	steps      []paragraph
	footnotes  []paragraph // repeated under every piece

	banner    bool   // the title of a section
	wide      bool   // always as wide as the page
	continued bool   // a piece after the first
	again     text   // the title of such pieces
	largest   length // if not 0, the largest type in which its table is no wider than the page
}

type paragraph struct {
	marker, text     text
	markerAt, indent em
	small            bool
}

// table is a grid. It has no columns in a block that has no table.
type table struct {
	across  text
	columns []column
	rows    [][]cell
	bare    bool // no column heads and no stripes
}

type column struct {
	head  cell
	align doc.Align
	// Of all its cells, so that the pieces of a table agree.
	width, longest, mean em
}

type cell struct {
	text   text
	source *doc.Cell // nil if the layout made it
	pageOf string    // in the contents: the item whose page number prints here
}

// widestDie is the most that stands apart in a heading. Longer dice run on from the title.
const widestDie em = 6000

func (m *measurer) block(source *doc.Block) *block {
	m.item = source.ID
	defer func() { m.item = "" }()
	b := &block{id: source.ID, name: source.Title, origin: source.Origin}
	b.title = m.text(doc.Text{{Text: source.Title}, {Text: source.Mark, Raised: true}}, fonts.Display, source.Origin)
	b.die = m.plain(source.Die, fonts.Bold, source.Origin)
	if b.die.lines > 1 || b.die.width > min(widestDie, m.longestWord/2) {
		b.title, b.die = b.title.then(500, b.die), text{}
	}
	b.intro = m.paragraphs(source.Intro, false, source.Origin)
	if source.Table != nil {
		b.table = m.table(source.Table, source.Origin)
	}
	b.steps = m.paragraphs(source.Steps, false, source.Origin)
	b.footnotes = m.paragraphs(source.Footnotes, true, source.Origin)
	return b
}

func (m *measurer) banner(section doc.Section) *block {
	return &block{name: section.Title, origin: section.Origin, banner: true, wide: true, title: m.plain(section.Title, fonts.Display, section.Origin)}
}

// untitled returns a block of running text, or none if there is no text.
func (m *measurer) untitled(paragraphs []doc.Paragraph, at diag.Origin) []*block {
	if len(paragraphs) == 0 {
		return nil
	}
	return []*block{{origin: at, intro: m.paragraphs(paragraphs, false, at)}}
}

// paragraphs measures paragraphs. The markers at each depth hang in a margin as wide as the widest of them, and the
// next depth starts where that margin ends.
func (m *measurer) paragraphs(sources []doc.Paragraph, small bool, fallback diag.Origin) []paragraph {
	const deepest, afterMarker = 4, 420
	var hang [deepest + 1]em
	measured := make([]paragraph, len(sources))
	for i, source := range sources {
		at, depth := cmp.Or(source.Origin, fallback), min(source.Depth, deepest)
		p := paragraph{marker: m.plain(source.Marker, fonts.Bold, at), text: m.text(source.Text, 0, at), small: small}
		if p.marker.width > m.longestWord/2 {
			p.marker, p.text = text{}, p.marker.then(afterMarker, p.text)
		}
		if !p.marker.empty() {
			hang[depth] = max(hang[depth], p.marker.width+afterMarker)
		}
		measured[i] = p
	}
	for i := range measured {
		p, depth := &measured[i], min(sources[i].Depth, deepest)
		for _, outer := range hang[:depth] {
			p.markerAt = min(p.markerAt+cmp.Or(outer, listIndent), m.longestWord/2)
		}
		p.indent = p.markerAt
		if !p.marker.empty() {
			p.indent += hang[depth]
		}
	}
	return measured
}

func (m *measurer) table(source *doc.Table, fallback diag.Origin) table {
	measure := func(c *doc.Cell, style fonts.Style) cell {
		return cell{text: m.text(c.Text, style, cmp.Or(c.Origin, fallback)), source: c}
	}
	t := table{across: m.plain(source.Across, fonts.Bold, fallback), rows: make([][]cell, len(source.Rows))}
	for i := range source.Columns {
		t.columns = append(t.columns, column{head: measure(&source.Columns[i].Head, fonts.Bold), align: source.Columns[i].Align})
	}
	for r, row := range source.Rows {
		t.rows[r] = make([]cell, len(t.columns))
		for c := range t.columns {
			style := fonts.Style(0)
			if c == 0 && len(t.columns) > 1 {
				style = fonts.Bold
			}
			t.rows[r][c] = measure(&row.Cells[c], style)
		}
	}
	t.surveyColumns()
	return t
}

func (t *table) surveyColumns() {
	for i := range t.columns {
		c := &t.columns[i]
		for _, row := range t.rows {
			c.width, c.longest = max(c.width, row[i].text.width), max(c.longest, row[i].text.longest)
			c.mean += row[i].text.width
		}
		c.mean /= em(max(len(t.rows), 1))
	}
}

func (t *table) exists() bool { return len(t.columns) > 0 }

// heading returns the text of the block's heading, which is empty if it has none.
func (b *block) heading() text {
	if b.continued {
		return b.again
	}
	return b.title
}

// sizes returns the block's type sizes on a page that has the given ones.
func (b *block) sizes(page sizes) sizes {
	if b.largest != 0 && b.largest < page.body {
		page.body, page.small = b.largest, min(page.small, b.largest)
	}
	return page
}
