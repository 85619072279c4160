package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// block is an item, or a piece of one, measured. It is never changed; cutting it makes copies.
type block struct {
	id, name string
	origin   diag.Origin
	accent   *doc.Color // of its chapter, or nil

	title, die text
	intro      []paragraph
	table      table
	steps      []paragraph
	footnotes  []paragraph // repeated under every piece that has rows
	next       *block      // a block has one table, so text with tables in it is a chain of blocks

	banner    bool   // the title of a section
	wide      bool   // always as wide as the page
	running   bool   // the running text of a book: its heading is no bar, and is not repeated
	runsOn    bool   // it follows the block before as one paragraph does another
	keep      bool   // it must not end a column, as it introduces what follows
	continued bool   // a piece after the first
	again     text   // the title of such pieces
	largest   length // if not 0, the largest type in which its table is no wider than the page
}

// widestDie is the most that stands apart in a heading. Longer dice run on from the title.
const widestDie em = 6000

func (m *measurer) block(source *doc.Block) *block {
	m.item = source.ID
	defer func() { m.item = "" }()
	b := &block{id: source.ID, name: source.Title, origin: source.Origin, runsOn: source.Title == ""}
	b.running = m.book && source.Table == nil && source.Steps == nil
	if source.Title != "" {
		b.title = m.text(doc.Text{{Text: source.Title}, {Text: source.Mark, Raised: true}}, fonts.Display, source.Origin)
		b.die = m.plain(source.Die, fonts.Bold, source.Origin)
	}
	if b.die.lines > 1 || b.die.width > min(widestDie, m.longestWord/2) {
		b.title, b.die = b.title.then(500, b.die), text{}
	}
	last := m.chain(b, source)
	if source.Table != nil {
		last.table = m.table(source.Table, source.Origin)
		last.table.own = true
	}
	last.steps = m.paragraphs(source.Steps, false, source.Origin)
	last.footnotes = m.paragraphs(source.Footnotes, true, source.Origin)
	last.keep = last.lines() == 0 && !b.title.empty() || last.isProse() && last.intro[len(last.intro)-1].introduces
	return b
}

// chain measures an item's text into a block, and into one more after each table in that text. It returns the last.
func (m *measurer) chain(b *block, source *doc.Block) *block {
	paragraphs, start := m.paragraphs(source.Intro, false, source.Origin), 0
	for i, p := range source.Intro {
		if p.Table == nil {
			continue
		}
		b.intro, b.table, start = paragraphs[start:i], m.table(p.Table, cmp.Or(p.Origin, source.Origin)), i+1
		if start == len(paragraphs) && source.Table == nil && source.Steps == nil {
			return b
		}
		b.next = &block{id: b.id, origin: b.origin, running: b.running, runsOn: true}
		b = b.next
	}
	b.intro = paragraphs[start:]
	return b
}

// unchained returns copies of the blocks of a chain, each by itself.
func (b *block) unchained() (parts []*block) {
	for ; b != nil; b = b.next {
		part := new(*b)
		part.next = nil
		parts = append(parts, part)
	}
	return parts
}

func (b *block) isProse() bool { return len(b.intro) > 0 && !b.table.exists() && len(b.steps) == 0 }

// section measures the blocks of a panel or, under a banner with its title, of a chapter.
func (m *measurer) section(section doc.Section, index int, isChapter bool) (blocks []*block) {
	if isChapter && section.Title != "" {
		blocks = append(blocks, &block{
			id: fmt.Sprint(":chapter", index+1), name: section.Title, origin: section.Origin,
			banner: true, wide: true, keep: len(section.Blocks) > 0, title: m.plain(section.Title, fonts.Display, section.Origin),
		})
	}
	for _, b := range section.Blocks {
		blocks = append(blocks, m.block(b))
	}
	for _, b := range blocks {
		for ; b != nil && isChapter; b = b.next {
			b.accent = section.Accent
		}
	}
	return blocks
}

// untitled returns a block of running text, or none if there is no text.
func (m *measurer) untitled(paragraphs []doc.Paragraph, at diag.Origin) []*block {
	if len(paragraphs) == 0 {
		return nil
	}
	return []*block{m.block(&doc.Block{Intro: paragraphs, Origin: at})}
}

// keepWithTables keeps text with the table that follows it: always if that has no heading of its own, and otherwise if
// the text is short or names the table. A long text that only happens to end there does not introduce it.
func keepWithTables(blocks []*block) {
	const shortText = 2 // paragraphs
	for i := 1; i < len(blocks); i++ {
		last, table := blocks[i-1], blocks[i]
		for last.next != nil {
			last = last.next
		}
		if !table.table.exists() || !last.isProse() {
			continue
		}
		introduces := len(last.intro) <= shortText || last.intro[len(last.intro)-1].text.mentions(table)
		last.keep = last.keep || table.runsOn || last.running && len(table.intro) == 0 && introduces
	}
}

// mentions reports whether text links to a block, or has its name.
func (t text) mentions(b *block) bool {
	return slices.ContainsFunc(t.atoms, func(a atom) bool { return a.look.ref == b.id }) ||
		b.name != "" && strings.Contains(strings.ToLower(spell(t.atoms)), strings.ToLower(b.name))
}

// isItem reports whether a sheet could list the block. Its own text and what gathers several items have no such id.
func (b *block) isItem() bool { return b.id != "" && !strings.HasPrefix(b.id, ":") }

func (b *block) endsInTable() bool { return b.next == nil && len(b.steps)+len(b.footnotes) == 0 }

func (b *block) hasText() bool { return len(b.intro)+len(b.steps)+len(b.footnotes) > 0 }

func (b *block) paragraphs() []paragraph { return slices.Concat(b.intro, b.steps, b.footnotes) }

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
